/** Literals, operators, and the methods that PHP runs for them. */
import { builtin, either, instance, NOTHING, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { useImplicitly } from '../common/implicit';
import { namedByString, noteBuiltClassName, readPair } from './callables';
import type { Handler, Handlers, Reader } from './reader';
import { isConcatenation, isQuoted, stringValue, textOf } from './strings';
import { isName, listOf, mentionClass } from './types';

const MAX_NAME_LENGTH = 200;
/** More kinds of element than this tell nothing. */
const MAX_ELEMENTS = 24;
const STRING = 'string';

function readAsText(reader: Reader, node: SyntaxNode): void {
  const value = reader.read(node);
  if (node.type !== 'name') useImplicitly(reader.facts, value, '__tostring', node.start);
}

function readInterpolated(reader: Reader, { children }: SyntaxNode): undefined {
  for (const part of children) if (part.children.length > 0) readAsText(reader, part);
}

function readString(reader: Reader, node: SyntaxNode, isOperand = false): Draft {
  const { facts } = reader;
  const text = node.end - node.start < MAX_NAME_LENGTH ? stringValue(node) : undefined;
  if (!isOperand) facts.crossings.sql(text ?? textOf(node), node);
  if (text === undefined) {
    readInterpolated(reader, node);
    if (node.first?.text.includes('\\') || node.children[1]?.type === 'escape_sequence')
      noteBuiltClassName(reader, node);
    return builtin(STRING);
  }
  facts.noteString(text, node);
  const named = /\w\\[A-Z]|::/.test(text) ? namedByString(reader, node, 'class') : undefined;
  if (!named) return builtin(STRING);
  if (named.term.op !== 'member')
    facts.reflections.push({ among: 'handed', of: named.term, line: facts.lines.lineAt(node.start) });
  return facts.use(UseKind.Read, named.term, named.at, named.name);
}

function readArray(reader: Reader, node: SyntaxNode): Draft {
  const callable = readPair(reader, node, false);
  if (callable === null) return UNKNOWN;
  if (callable) return reader.facts.use(UseKind.Read, callable.term, callable.at, callable.name);
  const values = node.children.flatMap(({ children }) => children.map((it) => reader.read(it)).at(-1) ?? []);
  const objects = values.filter((it) => it.op !== 'builtin' || it.args !== undefined);
  const kept = objects.length > MAX_ELEMENTS ? objects.filter(({ op }) => op === 'member') : objects;
  return listOf(either(kept));
}

function readConcatenation(reader: Reader, node: SyntaxNode): Draft {
  // A long chain leans left.
  const operands: SyntaxNode[] = [];
  let head: SyntaxNode | undefined = node;
  for (; head && isConcatenation(head); head = head.first) operands.push(...head.children.slice(1));
  if (head && /^__NAMESPACE__$|^['"].*\\/.test(head.text.slice(0, MAX_NAME_LENGTH)))
    noteBuiltClassName(reader, node);
  const all = [...(head ? [head] : []), ...operands.reverse()];
  if (head && isQuoted(head)) reader.facts.crossings.sql(all.flatMap(textOf), node);
  for (const operand of all) {
    if (isQuoted(operand)) readString(reader, operand, true);
    else readAsText(reader, operand);
  }
  return builtin(STRING);
}

function readBinary(reader: Reader, node: SyntaxNode): Draft | undefined {
  if (isConcatenation(node)) return readConcatenation(reader, node);
  const [left, right] = [node.child('left'), node.child('right')];
  const value = reader.read(left);
  if (!node.has('instanceof') || !left || !right) {
    const other = reader.read(right);
    return node.has('??') ? either([value, other]) : undefined;
  }
  const tested = isName(right) ? mentionClass(reader, right, false) : reader.read(right);
  // The grammar binds `!` and `=` tighter than `instanceof` in places.
  const subject = /\$\w+(?:\??->\w+)*/.exec(left.text.slice(0, MAX_NAME_LENGTH))?.[0];
  if (subject) reader.facts.narrow(subject.replaceAll('?', ''), { type: instance(tested) });
  return undefined;
}

const inner: Handler = (reader, { first }) => reader.read(first);
const scalar =
  (name: string): Handler =>
  () =>
    builtin(name);

export const expressionHandlers: Handlers = {
  string: (reader, node) => readString(reader, node),
  encapsed_string: (reader, node) => readString(reader, node),
  heredoc_body(reader, node) {
    reader.facts.crossings.sql(node.text, node);
    readInterpolated(reader, node);
    return undefined;
  },
  nowdoc_body({ facts }, node) {
    facts.crossings.sql(node.text, node);
    return undefined;
  },
  integer: scalar('int'),
  float: scalar('float'),
  boolean: () => NOTHING,
  null: () => NOTHING,
  array_creation_expression: readArray,
  binary_expression: readBinary,
  parenthesized_expression: inner,
  error_suppression_expression: inner,
  variadic_unpacking: (reader, { first }) => ({ op: 'element', of: reader.read(first) }),
  throw_expression(reader, { first }) {
    reader.read(first);
    return NOTHING;
  },
  conditional_expression(reader, node) {
    const [condition, body] = [reader.read(node.child('condition')), node.child('body')];
    return either([body ? reader.read(body) : condition, reader.read(node.child('alternative'))]);
  },
  match_expression(reader, node) {
    reader.read(node.child('condition'));
    const arms = node.child('body')?.children ?? [];
    return either(arms.map(({ children }) => children.map((it) => reader.read(it)).at(-1) ?? UNKNOWN));
  },
  subscript_expression(reader, node) {
    const [of = UNKNOWN] = node.children.map((it) => reader.read(it));
    useImplicitly(reader.facts, of, 'offsetget', node.children[1]?.start ?? node.end - 1);
    return { op: 'index', of };
  },
  clone_expression(reader, node) {
    const value = reader.read(node.first);
    useImplicitly(reader.facts, value, '__clone', node.start);
    return value;
  },
  cast_expression(reader, node) {
    const value = node.child('value');
    if (value && node.child('type')?.text === STRING) readAsText(reader, value);
    else reader.read(value);
    return undefined;
  },
  echo_statement(reader, { children }) {
    for (const child of children) readAsText(reader, child);
    return undefined;
  },
};
