/** What the insides of one file's functions say. Read on demand; like facts, it depends on the file's bytes alone. */

export interface Position {
  line: number;
  column: number;
}

export interface Named extends Position {
  name: string;
}

/** A function's code, reduced to numbers for comparing. */
export interface Print {
  /** The same whatever the names, the constants and the order of independent statements. */
  key: string;
  /** Hashes of what `key` ignores: its own names, the names that it takes from outside, constants and order. */
  locals: number;
  constants: number;
  order: number;
  /** The hashes of the functions, members and types that it names, ascending. */
  vocabulary: number[];
  /** For each of those, a hash of the part that it plays. */
  parts: number[];
  /** Its pieces of syntax and of data flow, ascending. No name or constant is in them. */
  pieces: number[];
  /** Functions with most pieces in common very likely share one of these. */
  bands: number[];
}

/**
 * `throws`: it says that it is not written. `refuses`: it fails as unsupported, and gives no reason.
 * `noted`: it does nothing, and a comment says that work remains.
 */
export interface Stub {
  form: 'throws' | 'refuses' | 'noted' | 'empty';
  /** Whether the language also writes abstract methods this way. */
  mayBeAbstract: boolean;
}

/** A change to something that is no local: the places of the names in `a.b[c] = …`. */
interface Write {
  places: Named[];
  /** `mutates`: by an index, or by a method with a name such as `push`. Only a collection surely changes so. */
  how: 'assigns' | 'mutates';
  alsoReads: boolean;
}

/** A switch, a match, or a chain of comparisons. */
export interface Switch extends Position {
  /** Each label's names, as the two of `Color.Red`. */
  labels: Named[][];
  hasDefault: boolean;
}

/** Its position is that of its symbol. */
export interface Body extends Position {
  /** The lines that hold code. */
  lines: number;
  /** Without those of the named functions inside it. */
  ownLines: number;
  statements: number;
  /** Nodes of syntax, types aside. */
  size: number;
  /** Branches, loops and operators. */
  logic: number;
  locals: number;
  /** One for each branch and loop, and one more for each that it is nested in. A whole switch is one branch. */
  complexity: number;
  /** Absent when it has a syntax error. */
  print?: Print;
  stub?: Stub;
  /** Whether its head says that its signature is not its own choice, as `override` or a decorator does. */
  isDictated: boolean;
  isStatic: boolean;
  /** The names of its parameters, the receiver aside. */
  parameters: string[];
  unused: Named[];
  writes: Write[];
  /** The names that it declares to be the module's. */
  outers: Named[];
  /** Where it writes at all: the outside names of which it reads one member, each with that member's name. */
  partsRead: Named[];
  switches: Switch[];
}

export interface Enumeration extends Position {
  /** Set when the members are constants of a type that is declared elsewhere, and only named here. */
  isApart?: true;
  members: Named[];
}

export interface FileBodies {
  bodies: Body[];
  /** Variables of the module and static fields. */
  globals: (Position & { isCollection: boolean })[];
  enums: Enumeration[];
  /** The checks that cannot be made in its language. */
  unchecked: readonly BodyCheck[];
}

export type BodyCheck = 'stub' | 'unused-parameter' | 'global-loop' | 'enum-switch';

/** `markup`: its grammar has no functions to read. `changed`: it is no longer what was indexed. */
export type BodiesReading = FileBodies | { unread: 'markup' | 'changed' | 'refused' };

/** By workspace path. */
export type Bodies = ReadonlyMap<string, BodiesReading>;

export interface BodiesRequest {
  absolutePath: string;
  hash: string;
  grammar: string;
}
