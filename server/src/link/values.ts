/** What a term can turn out to be. */
import type { Entity, Unit } from './unit';

const MAX_BINDING_DEPTH = 16;

/** Gives type parameters their arguments, and a class the receiver that stands for its `this`. */
export class Bindings {
  private known: Map<Entity, Value | undefined> | undefined;

  constructor(
    private readonly lookUp: (entity: Entity) => Value | undefined,
    /** How many other bindings a lookup may pass through. */
    readonly depth = 0,
  ) {}

  /** Undefined past a depth, as in a long chain of builder calls. Type parameters then stay uncertain. */
  static over(
    parts: readonly (Bindings | undefined)[],
    lookUp: (entity: Entity) => Value | undefined,
  ): Bindings | undefined {
    const depth = 1 + Math.max(0, ...parts.map((part) => part?.depth ?? 0));
    return depth > MAX_BINDING_DEPTH ? undefined : new Bindings(lookUp, depth);
  }

  get(entity: Entity): Value | undefined {
    this.known ??= new Map();
    if (!this.known.has(entity)) this.known.set(entity, this.lookUp(entity));
    return this.known.get(entity);
  }
}

export interface Unknown {
  is: 'unknown';
  /**
   * `foreign`: outside code made it. `module`: an import that could not be followed. `export`: a name from such
   * a module. `absent`: its module is known not to have it.
   */
  why?: 'foreign' | 'module' | 'export' | 'absent';
}

/** A name from outside the workspace; with `on`, a member of a built-in value. */
interface Outside {
  is: 'outside';
  name: string;
  on?: Builtin;
}

/** A value whose type is from outside the workspace. */
export interface Builtin {
  is: 'builtin';
  name: string;
  args: readonly Value[];
}

export interface Module {
  is: 'module';
  /** Undefined for a package that is only a folder. */
  unit: Unit | undefined;
  absolutePath: string;
  /** The file that named it, whose language says what its submodules are. */
  importer: Unit;
  /** For an open namespace, its path, as in `a.b.`. */
  prefix?: string;
}

/** The declaration itself: a function, a class, or a holder whose content has not been looked at. */
export interface Named {
  is: 'named';
  entity: Entity;
  bindings?: Bindings;
  /** The object that it was found on, for a member. */
  receiver?: Instance;
  /** An instance method reached through its class, so that a call passes the receiver itself. */
  unbound?: boolean;
  /** For a class: it may be a subclass. `self` says that it is the class of the current receiver. */
  virtual?: boolean;
  self?: boolean;
  /** For a class with several constructors: those that accept the call's arguments. */
  constructors?: readonly Entity[];
  /** A method that the language calls because the receiver lacks the one that is named. */
  standsIn?: boolean;
}

export interface Instance {
  is: 'instance';
  entity: Entity;
  bindings?: Bindings;
  /** Not of a subclass. */
  exact?: boolean;
  /** The current receiver, for which a member's caller can put something more precise. */
  self?: boolean;
  /** Seen from its bases, as by `super`. */
  inherited?: boolean;
  /** Whether it can be changed through this value, where that is written down. */
  access?: 'readonly' | 'writable';
}

export type Single =
  | Unknown
  | Outside
  | Builtin
  | Module
  | Named
  | Instance
  | { is: 'nothing' }
  /** With `of`, the associated type of that type. */
  | { is: 'typeParameter'; entity: Entity; of?: Value }
  /** An intersection. With `some`, its one part may have lost members. */
  | { is: 'all'; parts: readonly Value[]; some?: boolean };

export type Value = Single | { is: 'either'; options: readonly Single[] };

export const UNKNOWN: Unknown = { is: 'unknown' };
export const FOREIGN: Unknown = { is: 'unknown', why: 'foreign' };
export const NOTHING: Single = { is: 'nothing' };

/** Past this many options, the rest are unknown. */
const MAX_OPTIONS = 24;
const MAX_CONFORMANCES = 64;

export const optionsOf = (value: Value): readonly Single[] =>
  value.is === 'either' ? value.options : [value];

function mergeBindings(a: Bindings | undefined, b: Bindings | undefined): Bindings | undefined {
  if (a === b) return a;
  return Bindings.over([a, b], (entity) => {
    const [left, right] = [a?.get(entity), b?.get(entity)];
    return left && right ? either([left, right]) : undefined;
  });
}

function mergeReceivers({ entity, receiver }: Named, other: Instance | undefined): Instance | undefined {
  if (!receiver || !other || !entity.parent) return receiver ?? other;
  const same = receiver.entity === other.entity;
  return {
    is: 'instance',
    entity: same ? other.entity : entity.parent,
    exact: receiver.exact && other.exact,
  };
}

