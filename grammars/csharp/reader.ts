import {
  declared,
  either,
  first,
  member,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { typeKey } from '../../server/src/model/facts';
import { type HandlerOf, type HandlersOf, PlacedWalker } from '../common/walker';

export type Handler = HandlerOf<Reader>;
export type Handlers = HandlersOf<Reader>;

interface Frame {
  declaration: DraftDeclaration;
  /** The type that a `return` must give. */
  wanted: Draft | undefined;
}

/** The type whose members are being read. */
export interface Host {
  declaration: DraftDeclaration;
  node: SyntaxNode;
  self: Draft;
  outer: Host | undefined;
  /** Whether other assemblies can name it. */
  isPublic: boolean;
  /** Those of its primary constructor, which its members hide. */
  parameters: Map<string, Draft>;
}

/** What a name that is no local may be a member of. */
interface Place {
  namespace: DraftDeclaration;
  /** The namespace's path, with a closing dot. */
  path: string;
  /** Namespaces and groups of imports, nearest first. */
  namespaces: Draft;
  /** The types around it, and then `namespaces`. */
  scopes: Draft;
  aliases: ReadonlyMap<string, Draft>;
  host?: Host;
}

export const CONSTRUCTOR = '<constructor>';
/** The key under which a namespace has the extension methods of its classes. */
export const extensionMethodKey = (name: string): string => `~${name}`;
/** The key under which the root namespace has them all, for code whose `using` directives are not known. */
export const looseExtensionKey = (name: string): string => `~~${name}`;
/** Types of one name differ by their number of type parameters. */
export const genericKey = (name: string, count: number): string =>
  typeKey(count > 0 ? `${name}\`${count}` : name);

export const namespaceAt = (path: string): Draft => ({ op: 'global', name: path || '.' });
export const tiersOf = (scopes: Draft): Draft[] => (scopes.op === 'first' ? scopes.args : []);

export function nameOf(node: SyntaxNode | undefined): string {
  const text = node?.text ?? '';
  return text.startsWith('@') ? text.slice(1) : text;
}

const ROOT = (): Draft => first([namespaceAt('')]);

/** A local is declared before its uses, and all else is looked up by the linker, so names are settled at once. */
export class Reader extends PlacedWalker<Reader, Place> {
  frame: Frame | undefined;
  /** Where the sum of strings that is being read ends. */
  joinedUntil = 0;
  /** By a value that is a group of routes: the variable that stands for that group. */
  readonly groups = new Map<Draft, Draft>();
  place: Place = {
    namespace: this.facts.module,
    path: '',
    namespaces: ROOT(),
    scopes: ROOT(),
    aliases: new Map(),
  };

  /** A name is bound twice only in the branches of an `#if`. */
  local(key: string): Draft | undefined {
    const meanings = this.facts.scope.lookUp(key);
    return meanings && either(meanings);
  }

  value(name: string): Draft {
    const local = this.local(name) ?? this.local(typeKey(name));
    if (local) return local;
    const { scopes, aliases, host } = this.place;
    const hidden = host?.parameters.get(name) ?? aliases.get(name);
    if (!hidden) return member(scopes, name);
    return host ? first([member(first([host.self]), name), hidden]) : hidden;
  }

  typeNamed(name: string, count: number): Draft {
    const key = genericKey(name, count);
    const { scopes, aliases } = this.place;
    return this.local(key) ?? (count === 0 ? aliases.get(name) : undefined) ?? member(scopes, key);
  }

  /** A member of the value `of`, or an extension of its type. */
  extended(of: Draft, name: string): Draft {
    return { op: 'member', of, name, args: [member(this.place.namespaces, extensionMethodKey(name))] };
  }

  /** Reads an operand of `parent`. `this` and `base` are no nodes, and so leave `operand` undefined. */
  operand(parent: SyntaxNode, operand: SyntaxNode | undefined, expected?: Draft): Draft {
    if (operand) return this.read(operand, expected);
    const { host } = this.place;
    if (host && parent.has('base')) return { op: 'super', of: declared(host.declaration) };
    return host && parent.has('this') ? host.self : UNKNOWN;
  }

  declareLocal(name: SyntaxNode | undefined, type: Draft): DraftDeclaration | undefined {
    if (!name || name.text === '_') return undefined;
    const variable = this.facts.declare(nameOf(name), 'variable');
    variable.type = type;
    this.facts.bind(variable.name, variable);
    return variable;
  }
}
