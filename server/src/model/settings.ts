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
}

export const SETTINGS_FILE = 'callscope.json';

export const defaultSettings: RootSettings = {
  include: [],
  exclude: [],
  tests: [],
  entryPoints: [],
  ignoreDead: [],
};

export interface Root {
  /** Absolute, with `/` on every platform. */
  path: string;
  /** Unique among the workspace's roots. With several roots it starts every workspace path and id. */
  label: string;
  settings: RootSettings;
}
