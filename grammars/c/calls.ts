import { builtin, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { ANY_COUNT, Trait } from '../../server/src/model/facts';
import { readArguments, useCall } from './constructions';
import { findsByName, runsTest } from './conventions';
import { bareOf, named, stepsOf, type Path } from './names';
import { notePasting } from './pasting';
import type { Handlers, Reader } from './reader';
import { withAccess } from './terms';
import { TYPE_WORDS } from './text/keywords';
import { primitiveType } from './types';

const CAST = /^(?:static|dynamic|const|reinterpret)_cast$/;
const POINTER_CAST = /^(?:static|dynamic|const)_pointer_cast$/;
const MAKERS = new Map([
  ['make_unique', 'unique_ptr'],
  ['make_shared', 'shared_ptr'],
  ['make_optional', 'optional'],
]);

/** `(f)(x)` and `(*f)(x)` call what `f(x)` does. */
function calleeIn(node: SyntaxNode): SyntaxNode {
  const inner = node.type === 'parenthesized_expression' ? node.first : undefined;
  if (!inner) return node;
  return calleeIn((inner.type === 'pointer_expression' ? inner.child('argument') : inner) ?? inner);
}

/** `make_unique<T>(…)` runs a constructor of `T`, and that call stands at `T`. */
function readMaker(reader: Reader, callee: SyntaxNode, type: Draft, values: Draft[] | undefined): void {
  const written = stepsOf(callee).at(-1)?.child('arguments')?.first;
  const last = written?.children.length === 1 && written.first ? stepsOf(written.first).at(-1) : undefined;
  if (!last || type.op === 'builtin') return;
  const at = bareOf(last);
  useCall(reader, { term: { op: 'classOf', of: type }, at, name: at.text }, values);
}

/** The result of a function of the standard library that only passes on its argument, or its template's. */
function libraryResult(
  reader: Reader,
  callee: SyntaxNode,
  path: Path,
  values: Draft[] | undefined,
): Draft | undefined {
  const [type, value = UNKNOWN] = [path.args?.[0], values?.[0]];
  const pointer = MAKERS.get(path.name);
  if (type && pointer) {
    readMaker(reader, callee, type, values);
    return builtin(pointer, [type]);
  }
  if (type && POINTER_CAST.test(path.name)) return builtin('shared_ptr', [type]);
  if (!path.inStd) return undefined;
  if (values?.length === 1 && /^(?:move|forward)$/.test(path.name)) return value;
  if (path.name === 'bind' || path.name === 'mem_fn') return { op: 'cast', of: value, args: [UNKNOWN] };
  if (path.name === 'make_pair' || path.name === 'make_tuple') return builtin('pair', values);
  if (path.name === 'invoke') useCall(reader, { ...path, term: value }, undefined);
  return path.name === 'to_string' ? builtin('string') : undefined;
}

/** `RUN_TEST(f)` makes `f` a test. */
function noteTest({ facts }: Reader, name: string): void {
  const meanings = facts.module.members?.get(name);
  for (const meaning of meanings?.op === 'either' ? meanings.args : [meanings]) {
    const declaration = facts.declarationOf(meaning);
    if (declaration?.kind === 'function') declaration.traits |= Trait.TestCase;
  }
}

function readCall(reader: Reader, node: SyntaxNode): Draft {
  const [written, list] = [node.child('function'), node.child('arguments')];
  if (!written || !list) return UNKNOWN;
  if (written.type === 'primitive_type' || TYPE_WORDS.has(written.text)) {
    reader.read(list);
    return primitiveType(written.text);
  }
  const callee = calleeIn(written);
  const path = named(reader, callee);
  const term = path?.term ?? reader.read(callee);
  const values = readArguments(reader, list);
  if (path?.args?.[0] && CAST.test(path.name)) {
    const isValue = path.args[0].op === 'instance' && !/\bconst\b/.test(callee.text);
    return {
      op: 'cast',
      of: values?.[0] ?? UNKNOWN,
      args: [isValue ? withAccess(path.args[0], false) : path.args[0]],
    };
  }
  const called = useCall(reader, path ?? { term, at: list, name: '' }, values, !!path?.args);
  if (path && list.first) {
    if (runsTest(path.name)) noteTest(reader, list.first.text);
    notePasting(reader, path.name, list.children);
    const sought = findsByName(path.name) ? list.childOfType('string_literal') : undefined;
    if (sought) reader.facts.notePath(sought.text.slice(1, -1), sought);
  }
  const special = path && reader.hasClasses ? libraryResult(reader, callee, path, values) : undefined;
  return special ?? { op: 'call', of: called, at: values?.length ?? ANY_COUNT, args: path?.args };
}

export const callHandlers: Handlers = { call_expression: readCall };
