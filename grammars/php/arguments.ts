/** What a call does with its arguments. */
import { instance, perhaps, UNKNOWN, type Argument, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { ANY_COUNT, UseKind } from '../../server/src/model/facts';
import { useImplicitly } from '../common/implicit';
import { readCallback, readComputedClass, type Spelled } from './callables';
import { classInLiteral } from './members';
import type { Reader } from './reader';
import {
  CALLBACK_POSITIONS,
  INVOKING_FUNCTION,
  MAKES_INSTANCE,
  PROTOCOL_FUNCTIONS,
  REBINDS_CLOSURE,
} from './standard';
import { argumentsOf, isClosure, isComputedString, stringValue } from './strings';
import { originOf } from './variables';

/** Functions and classes that list the methods of their first argument, or pick one. */
const REFLECTS = /^(?:get_class_methods|reflection(?:class|object|method))$/;
/** Those that load the class which their first argument names. */
const LOADS_CLASS = /^(?:app|resolve|class_exists|is_subclass_of|reflectionclass)$/;

function readArgument(
  reader: Reader,
  node: SyntaxNode,
  position: number,
  callee: string,
  isFree: boolean,
): Draft {
  if (isFree && CALLBACK_POSITIONS.get(callee) === position)
    return readCallback(reader, node, INVOKING_FUNCTION.test(callee));
  const namesClass = position === 0 && LOADS_CLASS.test(callee) && !classInLiteral(node);
  if (namesClass && (callee === 'reflectionclass' || isComputedString(originOf(reader, node))))
    return readComputedClass(reader, node);
  if (isClosure(node) && REBINDS_CLOSURE.test(callee))
    return reader.withSelf(perhaps(reader.self ?? UNKNOWN), () => reader.read(node));
  return reader.read(node);
}

/** `get` and `make` are also the names of much else, which may do anything with a class. */
function makesInstances(call: SyntaxNode): boolean {
  const owner = call.child('object') ?? call.child('scope');
  return !owner || /^\$this$|(?:app|container|mockery)(?:\(\))?$/i.test(owner.text);
}

/** Records the call of `callee` with the arguments of `node`, and gives its result. `f(...)` only names `f`. */
export function readCall(
  reader: Reader,
  node: SyntaxNode,
  callee: Spelled,
  kind: UseKind = UseKind.Call,
): Draft {
  const { facts } = reader;
  const { term, at, name } = callee;
  const list = (node.child('arguments') ?? node.childOfType('arguments'))?.children ?? [];
  if (list[0]?.type === 'variadic_placeholder') return facts.use(UseKind.Read, term, at, name);
  const count = list.some(({ first }) => first?.type === 'variadic_unpacking') ? ANY_COUNT : list.length;
  const passed: Argument[] = [];
  facts.use(kind, term, at, name, count, passed);
  const folded = name.toLowerCase();
  const isFree = node.type === 'function_call_expression' || folded === 'fromcallable';
  let made: Draft | undefined;
  for (const [position, argument] of list.entries()) {
    const [written, keyword] = [argument.children.at(-1), argument.child('name')];
    if (!written) continue;
    const makesIt =
      position === 0 &&
      MAKES_INSTANCE.test(folded) &&
      makesInstances(node) &&
      classInLiteral(written) !== undefined;
    if (makesIt) reader.understood.add(written);
    const value = readArgument(reader, written, position, folded, isFree);
    if (makesIt) made = value;
    if (!reader.understood.has(written))
      passed.push({ value, position, keyword: keyword && `$${keyword.text}` });
  }
  if (made) return perhaps(instance(made));
  const result: Draft = { op: kind === UseKind.Call ? 'call' : 'new', of: term, at: count };
  const subject = passed[0]?.value;
  return (subject && readWellKnown(reader, node, folded, subject)) ?? result;
}

/** What some functions are known to do with their first argument. Gives their result, where that follows. */
function readWellKnown(reader: Reader, node: SyntaxNode, callee: string, subject: Draft): Draft | undefined {
  const { facts } = reader;
  if (REFLECTS.test(callee)) {
    if (stringValue(argumentsOf(node)[1]) === undefined) facts.useComputed(subject, '', node);
  } else if (node.type === 'function_call_expression') {
    const method = PROTOCOL_FUNCTIONS.get(callee);
    if (method) useImplicitly(facts, subject, method, argumentsOf(node)[0]?.start ?? node.start);
    if (callee === 'get_class') return { op: 'classOf', of: subject };
    if (callee === 'eval') facts.reflections.push({ among: 'file', line: facts.lines.lineAt(node.start) });
  }
  return undefined;
}
