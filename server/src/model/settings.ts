import type { Rule } from './rules';

/** One root's `callscope.json`, with defaults filled in. Globs are relative to the root. */
export interface RootSettings {
  include: string[];
  exclude: string[];
  /** Files that are tests, besides those that each language recognises. */
  tests: string[];
  /** Patterns: `file glob`, `file glob#qualified name glob`, or a qualified name glob. */
  entryPoints: string[];
  /** Patterns as in `entryPoints`. An ignored symbol is not reported, and keeps nothing alive. */
  ignoreDead: string[];
  kind?: 'library' | 'application';
  /** The project's own framework rules. */
  rules?: Rule[];
}

export const SETTINGS_FILE = 'callscope.json';

export const defaultSettings: RootSettings = {
  include: [],
  exclude: [],
  tests: [],
  entryPoints: [],
  ignoreDead: [],
};

/**
 * By language id: `off`, the name of a server that Callscope knows, a program, or a program and its arguments.
 * It comes from the machine's settings or from flags, and never from a repository.
 */
export type ServerChoices = Readonly<Record<string, string | readonly string[]>>;

export interface Root {
  /** Absolute, with `/` on every platform. */
  path: string;
  /** Unique among the workspace's roots. With several roots it starts every workspace path and id. */
  label: string;
  settings: RootSettings;
}

/** Where a workspace path is on disk. */
export function absolutePathOf(roots: readonly Root[], path: string): string {
  const labelled = roots.length > 1 ? roots.filter(({ label }) => path.startsWith(`${label}/`)) : roots;
  const [root] = labelled.toSorted((a, b) => b.label.length - a.label.length);
  if (!root) throw new RangeError(`${path} is in no root.`);
  const relativePath = roots.length > 1 ? path.slice(root.label.length + 1) : path;
  return root.path.endsWith('/') ? root.path + relativePath : `${root.path}/${relativePath}`;
}
