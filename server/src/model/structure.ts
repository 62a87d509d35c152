/** The results of `overview` and `modules`. A module's name is its workspace path; `.` is the top folder. */
import type { FileRef, Page, Place, SymbolRef } from './answer';

export const GROUPINGS = ['file', 'folder', 'package'] as const;
export type Grouping = (typeof GROUPINGS)[number];

/**
 * The tightest first. `import` takes effect as the file loads. `use` names something in a file without importing that
 * file. `lazy` is an import inside a function, or a dynamic one. `type` is an import for the type checker alone.
 */
export const DEPENDENCY_KINDS = ['import', 'use', 'lazy', 'type'] as const;
export type DependencyKind = (typeof DEPENDENCY_KINDS)[number];

export interface ModuleRow extends Partial<FileRef> {
  name: string;
  files: number;
  /** How many modules depend on it directly, and how many it depends on. */
  fanIn: number;
  fanOut: number;
  /** Fan-out as a share of both: 0 when it is only depended on. */
  instability: number;
}

export interface ModuleEdge {
  from: string;
  to: string;
  /** The tightest of its links'. */
  kind: DependencyKind;
  /** How many pairs of files make it. */
  links: number;
  /** How many different symbols it uses or passes on. */
  symbols: number;
  /** The import, or else the first use. */
  site: Place;
}

export interface Neighbour {
  name: string;
  /** 1 when direct. */
  depth: number;
  /** The module one step nearer to the subject; `kind` and `site` are of the edge between the two. */
  via: string;
  kind: DependencyKind;
  site: Place;
}

/** One file's dependency on another. */
export interface Cut {
  from: string;
  to: string;
  kind: DependencyKind;
  site: Place;
  /** Some of what it uses, the most used first; `symbols` counts them all. */
  names: string[];
  symbols: number;
}

export interface ModuleCycle {
  /** Each can reach every other. */
  members: string[];
  /** The loosest kind of edge that its tightest loop needs, and how many members lie on such loops. */
  kind: DependencyKind;
  tightest: number;
  /** Set when the language builds these files as one unit, so that the cycle is no fault. */
  usual?: true;
  /** A shortest of its tightest loops. The last depends on the first. */
  example: string[];
  /** Without these, no cycle is left among the members. */
  cut: Cut[];
  /** Whether no fewer would do. If that is not known, no fewer than `atLeast` would. */
  exact: boolean;
  atLeast: number;
}

export interface Coupling {
  from: string;
  to: string;
  /** The symbols of `to` that `from` uses; at least 1. */
  strength: number;
  /** 1 for neighbours in a folder, and 1 more for each folder up or down. */
  distance: number;
  /** The commits that changed `to`; at least 1. Absent without history, and then it counts as 1. */
  churn?: number;
  score: number;
}

export interface ModulesResult {
  by: Grouping;
  /** With a subject, the other lists hold only what it takes part in. */
  subject?: Omit<ModuleRow, 'instability'> & { allDependencies: number; allDependents: number };
  dependencies?: Page<Neighbour>;
  dependents?: Page<Neighbour>;
  modules: Page<ModuleRow>;
  edges: Page<ModuleEdge>;
  cycles: Page<ModuleCycle>;
  /** How many of the cycles are `usual`. They come last. */
  usualCycles: number;
  coupling: Page<Coupling>;
}

export const ENTRY_KINDS = ['program', 'route', 'api', 'framework', 'script', 'test'] as const;
export type EntryKind = (typeof ENTRY_KINDS)[number];

export interface EntryGroup {
  kind: EntryKind;
  /** Completes "Each is …". */
  reason: string;
  count: number;
  /** The deepest folder that holds them all. */
  folder: string;
  /** The best connected. */
  examples: SymbolRef[];
}

export interface Hub {
  symbol: SymbolRef;
  /** The definitions that certainly call or name it, those of them that call it, and the files that they are in. */
  users: number;
  callers: number;
  files: number;
}

export interface ChokePoint {
  symbol: SymbolRef;
  /** Its betweenness: for how many pairs of functions the shortest chain of certain calls passes through it. */
  chains: number;
  /** The functions that reach it, and those that it reaches. */
  upstream: number;
  downstream: number;
  /** A busier choke point nearby, through which mostly the same chains pass. This one then ranks lower. */
  sameChainAs?: SymbolRef;
}

export interface Subsystem {
  /** No two are the same. */
  label: string;
  /** Words that its names use more than the rest do. */
  terms: string[];
  /** The most connected first. */
  files: Page<FileRef>;
  lines: number;
  /** The share of its files' dependencies that stay inside it. */
  cohesion: number;
  /** Its most used symbols. */
  symbols: SymbolRef[];
  /** The labels of the subsystems that it depends on, the most used first. */
  uses: { label: string; links: number }[];
}

export interface OverviewResult {
  /** Absent for the whole workspace. */
  folder?: string;
  size: { files: number; lines: number; functions: number; types: number };
  languages: { name: string; files: number }[];
  entryPoints: Page<EntryGroup>;
  hubs: Page<Hub>;
  chokePoints: Page<ChokePoint>;
  subsystems: Page<Subsystem>;
  /** Files that are in no subsystem, since no certain link joins them to another. */
  unconnected: number;
}
