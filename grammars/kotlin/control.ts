/** Conditions, loops and jumps. */
import { NOTHING, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { given, oneOf, operate } from '../common/sought/calls';
import { nameOf } from '../common/sought/reader';
import { readLambda } from './functions';
import { readAnnotations } from './modifiers';
import { assume, narrow } from './narrowing';
import type { Handlers, Reader } from './reader';
import { isType } from './types';
import { declareVariables } from './variables';

function branch(
  reader: Reader,
  node: SyntaxNode | undefined,
  expected: Draft | undefined,
  before: () => void,
): Draft {
  return reader.inScope(() => {
    before();
    return reader.read(node, expected);
  });
}

const leaves = (node: SyntaxNode | undefined, value: Draft): boolean =>
  value === NOTHING && node?.text !== 'null';

function readIf(reader: Reader, node: SyntaxNode, expected?: Draft): Draft {
  const [condition, then, otherwise] = node.children;
  reader.read(condition);
  const first = branch(reader, then, expected, () => assume(reader, condition, true));
  const second = branch(reader, otherwise, expected, () => assume(reader, condition, false));
  if (leaves(then, first)) assume(reader, condition, false);
  else if (leaves(otherwise, second)) assume(reader, condition, true);
  return otherwise ? oneOf([first, second]) : UNKNOWN;
}

function readEntry(
  reader: Reader,
  entry: SyntaxNode,
  subject: SyntaxNode | undefined,
  expected?: Draft,
): Draft {
  const conditions = entry.children.filter(({ field }) => field === 'condition');
  const [first, second] = conditions;
  // A guard was made a second condition for the grammar.
  const isGuarded = first && second && reader.facts.tree.text.slice(first.end, second.start).includes('if');
  const value = branch(reader, entry.children.at(-1), expected, () => {
    for (const condition of conditions) {
      const isOnly = conditions.length === 1 || isGuarded;
      if (condition.type === 'type_test') {
        const type = reader.type(condition.first);
        if (subject && isOnly && condition.has('is')) narrow(reader, subject, type);
      } else if (condition.type === 'range_test') {
        operate(reader, reader.read(condition.first), 'contains', condition, [given(UNKNOWN)]);
      } else {
        reader.read(condition);
        if (isOnly) assume(reader, condition, true);
      }
    }
  });
  if (!subject) for (const condition of conditions) assume(reader, condition, false);
  return value;
}

function readWhen(reader: Reader, node: SyntaxNode, expected?: Draft): Draft {
  return reader.inScope(() => {
    const header = node.childOfType('when_subject');
    const [variable, written] = [header?.childOfType('variable_declaration'), header?.children.at(-1)];
    const value = reader.read(written);
    if (variable) declareVariables(reader, variable, 'variable', value);
    const subject = variable?.childOfType('identifier') ?? written;
    const values = node.children
      .filter((it) => it !== header)
      .map((it) => readEntry(reader, it, subject, expected));
    const result = oneOf(values);
    return result === NOTHING ? UNKNOWN : result;
  });
}

function readFor(reader: Reader, node: SyntaxNode): undefined {
  const at = node.children.findIndex(({ type }) => type.endsWith('variable_declaration'));
  const [variable, source, body] = node.children.slice(at);
  if (!variable || !source) return;
  const iterator = operate(reader, reader.read(source), 'iterator', source);
  operate(reader, iterator, 'hasNext', source);
  reader.inScope(() => {
    declareVariables(reader, variable, 'variable', operate(reader, iterator, 'next', source));
    reader.read(body);
  });
}

function readTry(reader: Reader, node: SyntaxNode, expected?: Draft): Draft {
  const values = node.children.map((part) =>
    reader.inScope(() => {
      if (part.type === 'block') return reader.read(part, expected);
      const name = part.childOfType('identifier');
      if (name) reader.declareLocal(nameOf(name), 'variable').type = reader.type(part.children.find(isType));
      const value = reader.read(part.childOfType('block'), expected);
      return name ? value : NOTHING;
    }),
  );
  return oneOf(values);
}

function readReturn(reader: Reader, node: SyntaxNode): Draft {
  const written = node.children.find(({ field }) => field !== 'label');
  const { owner } = reader.facts;
  const from = node.child('label') && owner.name === '' ? owner : reader.home.returning;
  const value = reader.read(written, from?.returns);
  // Other files need a result only to follow a function that is returned.
  const isWanted =
    !from?.returns ||
    (from.returns.op === 'builtin' ? from.returns.name.endsWith('()') : value.op !== 'call');
  if (from && written && isWanted && value.op !== 'builtin') (from.results ??= []).push(value);
  return NOTHING;
}

export const controlHandlers: Handlers = {
  if_expression: readIf,
  when_expression: readWhen,
  for_statement: readFor,
  try_expression: readTry,
  return_expression: readReturn,
  throw_expression: (reader, node) => (reader.read(node.first), NOTHING),
  while_statement(reader, node) {
    const condition = node.child('condition');
    reader.read(condition);
    const body = node.children.find((it) => it !== condition && it.type !== 'label');
    branch(reader, body, undefined, () => assume(reader, condition, true));
    return undefined;
  },
  // The condition sees the body's variables.
  do_while_statement(reader, node) {
    const parts = node.children.flatMap((it) => (it.type === 'block' ? it.children : it));
    reader.inScope(() => reader.readAll(parts));
    return undefined;
  },
  labeled_expression(reader, { children: [label, inner] }, expected) {
    if (inner?.type === 'lambda_literal')
      return readLambda(reader, inner, expected, label?.text.slice(0, -1));
    return /^(?:break|continue)@$/.test(label?.text ?? '') ? NOTHING : reader.read(inner, expected);
  },
  annotated_expression(reader, { children: [annotation, inner] }, expected) {
    readAnnotations(reader, annotation ? [annotation] : []);
    return reader.read(inner, expected);
  },
  parenthesized_expression: (reader, node, expected) => reader.read(node.first, expected),
  spread_expression: (reader, node) => reader.read(node.first),
};
