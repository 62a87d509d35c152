import type { Place } from '../../server/src/model/answer';
import {
  isOneOf,
  TO_ANY_PAGE,
  type Checks,
  type FromAnyPage,
  type Message,
  type ToAnyPage,
} from '../../server/src/model/pages/messages';

declare const acquireVsCodeApi: (() => { postMessage(message: unknown): void }) | undefined;

export interface Host<FromPage> {
  send(message: FromPage): void;
  /** Shows the source in the editor. */
  open(place: Place): void;
}

/** Tells the editor that the page is ready for its content. Undefined outside an editor. Call it once. */
export function connect<ToPage extends Message, FromPage extends Message = never>(
  checks: Checks<ToPage>,
  receive: (message: ToPage | ToAnyPage) => void,
): Host<FromPage> | undefined {
  if (typeof acquireVsCodeApi === 'undefined') return undefined;
  const editor = acquireVsCodeApi();
  const send = (message: FromPage | FromAnyPage) => editor.postMessage(message);
  window.addEventListener('message', ({ data, origin }: MessageEvent<unknown>) => {
    // The editor relays from a frame of the page's own origin.
    if (origin !== window.origin) return;
    if (isOneOf<ToAnyPage>(TO_ANY_PAGE, data) || isOneOf(checks, data)) receive(data);
  });
  send({ type: 'ready' });
  return { send, open: (place) => send({ type: 'open', place }) };
}
