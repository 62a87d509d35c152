/** What linking concludes about one file. Symbols and names are nodes: numbers that outlive any one snapshot. */
import type { Suspect } from './holes';
import type { Joins } from './joins';
import type { FileLabels } from './labels';
import type { LinkedLoad } from './loads';
import type { MisfitOf } from './misfits';
import type { GraphSymbol, SourceFile } from './snapshot';

export const NO_NODE = -1;

export interface LinkedSymbol extends GraphSymbol {
  /** The node of the symbol around it. */
  parent: number;
  /** The node of its name in its language, which guesses go by. */
  nameNode: number;
  /** See `Trait`. */
  traits: number;
  /** How many arguments a call may pass. A `most` of -1 is any number. */
  fewest: number;
  most: number;
  /** For a member of an object literal or unnamed type, an index into the file's `shapes`; otherwise -1. */
  shape: number;
  /** For a type, all that it extends or implements, directly or not. */
  ancestors: readonly number[] | undefined;
  /** For a class, what runs when it is instantiated. */
  constructors: readonly number[] | undefined;
}

export const SiteKind = { Reference: 0, Write: 1, Call: 2, Decorate: 3, OutsideCall: 4 } as const;
export const isCall = (siteKind: number): boolean => siteKind >= SiteKind.Call;

/** The columns of a row of `sites`, which are grouped by owner. `Name` is a line of the file's `names`, from 0. */
export const Site = { Line: 0, Column: 1, Kind: 2, Owner: 3, Name: 4, Width: 5 } as const;

/**
 * The columns of a row of `targets`, in the order of their sites. For a symbol, `Detail` is the receiver's type
 * when the use may dispatch. For a name it is a `nameDetail`, and for flow the holder's slot.
 */
export const Target = { Site: 0, Node: 1, Reason: 2, Detail: 3, Width: 4 } as const;

/** In the class `Within`, a use of `Base` runs `Member`. */
export const Override = { Base: 0, Member: 1, Within: 2, Width: 3 } as const;

/** What a guess by name is looking for, besides a call with that many arguments. */
export const NameDetail = { AnyCall: -1, Read: -2, Write: -3, Global: -4 } as const;

/** A place that can hold a function: a node and one of its slots. */
export const Slot = {
  /** The function or class itself. */
  Self: 0,
  /** A variable's or field's value. For a name: what is written to members of that name on unknown objects. */
  Value: 1,
  Result: 2,
  /** For a name: whatever any field of that name holds. */
  Field: 3,
  FirstParameter: 4,
  Count: 32,
} as const;
export const holder = (node: number, slot: number): number => node * Slot.Count + slot;

/** In a shape: it may have any member, as after a spread. */
export const ANY_MEMBER = '*';

export interface Shape {
  has: string[];
  /** Empty unless it is a type. */
  needs: string[];
}

/** A way for code to run that no site shows. `line` is 0 when it has no one place. */
export type Reflection = { line: number } & (
  | /** `type` is the receiver's class when that is known. */ { among: 'members'; type: number }
    /** An instance of `type` is handed to outside code, or is used as a type that it does not derive from. */
  | { among: 'handed'; type: number }
  | { among: 'file'; evaluates?: true }
  | { among: 'paths'; name: string }
  | { among: 'strings'; texts: string; lines: number[] }
  | { among: 'words'; words: string[] }
  | { among: 'modules'; prefix: string }
);

export interface LinkedFile {
  /** Its routes, requests and tables, which are joined with those of other files after linking. */
  joins?: Joins;
  /** What it names, and the workspace seems to lack. */
  suspects?: readonly Suspect[];
  /** Its calls and overrides that do not fit a signature. */
  misfits?: readonly MisfitOf<number>[];
  /** Where its import statements lead. */
  loads?: readonly LinkedLoad[];
  /** What framework rules go by. */
  labels?: FileLabels;
  /** The module first, then in source order. */
  symbols: readonly LinkedSymbol[];
  /** One a line. */
  names: string;
  sites: Int32Array;
  targets: Int32Array;
  overrides: Int32Array;
  /** Pairs of holders: the first may get what the second holds. */
  flows: Int32Array;
  /** Sorted keys of all that linking read in other files. See `link/surface.ts`. */
  reads: Int32Array;
  shapes: readonly Shape[];
  /** Where the overloads of symbols are named. */
  overloads: readonly [line: number, column: number, node: number][];
  /** What the module offers: symbols, and modules whose offer it passes on. */
  offers: readonly number[];
  /** `listed`: it names its public API; `default`: its offer is public API if the file is an entry point. */
  publishes: 'listed' | 'default' | 'nothing';
  /** The symbols that manifests name through this file. */
  entries: readonly [node: number, reason: string][];
  reflections: readonly Reflection[];
  /** See `FileFacts.ignored`. */
  ignored?: readonly [first: number, last: number][];
  /** A hash of what dispatch and guesses depend on: everything but positions, sites and flow. */
  structure: number;
}

export interface IndexedFile extends SourceFile {
  linked: LinkedFile;
}
