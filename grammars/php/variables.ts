/** Variables, which belong to their whole function, and assignments. */
import {
  declared,
  either,
  perhaps,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import { useImplicitly } from '../common/implicit';
import { typeIn, variableIn } from './doc-types';
import { propertyNamed } from './members';
import type { Handlers, Reader } from './reader';

/** A variable exists from its first mention. */
export function variableNamed({ facts }: Reader, name: string): DraftDeclaration {
  const known = facts.declarationOf(facts.scope.lookUp(name)?.at(-1));
  if (known) return known;
  const variable = facts.declare(name, 'variable');
  facts.bind(name, variable);
  return variable;
}

/** The one expression that a variable has been given so far; any other node itself. */
export function originOf(reader: Reader, node: SyntaxNode): SyntaxNode {
  if (node.type === 'parenthesized_expression' && node.first) return originOf(reader, node.first);
  if (node.type !== 'variable_name') return node;
  return reader.expressions.get(variableNamed(reader, node.text)) ?? node;
}

export function assignVariable(reader: Reader, name: string, value: Draft, written?: SyntaxNode): void {
  const { facts, expressions } = reader;
  let variable = variableNamed(reader, name);
  // PHP checks a parameter's type only on entry, so later values stand beside it.
  if (variable.kind === 'parameter') {
    const later = facts.declare(name, 'variable');
    facts.scope.lookUp(name)?.push(declared(later));
    variable = later;
  }
  if (variable.values) variable.traits |= Trait.Reassigned;
  expressions.set(variable, variable.values ? undefined : written);
  (variable.values ??= []).push(value);
}

function assignProperty(reader: Reader, target: SyntaxNode, value: Draft): void {
  const { facts, host } = reader;
  const found = propertyNamed(reader, target);
  if (!found) return;
  facts.store(facts.use(UseKind.Write, found.term, found.at, found.name), value);
  const owner = (target.child('object') ?? target.child('scope'))?.text ?? '';
  // Any code may write to a property without a type, so what one class gives it is only likely.
  if (host && /^(?:\$this|self|static)$/.test(owner))
    facts.fields.push({
      container: host.declaration,
      key: found.name,
      name: found.at,
      value: perhaps(value),
    });
}

function assignElement(reader: Reader, target: SyntaxNode, value: Draft): void {
  const [list, key] = target.children.map((it) => reader.read(it));
  if (!list) return;
  useImplicitly(reader.facts, list, 'offsetset', (key ? target.children[1] : target)?.start ?? 0);
  reader.facts.store(list, value);
}

function assignTo(reader: Reader, target: SyntaxNode | undefined, value: Draft, written?: SyntaxNode): void {
  switch (target?.type) {
    case 'variable_name':
      assignVariable(reader, target.text, value, written);
      break;
    case 'by_ref':
      assignTo(reader, target.first, perhaps(value));
      break;
    case 'list_literal':
      for (const part of target.children) assignTo(reader, part, { op: 'element', of: value });
      break;
    case 'subscript_expression':
      assignElement(reader, target, value);
      break;
    case 'member_access_expression':
    case 'scoped_property_access_expression':
      assignProperty(reader, target, value);
      break;
    default:
      reader.read(target);
  }
}

/** `@var Cart $cart` before a statement. Without a name it is about `assigned`. */
function readVarTags(reader: Reader, statement: SyntaxNode, assigned: SyntaxNode | undefined): void {
  for (const tag of reader.docs.tagsOf(statement)) {
    const type = tag.name === 'var' ? typeIn(reader, tag) : undefined;
    const name = type && (variableIn(tag) ?? assigned?.text);
    if (type && name) reader.facts.narrow(name, { type });
  }
}

function readForeach(reader: Reader, node: SyntaxNode): undefined {
  const [source, target, ...body] = node.children.filter(({ type }) => type !== 'text_interpolation');
  const list = reader.read(source);
  useImplicitly(reader.facts, list, 'getiterator', source?.start ?? node.start);
  const [key, element] = target?.type === 'pair' ? target.children : [undefined, target];
  assignTo(reader, key, UNKNOWN);
  assignTo(reader, element, perhaps({ op: 'element', of: list }));
  readVarTags(reader, node, element);
  reader.readAll(body);
}

export const variableHandlers: Handlers = {
  variable_name(reader, node) {
    const { facts } = reader;
    const name = node.text;
    if (name === '$this') return facts.narrowed(node, reader.self ?? UNKNOWN);
    variableNamed(reader, name);
    return facts.narrowed(node, facts.name(name));
  },
  expression_statement(reader, node) {
    readVarTags(reader, node, node.first?.child('left'));
    reader.readAll(node.children);
    return undefined;
  },
  assignment_expression(reader, node) {
    const right = node.child('right');
    const value = reader.read(right);
    assignTo(reader, node.child('left'), value, right);
    return value;
  },
  reference_assignment_expression(reader, node) {
    const right = node.child('right');
    assignTo(reader, node.child('left'), perhaps(reader.read(right)));
    if (right?.type === 'variable_name') assignTo(reader, right, UNKNOWN);
    return undefined;
  },
  augmented_assignment_expression(reader, node) {
    const [left, value] = [node.child('left'), reader.read(node.child('right'))];
    if (!node.has('??=')) {
      if (left?.type === 'variable_name') assignTo(reader, left, UNKNOWN);
      else reader.read(left);
      return undefined;
    }
    assignTo(reader, left, value);
    return left?.type === 'variable_name' ? either([reader.read(left), value]) : perhaps(value);
  },
  static_variable_declaration(reader, node) {
    const value = node.child('value');
    if (value) assignTo(reader, node.child('name'), reader.read(value));
    return undefined;
  },
  global_declaration(reader, { children }) {
    for (const variable of children) assignTo(reader, variable, UNKNOWN);
    return undefined;
  },
  catch_clause(reader, node) {
    assignTo(reader, node.child('name'), reader.type(node.child('type')));
    reader.read(node.child('body'));
    return undefined;
  },
  foreach_statement: readForeach,
};
