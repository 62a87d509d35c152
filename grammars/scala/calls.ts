/** Calls, operators and assignments. */
import { builtin, NOTHING, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import { call, callValue, given, operate, readTest } from '../common/sought/calls';
import { nameOf } from '../common/sought/reader';
import { CONSTRUCTOR } from '../jvm/packages';
import { passedIn } from './arguments';
import { readExpression } from './lambdas';
import { namingOf, readName, receiverOf } from './names';
import type { Handlers, Reader } from './reader';
import { asInstance, grouped, isAssignmentOperator, OPERATION } from './syntax';
import { titleOfCall, titleOfOperation } from './tests';
import { readTypeArguments, TUPLE } from './types';

const NEVER_RETURNS = /^(?:sys\.(?:error|exit)|fail)$/;

function readCall(reader: Reader, node: SyntaxNode): Draft {
  const [written, list] = [node.child('function'), node.child('arguments')];
  if (!written) return UNKNOWN;
  const title = reader.home.holdsTests ? titleOfCall(node) : undefined;
  if (title) return readTest(reader, title, node, () => reader.readAll(node.children));
  // Context, and a constructor's later lists, choose nothing.
  if (list?.has('using') === true || written.type === 'instance_expression') {
    const value = reader.read(written);
    for (const it of passedIn(reader, list)) it.read(UNKNOWN);
    return value;
  }
  const callee = (written.type === 'generic_function' && written.first) || written;
  const self = reader.templates.at(-1)?.declaration;
  if (callee.text === 'this' && self && reader.home.returning?.kind === 'constructor') {
    const term: Draft = {
      op: 'member',
      of: { op: 'self', of: { op: 'declared', at: self.index } },
      name: CONSTRUCTOR,
    };
    return call(reader, { term, at: callee, name: 'this', kind: UseKind.New }, passedIn(reader, list));
  }
  const naming = callee.text === 'this' ? undefined : namingOf(reader, callee, true);
  if (!naming) return callValue(reader, reader.read(written), list ?? node, passedIn(reader, list));
  const receiver =
    callee.type === 'field_expression'
      ? callee.first?.type === 'identifier'
        ? callee.first.text
        : ''
      : undefined;
  const result = call(
    reader,
    { ...naming, receiver, typeArguments: readTypeArguments(reader, written) },
    passedIn(reader, list),
  );
  return callee.end - callee.start < 10 && NEVER_RETURNS.test(callee.text) ? NOTHING : result;
}

function readApplied(reader: Reader, node: SyntaxNode): Draft {
  const [callee, types] = [node.first, readTypeArguments(reader, node)];
  const [type = UNKNOWN] = types;
  const name = (callee?.child('field') ?? callee)?.text;
  if (name === 'asInstanceOf') return { op: 'cast', of: reader.read(callee?.first), args: [type] };
  if (name === 'super' || name === 'implicitly' || name === 'summon') return type;
  if (name === 'classOf') return builtin('Class', [type]);
  const value = (callee && readName(reader, callee, UseKind.Read, types)) ?? reader.read(callee);
  // `Show[A]` calls the object's `apply`, which takes only context.
  if (!/^\p{Lu}/u.test(name ?? '')) return value;
  return reader.use(
    { term: reader.selected(value, 'apply'), at: node.child('type_arguments') ?? node, name: '' },
    UseKind.Implicit,
    types,
  );
}

function readOperation(reader: Reader, node: SyntaxNode): Draft {
  const [left, at, right] = node.children;
  if (!left || !at || !right) return UNKNOWN;
  const title = reader.home.holdsTests ? titleOfOperation(node) : undefined;
  if (title) return readTest(reader, title, node, () => reader.readAll([left, right]));
  const name = nameOf(at);
  if (name.endsWith(':')) {
    const item = reader.read(left);
    return call(reader, { term: reader.selected(receiverOf(reader, right), name), at, name }, [given(item)]);
  }
  if (name === 'with') return reader.read(asInstance(node, reader.facts.tree.text));
  const value = receiverOf(reader, left);
  if (name === '==' || name === '!=') return (reader.read(right), builtin('boolean'));
  if (name === '+' && value.op === 'builtin' && value.name === 'String')
    return reader.joined(value, reader.read(right), node) ?? value;
  const result = call(reader, { term: reader.selected(value, name), at, name }, passedIn(reader, right));
  const [argument = UNKNOWN] = result.op === 'call' && result.of.op === 'chosen' ? result.of.args : [];
  // `a += b` is `a = a + b` if `a` can be assigned.
  const local = left.type === 'identifier' ? reader.local(left.text) : undefined;
  const isValue = local !== undefined && !(local.traits & Trait.Reassigned);
  if (isAssignmentOperator(name) && !isValue) {
    operate(reader, value, name.slice(0, -1), at, [given(argument)]);
    if (value.op === 'member' && value.args?.[0])
      reader.use({ term: value.args[0], at: left.child('field') ?? left, name: value.name }, UseKind.Write);
  }
  return name === '->' && right.type !== 'tuple_expression' ? builtin(TUPLE, [value, argument]) : result;
}

function readAssignment(reader: Reader, { children: [left, right] }: SyntaxNode): Draft {
  const naming = left && namingOf(reader, left, false);
  if (naming) {
    reader.use(naming, UseKind.Write);
    const value = readExpression(reader, right, reader.valueGiven(naming.term));
    const local = reader.facts.declarationOf(naming.term);
    if (local?.values && !local.place) local.values.push(value);
    else reader.facts.store(naming.term, value);
  } else if (left?.type === 'call_expression') {
    const [owner, list] = [reader.read(left.first), left.child('arguments')];
    operate(reader, owner, 'update', list ?? left, [
      ...passedIn(reader, list),
      { read: (it) => readExpression(reader, right, it) },
    ]);
  } else {
    reader.read(left);
    readExpression(reader, right);
  }
  return builtin('void');
}

export const callHandlers: Handlers = {
  call_expression: readCall,
  generic_function: readApplied,
  assignment_expression: readAssignment,
  [OPERATION]: readOperation,
  infix_expression(reader, node) {
    const operation = grouped(node, reader.facts.tree.text);
    if (operation !== node) return reader.read(operation);
    reader.readAll(node.children);
    return undefined;
  },
  prefix_expression(reader, node) {
    const [value, operator = ''] = [reader.read(node.first), node.tokens?.[0]];
    if (value.op === 'builtin') return value;
    return reader.use(
      { term: reader.selected(value, `unary_${operator}`), at: node, name: '' },
      UseKind.Implicit,
    );
  },
};
