import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { languages } from '../../src/languages';
import { Discovery, SIZE_LIMITS } from '../../src/workspace/discovery/discovery';
import { FileKinds } from '../../src/workspace/discovery/file-kinds';
import { resolveRoots } from '../../src/workspace/roots';

export function discoveryOf(roots, options = {}) {
  return new Discovery({
    roots: resolveRoots([roots].flat()),
    kinds: new FileKinds(languages),
    exclude: [],
    limits: SIZE_LIMITS,
    ...options,
  });
}

/** The paths of a listing's sources or manifests, from `root`, in order. */
export function namesIn(files, root) {
  return [...files.keys()].map((file) => path.posix.relative(root, file)).sort();
}

/** Empty files of these names. */
export function empty(...names) {
  return Object.fromEntries(names.map((name) => [name, '']));
}

/** Waits until `condition` holds. Mocha's time-out ends the test if it never does. */
export async function until(condition) {
  while (!condition()) await sleep(10, undefined, { ref: false });
}

export async function withEnvironment(variables, run) {
  const before = Object.keys(variables).map((name) => [name, process.env[name]]);
  const set = (entries) => {
    for (const [name, value] of entries) {
      if (value === undefined) Reflect.deleteProperty(process.env, name);
      else process.env[name] = value;
    }
  };
  set(Object.entries(variables));
  try {
    return await run();
  } finally {
    set(before);
  }
}
