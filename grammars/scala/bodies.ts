/** All that follows the name of a class, trait, object or enumeration. */
import { declared, instance, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, typeKey, UseKind } from '../../server/src/model/facts';
import { SINGLETON } from '../../server/src/model/implicit';
import { call } from '../common/sought/calls';
import { nameOf } from '../common/sought/reader';
import type { Annotation } from '../jvm/annotations';
import { CONSTRUCTOR, PACKAGE_PRIVATE } from '../jvm/packages';
import { passedIn } from './arguments';
import { CASE, pairCompanions } from './companions';
import { readExpression } from './lambdas';
import { readParameterList, isContextual } from './parameters';
import { partKey } from './patterns';
import type { Reader } from './reader';
import { isSuiteName } from './tests';
import { lastNameIn, readTypeParameters } from './types';
import { declareValue } from './values';

const BODIES = /^(?:template_body|with_template_body|enum_body)$/;
const NOT_PARENTS =
  /^(?:arguments|parameters|type_parameters|annotation|modifiers|given_conditional|refinement|structural_type)$/;

/** The types that it extends, in the order written, among their lists of arguments. */
export function parentsOf(node: SyntaxNode): SyntaxNode[] {
  const isInline = node.type === 'instance_expression' || node.type === 'given_definition';
  const listed = isInline
    ? node.children.filter((it) => it.field !== 'name' && !BODIES.test(it.type))
    : node.child('extend')?.children;
  return listed?.flatMap((it) => (it.type === 'compound_type' ? it.children : it)) ?? [];
}

export function construct(
  reader: Reader,
  type: Draft,
  written: SyntaxNode,
  list: SyntaxNode | undefined,
): Draft {
  const at = lastNameIn(written);
  return call(
    reader,
    { term: { op: 'classOf', of: type }, at, name: nameOf(at), kind: UseKind.New },
    passedIn(reader, list),
  );
}

/** The last parent comes first, as in the order that the language searches them. */
function readParents(reader: Reader, type: DraftDeclaration, node: SyntaxNode): void {
  const parts = parentsOf(node);
  for (const [at, part] of parts.entries()) {
    if (NOT_PARENTS.test(part.type)) {
      if (part.type === 'arguments' && parts[at - 1]?.type === 'arguments') reader.read(part);
      continue;
    }
    const base = reader.type(part);
    type.bases = [base, ...(type.bases ?? [])];
    const list = parts[at + 1];
    if (list?.type === 'arguments') reader.inside(type, {}, () => construct(reader, base, part, list));
  }
  for (const derived of node.child('derive')?.children ?? []) reader.type(derived);
}

/** The primary constructor is one symbol with its class. A parameter that is a field is that very declaration. */
function readConstructor(reader: Reader, type: DraftDeclaration, node: SyntaxNode): void {
  const { facts } = reader;
  const lists = node.children.filter((it) => it.type === 'class_parameters' || it.type === 'parameters');
  const isCase = type.signature === CASE;
  const [first = []] = lists.flatMap((list, at) => {
    const parameters = readParameterList(reader, list, (parameter, name, traits) => {
      if (!parameter.has('val') && !parameter.has('var') && !(isCase && at === 0)) return undefined;
      const field = declareValue(reader, parameter, nameOf(name), name, traits);
      reader.level.bind(field.name, declared(field));
      return field;
    });
    return isContextual(list) ? [] : [parameters];
  });
  if (type.signature === SINGLETON || type.kind === 'interface' || !type.place) return;
  const constructor = facts.declare(type.name, 'constructor', 0, type);
  Object.assign(constructor, { parameters: first.map(({ index }) => index), signature: 'primary' });
  reader.define(CONSTRUCTOR, constructor);
  if (!isCase) return;
  for (const [at, field] of first.entries()) facts.addMember(type, partKey(at), declared(field));
  if (!node.text.includes('def copy'))
    reader.generate(type, 'copy', instance(declared(type), type.typeParameters));
}

function keysOf(member: SyntaxNode): string[] {
  const at = member.child('name') ?? member.child('pattern');
  if (!at) return [];
  const isType = /^(?:class|trait|type|enum)_/.test(member.type);
  return [...(isType ? [typeKey(nameOf(at))] : []), ...(isType && !member.has('case') ? [] : [nameOf(at)])];
}

/** `readMember` takes over the members that it returns true for. */
export function readBody(
  reader: Reader,
  type: DraftDeclaration,
  node: SyntaxNode,
  annotations: readonly Annotation[] = [],
  readMember: (member: SyntaxNode) => boolean = () => false,
): void {
  const members = node.children.filter((it) => BODIES.test(it.type)).flatMap((it) => it.children);
  const parents = parentsOf(node).map((it) => lastNameIn(it).text);
  const isClosed =
    (type.traits & Trait.Private || !type.place) && parents.length === 0 && type.signature === SINGLETON;
  const holdsTests =
    parents.some(isSuiteName) || (parents.length > 0 && (isSuiteName(type.name) || reader.home.holdsTests));
  if (holdsTests && !reader.home.type && type.kind === 'class') type.traits |= Trait.TestHook;
  if (parents.length > 0) reader.holdImplicits.add(type);
  const { templates } = reader;
  reader.inside(type, { container: type, type, reach: isClosed ? PACKAGE_PRIVATE : 0, holdsTests }, () => {
    readTypeParameters(reader, type, node.child('type_parameters'));
    const hides = new Set(members.flatMap(keysOf));
    readConstructor(reader, type, node);
    readParents(reader, type, node);
    const own: Draft = { op: 'self', of: declared(type) };
    const selfType = members.find((it) => it.type === 'self_type');
    const required = reader.optionalType(selfType?.children[1]);
    const values = [own, ...(required ? [required] : [])];
    const self: Draft = required ? { op: 'all', args: values } : own;
    reader.templates = [...templates, { declaration: type, self, annotations }];
    reader.open({
      values: values.map((it) => (it.op === 'all' ? { op: 'cast', of: it, args: [it] } : it)),
      types: values,
    });
    reader.level.hides = hides;
    if (selfType?.first && selfType.first.text !== 'this')
      reader.declareLocal(nameOf(selfType.first), 'variable').values = [self];
    for (const member of members) {
      if (member === selfType || readMember(member)) continue;
      if (/_(?:definition|declaration)$/.test(member.type)) reader.read(member);
      else reader.inside(type, {}, () => readExpression(reader, member));
    }
  });
  reader.templates = templates;
  pairCompanions(reader, type);
}
