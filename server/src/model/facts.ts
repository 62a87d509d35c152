/**
 * What one file says, in terms that every language shares. Facts depend on the file's bytes and its grammar
 * alone. Lexical scope is already resolved in them; everything that crosses a file is left as a term.
 */
import type { CrossingsOf } from './crossings';
import type { WrittenLoad } from './loads';

/** An index into `FileFacts.terms`. */
export type TermId = number;

/** An expression or a type, reduced to what tells which code it names. A type stands for a value of that type. */
export type TermOf<Ref> =
  | { op: 'unknown' }
  /** Null and its kin. */
  | { op: 'nothing' }
  /** A value of a built-in type. `args` are its type arguments, as inferred from a literal's contents. */
  | { op: 'builtin'; name: string; args?: Ref[] }
  | { op: 'declared'; at: number }
  /** A name that no scope of the file binds. */
  | { op: 'global'; name: string }
  /** The module of `imports[at]`. */
  | { op: 'module'; at: number }
  /** `args` are lookups of the functions that may extend the type of `of`, nearest first. For `at`, see `Sought`. */
  | { op: 'member'; of: Ref; name: string; args?: Ref[]; at?: number }
  /** The result of a call with `at` arguments, or `ANY_COUNT`. `args` are written type arguments. */
  | { op: 'call' | 'new'; of: Ref; at: number; args?: Ref[] }
  /** A value of the named type, with type arguments. */
  | { op: 'instance'; of: Ref; args?: Ref[] }
  /** Inside the class `of`: the receiver, the receiver's class, or the receiver seen from the bases. */
  | { op: 'self' | 'ownClass' | 'super'; of: Ref }
  /** What awaiting, iterating or entering `of` gives. */
  | { op: 'await' | 'element' | 'entered'; of: Ref }
  /** The class of the value `of`. */
  | { op: 'classOf'; of: Ref }
  /** `of[key]`; `at` is the key when it is a small number. */
  | { op: 'index'; of: Ref; at?: number }
  | { op: 'either' | 'all'; args: Ref[] }
  /** The first of the lookups `args` that finds something, as for a bare name inside a class or a namespace. */
  | { op: 'first'; args: Ref[] }
  /**
   * Those overloads of the function or class `of` that accept the arguments `args`. The last `at` of those are
   * type arguments, and `name` labels the others: see `Label`.
   */
  | { op: 'chosen'; of: Ref; args: Ref[]; at?: number; name?: string }
  /** `of`, after it was handed to the functions `args`, which narrow it if they are type guards. */
  | { op: 'guarded'; of: Ref; args: Ref[] }
  /** The value `of`, declared to be of the type `args[0]`. */
  | { op: 'cast'; of: Ref; args: Ref[] }
  /** The type written for the variable or member `of`, whatever is assigned to it. */
  | { op: 'written'; of: Ref }
  /** The type that the call `of` expects of its argument `at`. */
  | { op: 'expected'; of: Ref; at: number }
  /** The type of parameter `at` of the function type `of`. */
  | { op: 'parameter'; of: Ref; at: number };

export type Term = TermOf<TermId>;

/** Any term, for code that treats them all alike. */
export interface TermParts<Ref> {
  op: string;
  of?: Ref;
  args?: Ref[];
  name?: string;
  at?: number;
}

/** The argument count of a call that spreads its arguments. */
export const ANY_COUNT = -1;

/** One table holds all of a container's members. These prefixes keep its name spaces apart. */
export const typeKey = (name: string): string => `:${name}`;
export const staticKey = (name: string): string => `.${name}`;
export const setterKey = (key: string): string => `=${key}`;
export const plainName = (key: string): string => key.replace(/^=?[:.]?/, '');
/** The member that stands for the module itself, as `module.exports = f` sets. */
export const WHOLE_MODULE = '*';

/** The member of a class that is the signature of its generated constructor. It is no symbol. */
export const FIELDS_KEY = '#fields';

/** The name of a declaration that is called what its file is, as a single-file component is. */
export const FILE_NAME = '#file';

/** The module's member that lists its extensions of the type called `name`. */
export const extensionKey = (name: string): string => `+${name}`;
/** The name of an extension that applies to any type. */
export const ANY_TYPE = '*';

