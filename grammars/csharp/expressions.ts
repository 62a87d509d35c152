import { builtin, member, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { callImplicitly, valueIn } from './arguments';
import { commonType, elementOf } from './creations';
import { readPattern } from './patterns';
import { nameOf, type Handler, type Handlers, type Reader } from './reader';
import { tupleOf } from './types';

const inner: Handler = (reader, node, expected) => reader.operand(node, node.first, expected);
const giving =
  (name: string): Handler =>
  (reader, { first }) => {
    reader.type(first);
    return builtin(name);
  };

/** A branch that throws, or that takes its type from the others, says nothing of the result. */
const isTyped = (node: SyntaxNode | undefined): boolean =>
  node?.type !== 'throw_expression' &&
  node?.type !== 'implicit_object_creation_expression' &&
  node?.type !== 'collection_expression' &&
  node?.text !== 'default';

function readSwitch(reader: Reader, node: SyntaxNode, expected?: Draft): Draft {
  const subject = reader.operand(
    node,
    node.children.find(({ type }) => type !== 'switch_expression_arm'),
  );
  const arms = node.children.filter(({ type }) => type === 'switch_expression_arm');
  const results = arms.flatMap((arm) =>
    reader.facts.inBlock(() => {
      const [pattern, ...rest] = arm.children;
      readPattern(reader, pattern, subject);
      reader.read(arm.childOfType('when_clause'));
      const result = rest.find(({ type }) => type !== 'when_clause');
      const value = reader.operand(arm, result, expected);
      return isTyped(result) ? [value] : [];
    }),
  );
  return commonType(results.slice(0, 12));
}

/** The clauses of a query stand for calls of `Select` and its kin. Each range variable is an item of its source. */
function readQuery(reader: Reader, node: SyntaxNode): Draft {
  let item = UNKNOWN;
  let source = UNKNOWN;
  const call = (name: string, at: SyntaxNode): void =>
    void callImplicitly(reader, reader.extended(source, name), [UNKNOWN], at);
  for (const clause of node.children) {
    const type = reader.optionalType(clause.child('type'));
    const [first, second, ...rest] = clause.children.filter(({ field }) => field !== 'type');
    if (clause.type === 'from_clause' || clause.type === 'join_clause') {
      const from = reader.operand(clause, second);
      if (source === UNKNOWN) source = from;
      item = type ?? elementOf(from);
      reader.declareLocal(first, item);
      const into = clause.childOfType('join_into_clause');
      reader.readAll(rest.filter((it) => it !== into));
      reader.declareLocal(into?.first, builtin('IEnumerable', [item]));
    } else if (clause.type === 'let_clause') {
      reader.declareLocal(first, reader.read(second));
    } else if (clause.type === 'select_clause') {
      item = reader.read(first);
      call('Select', clause);
    } else if (clause.type === 'group_clause') {
      item = builtin('IGrouping', [reader.read(second), reader.read(first)]);
    } else if (clause.type === 'identifier') {
      reader.facts.scope.bindings.clear();
      reader.declareLocal(clause, item);
    } else {
      reader.readAll(clause.children);
      if (clause.type === 'where_clause') call('Where', clause);
    }
  }
  return builtin('IEnumerable', [item]);
}

export const expressionHandlers: Handlers = {
  parenthesized_expression: inner,
  checked_expression: inner,
  ref_expression: inner,
  typeof_expression: giving('Type'),
  sizeof_expression: giving('Int32'),
  default_expression: (reader, node) => reader.type(node.first),
  range_expression(reader, node) {
    reader.readAll(node.children);
    return builtin('Range');
  },
  await_expression(reader, node) {
    const awaited = reader.operand(node, node.first);
    callImplicitly(reader, member(awaited, 'GetAwaiter'), [], node);
    return { op: 'await', of: awaited };
  },
  conditional_expression(reader, node, expected) {
    reader.read(node.child('condition'));
    const branches = [node.child('consequence'), node.child('alternative')];
    const values = branches.map((it) => reader.operand(node, it, expected));
    return commonType(values.filter((_, at) => isTyped(branches[at])));
  },
  switch_expression: readSwitch,
  tuple_expression(reader, { children }, expected) {
    const values = children.map((it, at) =>
      reader.operand(it, valueIn(it), expected && { op: 'index', of: expected, at }),
    );
    const nameIn = (it: SyntaxNode): SyntaxNode | undefined =>
      it.child('name') ?? (it.first?.type === 'identifier' ? it.first : it.first?.child('name'));
    return tupleOf(
      values,
      children.map((it) => nameOf(nameIn(it))),
    );
  },
  query_expression: (reader, node) => reader.facts.inBlock(() => readQuery(reader, node)),
};
