import type { Term, TermId } from '../../model/facts';
import type { Nominal } from '../../model/nominal';
import type { Context } from '../context';
import type { Entity, Unit } from '../unit';
import type { Named, Single, Value } from '../values';
import { libraryOf, type Library } from './library';

/** A type, or one of its bases, with the declaration that has its members. */
export interface Step {
  type: Single;
  /** Undefined for a type that is neither in the workspace nor described. */
  entity?: Entity;
  given: TypeArguments;
  /** How many bases away it is. */
  distance: number;
}

/** By type parameter. */
export type TypeArguments = ReadonlyMap<Entity, Value>;

/** One meaning of a name. */
export interface Candidate {
  meaning: Single;
  distance: number;
  /** For a function that extends a type: the value that its first parameter takes. */
  extended?: Value;
}

export interface Parameter {
  entity: Entity;
  /** In terms of the function's own type parameters. */
  type: Value;
}

/** A function that may accept a call's arguments. */
export interface Applicant {
  callee: Named;
  distance: number;
  /** The arguments, after the extended value if there is one. */
  values: readonly Value[];
  /** The parameter that takes each of `values`. */
  slots: readonly Parameter[];
  isExtension: boolean;
  /** Whether a rest parameter takes its items one by one. */
  isExpanded: boolean;
  usesDefaults: boolean;
  written: readonly Value[];
}

/** What a call may mean, going by all but the bodies of the functions that it passes. */
export interface Choice {
  applicants: readonly Applicant[];
  /** What else it may mean: a variable that holds a function, something outside, or the unknown. */
  others: readonly Single[];
  /** The type that it makes. */
  made?: Single;
  /** The variables and singletons that it reads to find what it runs. */
  through?: readonly Single[];
  /** `others` are properties, which it names by their accessors. */
  isAccess?: boolean;
}

/** What the linking of one file has worked out about types. */
export class Typing {
  readonly library: Library;
  readonly steps = new Map<Entity, readonly Step[]>();
  readonly types = new WeakMap<Single, readonly Step[]>();
  readonly parts = new Map<Entity, readonly Entity[]>();
  readonly holders = new Map<Entity, Value>();
  /** By a tier of scopes: the namespaces and types that it imports. */
  readonly imported = new Map<Term, readonly Single[]>();
  /** By a namespace's path: the keys that no file shares in it. */
  readonly missing = new Map<string, Set<string>>();
  private readonly choices = new Map<Unit, Map<TermId, Choice>>();

  constructor(
    readonly context: Context,
    readonly rules: Nominal,
  ) {
    this.library = libraryOf(context.unit.language, rules);
  }

  choicesIn(unit: Unit): Map<TermId, Choice> {
    let choices = this.choices.get(unit);
    if (!choices) this.choices.set(unit, (choices = new Map<TermId, Choice>()));
    return choices;
  }
}

const typings = new WeakMap<Context, Typing>();

export function typingOf(context: Context, rules: Nominal): Typing {
  let typing = typings.get(context);
  if (!typing) typings.set(context, (typing = new Typing(context, rules)));
  return typing;
}