export type DeclarationKind =
  | 'module'
  /** One that is no symbol is open: every file may add to it. */
  | 'namespace'
  /** Members given to a type from outside its declaration. Its `type` is that type, whose name it bears. */
  | 'extension'
  | 'class'
  | 'interface'
  | 'type'
  | 'enum'
  /** An object literal or an unnamed object type. */
  | 'object'
  | 'function'
  | 'method'
  | 'constructor'
  | 'test'
  | 'property'
  | 'variable'
  | 'parameter'
  | 'typeParameter';

export const Trait = {
  /** Users can ask about it. Locals, parameters and anonymous functions are not symbols. */
  Symbol: 1 << 0,
  /** By the language's rule or convention, only its own file or class uses it. */
  Private: 1 << 1,
  /** Other files can import it. */
  Exported: 1 << 2,
  DefaultExport: 1 << 3,
  Static: 1 << 4,
  Getter: 1 << 5,
  Setter: 1 << 6,
  Async: 1 << 7,
  Generator: 1 << 8,
  /** A signature: there is no code to run or to remove. */
  Bodyless: 1 << 9,
  Optional: 1 << 10,
  Rest: 1 << 11,
  KeywordOnly: 1 << 12,
  Reassigned: 1 << 13,
  /** A type that values fit by their shape. */
  Structural: 1 << 14,
  /** The language itself calls it. */
  Implicit: 1 << 15,
  /** It has a decorator that may register or replace it. */
  Decorated: 1 << 16,
  /** It is part of a value, and goes wherever that value goes. */
  Handed: 1 << 17,
  /** In a test file, the runner collects it as a test. */
  TestCase: 1 << 18,
  /** In a test file, the runner calls or instantiates it. */
  TestHook: 1 << 19,
  /** A field known only from assignments. */
  Assigned: 1 << 20,
  /** A function whose result narrows the type of an argument. */
  Guard: 1 << 21,
  /** No compiler checks its calls, or that its overrides return the same type. */
  Unchecked: 1 << 22,
  /** Its first parameter is the receiver. */
  TakesReceiver: 1 << 23,
  /** A class whose constructor is generated, so that no inherited one runs. */
  GeneratedConstructor: 1 << 24,
  /** A signature that `new` uses. */
  Constructs: 1 << 25,
  /** A call may pass any number of arguments. */
  AnyArity: 1 << 26,
  /** A class that extends or implements something outside the workspace. Set by the linker. */
  OutsideBase: 1 << 27,
  /** A variable whose value is an object literal, so that the literal's methods go wherever it is handed. */
  HoldsLiteral: 1 << 28,
  /** A method that can be overridden, in a language where others cannot. */
  Virtual: 1 << 29,
  /** A prototype. Where the workspace has its definition, the two are one symbol. */
  Forward: 1 << 30,
  /** It is built only for tests, whatever file it is in. Set on all that is inside it too. */
  TestOnly: 1 << 31,
} as const;

export interface DeclarationOf<Ref> {
  name: string;
  kind: DeclarationKind;
  traits: number;
  /** The index of the declaration around it; -1 for the module, which comes first. */
  parent: number;
  /** The name's line and column, then the first and last line. On symbols and on their overloads. */
  place?: [line: number, column: number, startLine: number, endLine: number];
  /** The written type; a type alias's meaning; a type parameter's constraint. */
  type?: Ref;
  /** Everything assigned to it. */
  values?: Ref[];
  /** What is put inside it, as in `table[key] = f`. Only on locals: other stores are in `FileFacts.stores`. */
  contents?: Ref[];
  parameters?: number[];
  /** How many of the first parameters cannot be passed by name. */
  byPosition?: number;
  typeParameters?: Ref[];
  /** The written return type. */
  returns?: Ref;
  /** Its parameters' types as text, where those tell functions of one name apart. */
  signature?: string;
  /** What its body returns. */
  results?: Ref[];
  /** Declarations of its signatures, when it has several or is a callable type. */
  overloads?: number[];
  /** What it inherits members from: base classes, a literal's spreads, a module's star imports. */
  bases?: Ref[];
  /** The types that it declares to implement. */
  conforms?: Ref[];
  members?: [key: string, meaning: Ref][];
}

