/** Methods, constructors and operators. */
import { declared, member, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import { hiddenKey, Key, OVERRIDE } from '../../server/src/model/nominal';
import { callImplicitly, readArguments } from './arguments';
import { isCalledImplicitly } from './conventions';
import { noteAction } from './controllers';
import { isGuarded } from './directives';
import { readFunction, readParameter, readTypeParameters } from './functions';
import { accessOf, INTERNAL, modifiersOf } from './modifiers';
import { operatorKey } from './operators';
import {
  CONSTRUCTOR,
  extensionMethodKey,
  looseExtensionKey,
  nameOf,
  type Handlers,
  type Reader,
} from './reader';

interface Member {
  name: string;
  at: Span;
  kind: DraftDeclaration['kind'];
  /** Its name, unless it has no name to be found by. */
  key?: string;
  traits?: number;
}

/** Declares a member of the current type, with all that its modifiers say. */
export function declareMember(
  reader: Reader,
  node: SyntaxNode,
  { name, at, kind, key = name, traits = 0 }: Member,
): DraftDeclaration {
  const { facts, place } = reader;
  const modifiers = modifiersOf(node);
  const specifier = node.childOfType('explicit_interface_specifier');
  const access = specifier ? Trait.Private : accessOf(modifiers, place.host);
  const declaration = facts.publish(facts.declare(name, kind, traits | access), at, node);
  if (modifiers.has('static') || modifiers.has('const')) declaration.traits |= Trait.Static;
  if (modifiers.has('virtual') || modifiers.has('abstract') || modifiers.has('override'))
    declaration.traits |= Trait.Virtual;
  if (modifiers.has('override')) declaration.signature = OVERRIDE;
  if (access !== Trait.Private && isCalledImplicitly(reader, name)) declaration.traits |= Trait.Implicit;
  if (specifier)
    declaration.conforms = [facts.within(declaration, undefined, () => reader.type(specifier.first))];
  facts.addAlternative(facts.owner, specifier ? hiddenKey(key) : key, declared(declaration));
  return declaration;
}

/** Makes it a member of every value that its first parameter accepts, or else of a type, wherever its namespace is in use. */
export function offerAsExtension(
  { facts, place }: Reader,
  declaration: DraftDeclaration,
  takesReceiver: boolean,
): void {
  if (takesReceiver) declaration.traits |= Trait.TakesReceiver;
  // It is found without its class, but only where that can be seen.
  if (!place.host?.isPublic && !(declaration.traits & Trait.Private)) declaration.traits |= INTERNAL;
  facts.addAlternative(facts.module, looseExtensionKey(declaration.name), declared(declaration));
  facts.addAlternative(place.namespace, extensionMethodKey(declaration.name), declared(declaration));
}

/** The signature of a partial method is one symbol with its body, if the same file has that. */
function isImplementedHere(reader: Reader, node: SyntaxNode, name: string): boolean {
  const count = node.child('parameters')?.children.length;
  return !!reader.place.host?.node
    .child('body')
    ?.children.some(
      (it) =>
        it.child('body') &&
        nameOf(it.child('name')) === name &&
        it.child('parameters')?.children.length === count &&
        modifiersOf(it).has('partial'),
    );
}

/** `receiver` declares the first parameter of a method in an `extension` block. */
export function readMethod(
  reader: Reader,
  node: SyntaxNode,
  receiver?: (method: DraftDeclaration) => DraftDeclaration[],
): undefined {
  const at = node.child('name');
  if (!at) return;
  const name = nameOf(at);
  const modifiers = modifiersOf(node);
  const isSignature = !node.child('body') && !modifiers.has('extern');
  const isPart = modifiers.has('partial');
  if (isSignature && isPart && isImplementedHere(reader, node, name)) return;
  // The other half of a partial method may be written by a generator, and call it.
  const traits = (isSignature ? Trait.Bodyless : 0) | (isPart ? Trait.Implicit : 0);
  const method = declareMember(reader, node, { name, at, kind: 'method', traits });
  const list = node.child('parameters');
  const isExtension = receiver
    ? !modifiers.has('static')
    : !!list?.first && modifiersOf(list.first).has('this');
  if (isExtension || receiver) offerAsExtension(reader, method, isExtension);
  if (isExtension && isGuarded(reader.facts.tree, node)) method.traits |= Trait.Optional;
  readFunction(reader, node, method, receiver && (() => receiver(method).slice(0, isExtension ? 1 : 0)));
  if (name === 'Main' && method.traits & Trait.Static) reader.facts.annotate(method, '<Main>', at);
  noteAction(reader, node, method);
}

/** Declares the type parameters and the receiver of an `extension` block anew for one of its members. */
export function receiverOf(
  reader: Reader,
  block: SyntaxNode,
): (member: DraftDeclaration) => DraftDeclaration[] {
  return (owner) => {
    const own = owner.typeParameters ?? [];
    readTypeParameters(reader, block, owner);
    if (owner.typeParameters && owner.typeParameters !== own)
      owner.typeParameters = [...owner.typeParameters, ...own];
    const receiver = block.childOfType('receiver_parameter');
    return receiver ? [readParameter(reader, receiver)] : [];
  };
}

function readConstructor(reader: Reader, node: SyntaxNode): undefined {
  const { facts, place } = reader;
  const at = node.child('name');
  if (!at || !place.host) return;
  const isStatic = modifiersOf(node).has('static');
  const key = isStatic ? hiddenKey(CONSTRUCTOR) : CONSTRUCTOR;
  const constructor = declareMember(reader, node, { name: nameOf(at), at, kind: 'constructor', key });
  readFunction(reader, node, constructor);
  if (isStatic || node.childOfType('constructor_initializer') || !place.host.declaration.bases) return;
  const base: Draft = { op: 'super', of: declared(place.host.declaration) };
  facts.within(constructor, undefined, () => callImplicitly(reader, member(base, CONSTRUCTOR), [], at));
}

/** Records the call of another constructor of the object that is being made. */
export function chainConstructor(
  reader: Reader,
  object: Draft,
  list: SyntaxNode,
  at: Span,
  name: string,
): void {
  const { term, values, passed } = readArguments(reader, member(object, CONSTRUCTOR), list.children);
  reader.facts.use(UseKind.Call, term, at, name, values.length, passed);
}

/** The compiler calls it, and its name is a keyword and a sign or a type. */
function readSpecial(
  reader: Reader,
  node: SyntaxNode,
  keyword: string,
  name: string,
  key: string,
): undefined {
  const from =
    node.childOfType('explicit_interface_specifier') ??
    node.children.findLast(({ type }) => type === 'modifier' || type === 'attribute_list');
  const start = reader.facts.tree.text.indexOf(keyword, from?.end ?? node.start);
  const traits = Trait.Implicit | (node.child('body') ? 0 : Trait.Bodyless);
  const at = { start, end: start + keyword.length };
  readFunction(reader, node, declareMember(reader, node, { name, at, kind: 'method', key, traits }));
}

export const memberHandlers: Handlers = {
  method_declaration: (reader, node) => readMethod(reader, node),
  constructor_declaration: readConstructor,
  constructor_initializer(reader, node) {
    const name = node.has('base') ? 'base' : 'this';
    const start = node.start + node.text.indexOf(name);
    if (node.first)
      chainConstructor(reader, reader.operand(node, undefined), node.first, { start, end: start }, name);
    return undefined;
  },
  destructor_declaration: (reader, node) =>
    readSpecial(reader, node, '~', `~${nameOf(node.child('name'))}`, '<finalizer>'),
  operator_declaration(reader, node) {
    const sign = node.tokens?.at(-1) ?? '';
    readSpecial(reader, node, 'operator', `operator ${sign}`, operatorKey(sign));
    return undefined;
  },
  conversion_operator_declaration(reader, node) {
    const type = /(\w+)[^\w<]*(?:<|$)/.exec(node.child('type')?.text ?? '')?.[1] ?? '';
    readSpecial(
      reader,
      node,
      'operator',
      `operator ${type}`,
      node.has('implicit') ? Key.Conversion : Key.Cast,
    );
    return undefined;
  },
};
