/** Assignments, and the other ways in which a name becomes a local. */
import {
  declared,
  either,
  instance,
  member,
  perhaps,
  UNKNOWN,
  type Draft,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import { constantKey } from '../../server/src/model/open-types';
import { useImplicitly } from '../common/implicit';
import { readConstant } from './constants';
import { readReceiver } from './dispatch';
import { isConstant, literalOf, partsOf } from './nodes';
import type { Handlers, Reader } from './reader';
import { declareConstant, makerOf, readMadeType } from './types';

export function assignLocal(reader: Reader, name: string, value: Draft, written?: SyntaxNode): void {
  const { facts } = reader;
  let local = reader.local(name);
  if (!local) facts.bind(name, (local = facts.declare(name, 'variable')));
  if (local.values?.length) local.traits |= Trait.Reassigned;
  (local.values ??= []).push(value);
  reader.locals.note(local, written);
}

/** `update` gives the new value from the old one, as for `+=`. */
function assignMember(reader: Reader, target: SyntaxNode, value: Draft, update?: (old: Draft) => void): void {
  const { facts } = reader;
  const receiver = readReceiver(reader, target.first);
  if (target.type === 'element_reference') {
    readKeys(reader, target);
    const offset = target.first?.end ?? target.start;
    if (update) useImplicitly(facts, receiver, '[]', offset);
    useImplicitly(facts, receiver, '[]=', offset);
    facts.store(receiver, value);
    return;
  }
  const name = target.child('method');
  if (!name) return;
  if (update)
    update({
      op: 'call',
      of: facts.use(UseKind.Call, member(receiver, name.text), name, name.text, 0),
      at: 0,
    });
  facts.use(UseKind.Call, member(receiver, `${name.text}=`), name, `${name.text}=`, 1, [
    { value, position: 0 },
  ]);
}

/** A symbol in brackets is a key, and names no method. */
export function readKeys(reader: Reader, { children }: SyntaxNode): void {
  reader.readAll(children.slice(1).filter(({ type }) => type !== 'simple_symbol'));
}

function assign(reader: Reader, target: SyntaxNode, value: Draft, written?: SyntaxNode): void {
  if (target.type === 'identifier') assignLocal(reader, target.text, value, written);
  else if (target.type.endsWith('_variable')) reader.variable(target.text).values?.push(value);
  else if (target.type === 'call' || target.type === 'element_reference') assignMember(reader, target, value);
  else if (isConstant(target)) assignConstant(reader, target, target, () => value);
  else for (const inner of target.children) assign(reader, inner, UNKNOWN);
}

function assignConstant(reader: Reader, target: SyntaxNode, whole: SyntaxNode, read: () => Draft): undefined {
  const { facts } = reader;
  const [constant, path] = declareConstant(reader, target, 'variable', whole);
  const known = facts.declarationOf(facts.module.members?.get(constantKey(path)));
  if (known?.kind !== 'class' && known?.kind !== 'namespace')
    facts.addAlternative(facts.module, constantKey(path), declared(constant));
  constant.values = [facts.within(constant, undefined, read)];
}

function readAssignment(reader: Reader, node: SyntaxNode): Draft | undefined {
  const [target, written] = [node.child('left'), node.child('right')];
  if (!target) return undefined;
  if (isConstant(target) && written) {
    if (makerOf(written)) readMadeType(reader, target, written, node);
    else assignConstant(reader, target, node, () => reader.read(written));
    return undefined;
  }
  // The name is a local in its own value already.
  if (target.type === 'identifier' && !reader.local(target.text))
    reader.facts.bind(target.text, reader.facts.declare(target.text, 'variable'));
  const value = reader.read(written);
  const [operator = '='] = node.tokens ?? [];
  const isPlain = operator === '=' || operator === '||=' || operator === '&&=';
  const update = (old: Draft): void => {
    if (!isPlain) useImplicitly(reader.facts, old, operator.slice(0, -1), target.end);
  };
  if (operator === '=') assign(reader, target, value, written);
  else if (target.type === 'call' || target.type === 'element_reference')
    assignMember(reader, target, value, update);
  else {
    assign(reader, target, isPlain ? value : UNKNOWN);
    const old = reader.read(target);
    update(old);
    return old;
  }
  return operator === '=' ? value : perhaps(value);
}

function readRescue(reader: Reader, node: SyntaxNode): Draft {
  const classes = partsOf(node.child('exceptions')).map((it) =>
    isConstant(it) ? instance(readConstant(reader, it)) : perhaps(reader.read(it)),
  );
  const variable = node.child('variable')?.first;
  if (variable) assign(reader, variable, either(classes));
  return reader.read(node.child('body'));
}

/** In a pattern, a bare name binds. */
function readPattern(reader: Reader, node: SyntaxNode | undefined): void {
  if (!node) return;
  const key = node.type === 'keyword_pattern' && !node.child('value') ? literalOf(node.first) : undefined;
  if (node.type === 'identifier' || key) assignLocal(reader, (key ?? node).text, UNKNOWN);
  else if (/(?<!reference_)pattern$|_parameter$/.test(node.type))
    for (const it of node.children) readPattern(reader, it);
  else reader.read(node);
}

function readMatch(reader: Reader, node: SyntaxNode): Draft {
  const values = node.children.map((it) =>
    it.field === 'pattern' ? (readPattern(reader, it), UNKNOWN) : reader.read(it),
  );
  return (node.child('body') && values.at(-1)) ?? UNKNOWN;
}

const readVariable = (reader: Reader, node: SyntaxNode): Draft => declared(reader.variable(node.text));

export const variableHandlers: Handlers = {
  assignment: readAssignment,
  operator_assignment: readAssignment,
  instance_variable: readVariable,
  class_variable: readVariable,
  global_variable: readVariable,
  rescue: readRescue,
  in_clause: readMatch,
  match_pattern: readMatch,
  test_pattern: readMatch,
  for(reader, node) {
    const [target, source] = [node.child('pattern'), reader.read(node.child('value')?.first)];
    useImplicitly(reader.facts, source, 'each', node.start);
    if (target) assign(reader, target, perhaps({ op: 'element', of: source }));
    reader.read(node.child('body'));
    return undefined;
  },
};
