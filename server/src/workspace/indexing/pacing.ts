import { setImmediate } from 'node:timers/promises';

const SLICE_MILLISECONDS = 10;

/** Long work awaits the returned function between steps, so that questions are answered meanwhile. */
export function pacer(onPause?: () => void): () => Promise<void> {
  let sliceStart = performance.now();
  return async () => {
    if (performance.now() - sliceStart < SLICE_MILLISECONDS) return;
    onPause?.();
    await setImmediate();
    sliceStart = performance.now();
  };
}
