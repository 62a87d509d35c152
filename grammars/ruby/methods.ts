/** `def`, `alias`, and what only means something inside a method. */
import {
  declared,
  either,
  member,
  perhaps,
  resultOf,
  Scope,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { ANY_COUNT, staticKey, Trait, UseKind } from '../../server/src/model/facts';
import { Entry } from '../../server/src/model/open-types';
import { declareMethod, generateMethod, methodsNamed } from './definitions';
import { literalOf, partsOf, type Literal } from './nodes';
import { blockOf, readParameters } from './parameters';
import { looseDefinee, type Definee, type Handlers, type Reader } from './reader';
import { singletonOf } from './types';

export const selfIn = ({ isStatic, staticSelf, instanceSelf }: Definee): Draft =>
  isStatic ? staticSelf : instanceSelf;

/** An override may return anything, unless the method is one of a chain. */
function addResult(method: DraftDeclaration, value: Draft): void {
  if (value.op !== 'nothing') (method.results ??= []).push(value.op === 'self' ? value : perhaps(value));
}

/** `code` is a `def`, a block or a lambda. Only a `def` hides the locals around it. */
export function readMethodCode(
  reader: Reader,
  method: DraftDeclaration,
  code: SyntaxNode,
  definee: Definee,
): void {
  const { facts } = reader;
  const scope = new Scope('function', code.type.endsWith('method') ? undefined : facts.scope);
  const body = code.type === 'lambda' ? code.child('body')?.child('body') : code.child('body');
  const inside = { self: selfIn(definee), method: { declaration: method, isStatic: definee.isStatic } };
  facts.within(method, scope, () => {
    reader.at({ ...inside, definee: { ...definee, mode: undefined }, inBody: false, isInBlock: true }, () => {
      readParameters(reader, method, code.child('parameters'));
      addResult(method, reader.read(body));
    });
  });
  if (!method.results?.every((it) => it === UNKNOWN)) return;
  method.results = undefined;
  if (body) facts.hidden.push(body);
}

function readMethod(reader: Reader, node: SyntaxNode): Draft {
  const { place } = reader;
  const name = node.child('name');
  if (!name) return UNKNOWN;
  const isSingleton = node.type === 'singleton_method';
  const nested = place.isInBlock ? looseDefinee() : undefined;
  const definee = isSingleton ? singletonOf(reader, node.child('object')) : (nested ?? place.definee);
  const method = declareMethod(reader, name, node, definee);
  const isHelper = !isSingleton && place.group?.helpers.has(name.text);
  if (isHelper) method.traits &= ~Trait.Handed;
  for (let group = isHelper ? place.group : undefined; group; group = group.outer)
    group.helpers.get(name.text)?.push(declared(method));
  if (name.text === 'inherited' && keepsArgument(node))
    reader.share({ ...definee, isStatic: false }, Entry.Tracked, UNKNOWN);
  readMethodCode(reader, method, node, definee);
  return declared(method);
}

/** Whether the hook does more with the new class than to call its methods. */
function keepsArgument(hook: SyntaxNode): boolean {
  const name = hook.child('parameters')?.first?.text;
  const keeps = (node: SyntaxNode): boolean =>
    node.type === 'identifier' ? node.text === name && node.field !== 'receiver' : node.children.some(keeps);
  return partsOf(hook.child('body')).some((it) => it.child('method')?.type !== 'super' && keeps(it));
}

/** An alias is a method of its own, which calls what the old name meant when it was made. */
export function defineAlias(reader: Reader, name: Literal, old: Literal): void {
  const { facts, place } = reader;
  const earlier = methodsNamed(reader, place.definee, old.text).map(declared);
  const target = earlier.length > 0 ? either(earlier) : perhaps(member(selfIn(place.definee), old.text));
  const alias = generateMethod(reader, name, perhaps(resultOf(target)));
  facts.within(alias, undefined, () => facts.use(UseKind.Call, target, old, old.text, ANY_COUNT));
}

/** The method that `super` runs. */
export function superMethod({ place: { method, definee } }: Reader): Draft {
  if (!method) return UNKNOWN;
  const { declaration, isStatic } = method;
  // It passes its block on, and overrides something that may be called from where it cannot be seen.
  declaration.traits |= Trait.Guard | Trait.Handed;
  if (definee.instanceSelf.op !== 'self') return member(UNKNOWN, declaration.name);
  const bases: Draft = { op: 'super', of: definee.instanceSelf.of };
  return member(bases, isStatic ? staticKey(declaration.name) : declaration.name);
}

export const methodHandlers: Handlers = {
  method: readMethod,
  singleton_method: readMethod,
  alias(reader, node) {
    const [name, old] = node.children.map((it) => literalOf(it) ?? it);
    if (name && old && !name.text.startsWith('$')) defineAlias(reader, name, old);
    return undefined;
  },
  undef: () => undefined,
  return(reader, { first }) {
    const values = first?.children.map((it) => reader.read(it)) ?? [];
    const method = reader.place.method?.declaration;
    if (method && values[0]) addResult(method, values.length > 1 ? UNKNOWN : values[0]);
    return { op: 'nothing' };
  },
  yield(reader, node) {
    const method = reader.place.method?.declaration;
    if (method) reader.facts.use(UseKind.Call, blockOf(reader, method), node, 'yield');
    reader.read(node.first);
    return undefined;
  },
};
