/** Statements, and the variables that they and patterns declare. */
import { chosen, member, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { readScoped } from '../common/walker';
import { fieldKey } from '../jvm/packages';
import { readAnnotations } from './annotations';
import { functionIn, noteFunctionType } from './function-types';
import { stepsOf } from './names';
import type { Handler, Handlers, Reader } from './reader';
import { oneOf, typeNamed, withDimensions } from './types';

/** Undefined for `var`. */
const writtenType = (reader: Reader, node: SyntaxNode | undefined): Draft | undefined =>
  node?.text === 'var' ? undefined : reader.optionalType(node);

function declareLocal(
  reader: Reader,
  name: SyntaxNode | undefined,
  type: Draft | undefined,
  value?: Draft,
): Draft | undefined {
  if (!name) return undefined;
  const variable = reader.facts.declare(name.text, 'variable');
  // A `var` has the type of its first value, and may later hold an object of a subclass.
  variable.type = type ?? (value && !reader.isDynamic ? { op: 'written', of: value } : undefined);
  const held = value && (functionIn(reader, value) ?? (variable.type ? undefined : value));
  if (held) variable.values = [held];
  return reader.define(fieldKey(name.text), variable);
}

/** `declarator` has the name and the value, and `node` the type. */
function readVariable(
  reader: Reader,
  node: SyntaxNode,
  declarator: SyntaxNode,
  written?: Draft,
): Draft | undefined {
  const type = written && withDimensions(written, declarator.child('dimensions'));
  const initializer = declarator.child('value');
  const variable = declareLocal(
    reader,
    declarator.child('name'),
    type,
    initializer && reader.read(initializer, type),
  );
  noteFunctionType(reader, variable, node.child('type'));
  return variable;
}

function useImplicitly({ facts }: Reader, receiver: Draft | undefined, method: string, at: SyntaxNode): void {
  if (receiver) facts.use(UseKind.Implicit, chosen(member(receiver, method), []), at, '', 0);
}

/** What a negated test binds is in scope after the statement, as in `if (!(x instanceof A a)) return;`. */
const conditional: Handler = (reader, node) => {
  const condition = node.child('condition')?.text ?? '';
  if (condition.includes('instanceof') && !/!\s*\(/.test(condition)) {
    readScoped(reader, node);
    return;
  }
  reader.readAll(node.children);
  return undefined;
};

const typePattern: Handler = (reader, { children }) => {
  const [type, name] = children.slice(-2);
  if (type && name) declareLocal(reader, name, writtenType(reader, type));
  return undefined;
};

function readRecordPattern(reader: Reader, { children: [name, body] }: SyntaxNode): undefined {
  if (name?.type === 'generic_type') reader.type(name);
  else typeNamed(reader, stepsOf(name), UseKind.Mention);
  reader.readAll(body?.children ?? []);
}

function readSwitch(reader: Reader, node: SyntaxNode, expected?: Draft): Draft {
  const subject = reader.read(node.child('condition'));
  const readPart = (part: SyntaxNode): Draft[] => {
    if (part.type === 'expression_statement') return [reader.read(part.first, expected)];
    if (part.type !== 'switch_label') {
      const result = reader.read(part);
      return part.type === 'throw_statement' ? [] : [result];
    }
    for (const label of part.children) {
      // An enumeration's constant is named without its type.
      if (label.type === 'identifier' && !reader.variable(label.text))
        reader.facts.use(UseKind.Mention, member(subject, fieldKey(label.text)), label, label.text);
      reader.read(label);
    }
    return [];
  };
  const results = reader.facts.inBlock(() =>
    (node.child('body')?.children ?? []).flatMap(({ type, children }) => {
      if (type === 'switch_rule') return reader.facts.inBlock(() => children.flatMap(readPart));
      children.forEach(readPart);
      return UNKNOWN;
    }),
  );
  return oneOf(results);
}

const skipped: Handler = () => undefined;

export const statementHandlers: Handlers = {
  block: readScoped,
  for_statement: readScoped,
  try_with_resources_statement: readScoped,
  catch_clause: readScoped,
  if_statement: conditional,
  while_statement: conditional,
  switch_expression: readSwitch,
  break_statement: skipped,
  continue_statement: skipped,
  labeled_statement: (reader, node) => reader.read(node.children.at(-1)),
  local_variable_declaration(reader, node) {
    readAnnotations(reader, node, undefined);
    const type = writtenType(reader, node.child('type'));
    for (const it of node.children) if (it.field === 'declarator') readVariable(reader, node, it, type);
    return undefined;
  },
  resource(reader, node) {
    const name = node.child('name');
    const resource = name
      ? readVariable(reader, node, node, writtenType(reader, node.child('type')))
      : reader.read(node.first);
    useImplicitly(reader, resource, 'close', name ?? node);
    return undefined;
  },
  enhanced_for_statement(reader, node) {
    const source = node.child('value');
    const items = reader.read(source);
    if (source) useImplicitly(reader, items, 'iterator', source);
    reader.facts.inBlock(() => {
      const written = writtenType(reader, node.child('type'));
      const type = written && withDimensions(written, node.child('dimensions'));
      const variable = declareLocal(reader, node.child('name'), type, { op: 'element', of: items });
      noteFunctionType(reader, variable, node.child('type'));
      reader.read(node.child('body'));
    });
    return undefined;
  },
  catch_formal_parameter(reader, node) {
    const types = node.childOfType('catch_type')?.children.map((it) => reader.type(it));
    declareLocal(reader, node.child('name'), types ? oneOf(types) : reader.builtin('Exception'));
    return undefined;
  },
  return_statement(reader, { first }) {
    const around = reader.function;
    const value = first && reader.read(first, around?.returns);
    const result = value && around?.declaration.returns ? functionIn(reader, value) : value;
    if (around && result) (around.declaration.results ??= []).push(result);
    return undefined;
  },
  instanceof_expression(reader, node) {
    reader.read(node.child('left'));
    reader.read(node.child('pattern'));
    declareLocal(reader, node.child('name'), reader.optionalType(node.child('right')));
    return reader.builtin('boolean');
  },
  type_pattern: typePattern,
  record_pattern_component: typePattern,
  record_pattern: readRecordPattern,
};