/** One value for both, when they are the same as far as calls can tell. */
function merge(a: Single, b: Single): Single | undefined {
  if (a === b) return a;
  if (a.is === 'unknown' && b.is === 'unknown') return a.why === b.why ? a : UNKNOWN;
  if (a.is === 'outside' && b.is === 'outside')
    return a.on === b.on && a.name === b.name ? a : { is: 'outside', name: '' };
  if (a.is === 'module' && b.is === 'module')
    return a.absolutePath === b.absolutePath && a.prefix === b.prefix ? a : undefined;
  if (a.is === 'typeParameter' && b.is === 'typeParameter')
    return a.entity === b.entity && a.of === b.of ? a : undefined;
  if (a.is === 'builtin' && b.is === 'builtin' && a.name === b.name) {
    const longer = a.args.length >= b.args.length ? a.args : b.args;
    return { ...a, args: longer.map((_, at) => either([a.args[at] ?? UNKNOWN, b.args[at] ?? UNKNOWN])) };
  }
  if (a.is === 'instance' && b.is === 'instance' && a.entity === b.entity) {
    return {
      ...a,
      bindings: mergeBindings(a.bindings, b.bindings),
      exact: a.exact && b.exact,
      self: a.self && b.self,
      access: a.access === b.access ? a.access : undefined,
    };
  }
  if (a.is === 'named' && b.is === 'named' && a.entity === b.entity) {
    const bindings = mergeBindings(a.bindings, b.bindings);
    return { ...a, bindings, receiver: mergeReceivers(a, b.receiver), virtual: a.virtual ?? b.virtual };
  }
  return undefined;
}

/** A type may conform to one generic interface many times, and a call's arguments choose only afterwards. */
function limitFor(option: Single): number {
  if (option.is === 'unknown') return Infinity;
  return option.is === 'named' && option.entity.parent?.declaration.conforms && option.receiver?.exact
    ? MAX_CONFORMANCES
    : MAX_OPTIONS;
}

/** Null is left out: an optional value has the members of its type. */
export function either(values: readonly Value[]): Value {
  if (values.length === 1 && values[0]) return values[0];
  const options: Single[] = [];
  for (const value of values) {
    for (const candidate of optionsOf(value)) {
      if (candidate.is === 'nothing') continue;
      const option = options.length < limitFor(candidate) ? candidate : UNKNOWN;
      const absorbed = options.some((known, at) => {
        const merged = merge(known, option);
        return merged && (options[at] = merged);
      });
      if (!absorbed) options.push(option);
    }
  }
  return options.length > 1 ? { is: 'either', options } : (options[0] ?? NOTHING);
}

export const perhaps = (value: Value): Value => either([value, UNKNOWN]);

export function each(value: Value, map: (option: Single) => Value): Value {
  return value.is === 'either' ? either(value.options.map(map)) : map(value);
}

/** `inner`'s bindings, themselves read under `outer`; then `outer`'s. */
export function compose(inner: Bindings | undefined, outer: Bindings | undefined): Bindings | undefined {
  if (!inner || !outer) return inner ?? outer;
  return Bindings.over([inner, outer], (entity) => {
    const bound = inner.get(entity);
    return bound ? substitute(bound, outer) : outer.get(entity);
  });
}

function rebound<T extends Instance | Named>(value: T, outer: Bindings): T {
  // A top-level declaration sees no type parameters but its own.
  if (!value.bindings && !value.self && value.entity.isSymbol && !value.entity.parent?.parent) return value;
  return { ...value, bindings: compose(value.bindings, outer) };
}

export function substitute(value: Value, bindings: Bindings | undefined): Value {
  if (!bindings) return value;
  switch (value.is) {
    case 'typeParameter':
      return value.of
        ? { ...value, of: substitute(value.of, bindings) }
        : (bindings.get(value.entity) ?? value);
    case 'instance':
      return (value.self ? bindings.get(value.entity) : undefined) ?? rebound(value, bindings);
    case 'named': {
      const receiver = value.self ? bindings.get(value.entity) : undefined;
      if (receiver?.is !== 'instance') return rebound(value, bindings);
      return { is: 'named', entity: receiver.entity, virtual: !receiver.exact, self: receiver.self };
    }
    case 'builtin':
      return value.args.length > 0
        ? { ...value, args: value.args.map((arg) => substitute(arg, bindings)) }
        : value;
    case 'either':
      return either(value.options.map((option) => substitute(option, bindings)));
    case 'all':
      return { ...value, parts: value.parts.map((part) => substitute(part, bindings)) };
    default:
      return value;
  }
}

/** The same, allowing for subclasses. */
export function loosen(value: Value): Value {
  return each(value, (option) =>
    option.is === 'instance' && option.exact ? { ...option, exact: false } : option,
  );
}