export type Declaration = DeclarationOf<TermId>;

export const UseKind = {
  Call: 0,
  New: 1,
  /** A call of a decorator. The use's owner is the decorated symbol. */
  Decorate: 2,
  /** The value is read, and goes somewhere. */
  Read: 3,
  /** The value is read only to reach a member, or is named as a type. */
  Mention: 4,
  Write: 5,
  /** A member is looked up by a computed name. The term is a member named by the fixed prefix. */
  Computed: 6,
  /** The language or a test runner calls it, as for an operator. It is a site only if the term names a function. */
  Implicit: 7,
} as const;
export type UseKind = (typeof UseKind)[keyof typeof UseKind];

/** The columns of a row of `FileFacts.uses`. `Name` indexes `FileFacts.names`. */
export const Use = { Term: 0, Kind: 1, Owner: 2, Line: 3, Column: 4, Count: 5, Name: 6, Width: 7 } as const;
/** The columns of a row of `FileFacts.passes`. `Keyword` indexes `FileFacts.names`, or is -1. */
export const Pass = { Use: 0, Position: 1, Keyword: 2, Term: 3, Width: 4 } as const;

/** Code that picks a name at run time: among a value's members, the file's own names, or modules. */
export type ReflectionOf<Ref> =
  | { among: 'members'; of: Ref; line: number }
  /** The class `of` is named to code that may call any of its public methods. */
  | { among: 'handed'; of: Ref; line: number }
  /** `evaluates`: it runs text as code. */
  | { among: 'file'; line: number; evaluates?: true }
  /** A string that spells a path to something called `name`. */
  | { among: 'paths'; name: string; line: number }
  /** Strings that are names or paths of names, with spaces between them, and the line of each. */
  | { among: 'strings'; texts: string; lines: number[]; line: number }
  /** The words of a partly parsed file, any of which may be a use that was lost. */
  | { among: 'words'; words: string[]; line: number }
  | { among: 'modules'; prefix: string; line: number };

/** A decorator, annotation or attribute on the declaration `at`. `term` is what its name means, or unknown. */
export type AnnotationOf<Ref> = [at: number, name: string, line: number, term: Ref];

/**
 * How a file names a module. `url` is a path relative to the file, as given to a worker. `component` is a tag that
 * a template uses without an import, and `owner` the module of the class whose template the file is.
 * A `computed` one is chosen at run time, and may be any.
 */
export type ImportStyle = 'import' | 'require' | 'url' | 'component' | 'owner' | 'computed';

export interface FileFacts {
  declarations: Declaration[];
  terms: Term[];
  names: string[];
  uses: number[];
  /** Arguments that may be, or hold, functions. */
  passes: number[];
  /** Pairs of a row of `uses` and an index of `names`: the arguments that are passed by name. See also `chosen`. */
  keywords: number[];
  /** Values written to a member or put inside a container. */
  stores: [target: TermId, value: TermId][];
  imports: [specifier: string, style: ImportStyle][];
  /** Its import statements, where those name files or folders. */
  loads?: WrittenLoad[];
  reflections: ReflectionOf<TermId>[];
  annotations?: AnnotationOf<TermId>[];
  /** Packages and namespaces that it uses without an entry in `imports`. They switch frameworks on. */
  packages?: string[];
  crossings?: CrossingsOf<TermId>;
  /** The names that the module lists as public, when it has such a list. */
  publicNames?: string[];
  /**
   * What other files can find here by name alone: `a.f` for a member of an open namespace, `a.` for the
   * namespace, `+T.f` for a member that an extension adds, and `+T` for an extension that conforms to something.
   */
  shares?: string[];
  /** Whether its top-level names are visible to other files without an import. */
  ambient: boolean;
  /** Whether a header says that a tool wrote it. */
  generated: boolean;
  /** The first and last lines of the definitions that a comment asks not to report. */
  ignored?: [first: number, last: number][];
  errorLines: number[];
  /** See `SourceFile.surface`. */
  surface: string;
}
