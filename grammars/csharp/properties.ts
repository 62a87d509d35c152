/** Fields, properties, events and indexers. */
import { declared, Scope, UNKNOWN, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { setterKey, Trait } from '../../server/src/model/facts';
import { Key } from '../../server/src/model/nominal';
import { readAttributes } from './attributes';
import { declareParameter, readBody, readParameters } from './functions';
import { declareMember, offerAsExtension, readMethod, receiverOf } from './members';
import { modifiersOf } from './modifiers';
import { nameOf, type Handlers, type Reader } from './reader';
import { initializerOf } from './statements';
import { noteTable } from './web-calls';

const accessorsOf = (node: SyntaxNode): readonly SyntaxNode[] => node.child('accessors')?.children ?? [];
const arrowOf = (node: SyntaxNode): SyntaxNode | undefined => node.childOfType('arrow_expression_clause');

function readInitialValue(
  reader: Reader,
  holder: DraftDeclaration,
  parent: SyntaxNode,
  node: SyntaxNode | undefined,
): void {
  if (!node) return;
  const value = reader.facts.inBlock(() => reader.operand(parent, node, holder.type ?? holder.returns));
  if (value !== UNKNOWN) holder.values = [value];
}

/** Reads a body as part of `owner`, with the `value` that a setter is given and the `field` behind a property. */
function readAccessor(reader: Reader, owner: DraftDeclaration, accessor: SyntaxNode, type: Draft): void {
  const { facts } = reader;
  const body = accessor.type === 'arrow_expression_clause' ? accessor : accessor.child('body');
  facts.within(owner, new Scope('function', facts.scope), () => {
    readAttributes(reader, accessor);
    const takesValue = body !== accessor && !accessor.has('get');
    const value = takesValue ? declareParameter(reader, 'value', type) : undefined;
    if (value && owner.traits & Trait.Setter) owner.parameters = [value.index];
    if (body) readBody(reader, owner, accessor, body);
  });
}

function readProperty(
  reader: Reader,
  node: SyntaxNode,
  receiver?: (property: DraftDeclaration) => DraftDeclaration[],
): undefined {
  const { facts, place } = reader;
  const at = node.child('name');
  if (!at) return;
  const name = nameOf(at);
  const modifiers = modifiersOf(node);
  const [accessors, arrow] = [accessorsOf(node), arrowOf(node)];
  const hasCode = !!arrow || accessors.some((it) => it.child('body'));
  const isAbstract = !hasCode && (modifiers.has('abstract') || place.host?.declaration.kind === 'interface');
  const setter = hasCode || isAbstract ? accessors.find((it) => it.has('set') || it.has('init')) : undefined;
  const bodyless = isAbstract ? Trait.Bodyless : 0;
  const traits = hasCode || isAbstract ? Trait.Getter | bodyless : 0;
  const property = declareMember(reader, node, { name, at, kind: 'property', traits });
  const writer =
    setter &&
    declareMember(reader, node, {
      name,
      at: setter,
      kind: 'property',
      key: setterKey(name),
      traits: Trait.Setter | bodyless,
    });
  facts.within(property, new Scope('function', facts.scope), () => {
    const parameters = receiver?.(property).map(({ index }) => index) ?? [];
    const type = reader.type(node.child('type'));
    Object.assign(property, traits ? { parameters, returns: type } : { type });
    if (receiver) offerAsExtension(reader, property, !modifiers.has('static'));
    readAttributes(reader, node, property);
    // Its setter, which is never reported, may be in use when it is not.
    if (hasCode && writer) facts.annotate(property, '<settable>', at);
    if (hasCode && modifiers.has('public') && !modifiers.has('static'))
      facts.annotate(property, '<public>', at);
    for (const it of arrow ? [arrow] : accessors)
      readAccessor(reader, (it === setter && writer) || property, it, type);
    if (!arrow) readInitialValue(reader, property, node, node.child('value'));
    noteTable(reader, node, property);
  });
}

/** Both its accessors are one method, which takes what stands between the brackets. */
function readIndexer(reader: Reader, node: SyntaxNode): undefined {
  const { facts } = reader;
  const [list, arrow, accessors] = [node.child('parameters'), arrowOf(node), accessorsOf(node)];
  const start = facts.tree.text.lastIndexOf('this', list?.start ?? node.end);
  const traits = Trait.Implicit | (arrow || accessors.some((it) => it.child('body')) ? 0 : Trait.Bodyless);
  const indexer = declareMember(reader, node, {
    name: 'this[]',
    at: { start, end: start },
    kind: 'method',
    key: Key.Index,
    traits,
  });
  facts.within(indexer, new Scope('function', facts.scope), () => {
    indexer.parameters = readParameters(reader, list).map(({ index }) => index);
    indexer.signature ??= '';
    const type = (indexer.returns = reader.type(node.child('type')));
    readAttributes(reader, node, indexer);
    for (const it of arrow ? [arrow] : accessors) readAccessor(reader, indexer, it, type);
  });
}

function readFields(reader: Reader, node: SyntaxNode): undefined {
  const variables = node.childOfType('variable_declaration');
  let type: Draft | undefined;
  for (const declarator of variables?.children ?? []) {
    const at = declarator.type === 'variable_declarator' ? declarator.first : undefined;
    if (!at) continue;
    const field = declareMember(reader, node, { name: nameOf(at), at, kind: 'property' });
    reader.facts.within(field, undefined, () => {
      if (!type) readAttributes(reader, node);
      field.type = type ??= reader.type(variables?.child('type'));
      readInitialValue(reader, field, declarator, initializerOf(declarator));
    });
  }
}

export const propertyHandlers: Handlers = {
  property_declaration: (reader, node) => readProperty(reader, node),
  indexer_declaration: readIndexer,
  field_declaration: readFields,
  event_field_declaration: readFields,
  event_declaration(reader, node) {
    const at = node.child('name');
    if (!at) return undefined;
    const event = declareMember(reader, node, { name: nameOf(at), at, kind: 'property' });
    reader.facts.within(event, undefined, () => {
      const type = (event.type = reader.type(node.child('type')));
      readAttributes(reader, node);
      for (const it of accessorsOf(node)) readAccessor(reader, event, it, type);
    });
    return undefined;
  },
  enum_member_declaration(reader, node) {
    const { facts } = reader;
    const at = node.child('name');
    if (!at) return undefined;
    const constant = facts.publish(facts.declare(nameOf(at), 'property', Trait.Static), at, node);
    constant.type = { op: 'instance', of: declared(facts.owner) };
    facts.addAlternative(facts.owner, constant.name, declared(constant));
    facts.within(constant, undefined, () => {
      readAttributes(reader, node);
      reader.read(node.child('value'));
    });
    return undefined;
  },
  extension_declaration(reader, node) {
    for (const it of node.childOfType('extension_body')?.children ?? []) {
      if (it.type === 'method_declaration') readMethod(reader, it, receiverOf(reader, node));
      else if (it.type === 'property_declaration') readProperty(reader, it, receiverOf(reader, node));
      else reader.read(it);
    }
    return undefined;
  },
};
