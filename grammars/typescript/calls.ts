import { builtin, member, UNKNOWN, type Argument, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { ANY_COUNT, UseKind } from '../../server/src/model/facts';
import { Timing } from '../../server/src/model/loads';
import type { Named } from '../common/named';
import { noteCall } from './crossings';
import { noteJsxForm } from './crossings/forms';
import { loadedModule, named, readReceiver } from './names';
import { isPath, loadedSpecifier, stringPrefix, stringValue, unwrapped } from './nodes';
import { pathPrefix } from './paths';
import type { Handlers, Reader } from './reader';
import { readTestCallback, testTitleOf } from './tests';

/** Calls that narrow their arguments wherever they stand, going by their names. */
const ASSERTION = /^(?:assert|ensure|invariant|must|is[A-Z]|has[A-Z])/;
/** Calls whose first argument is the path of a file to run. */
const RUNS_FILE = new Set([
  'URL',
  'Worker',
  'SharedWorker',
  'fork',
  'require.resolve',
  'import.meta.resolve',
]);

function readModuleLoad(reader: Reader, node: SyntaxNode): Draft | undefined {
  const { facts } = reader;
  const imported = loadedSpecifier(node, 'import');
  const argument = imported ?? loadedSpecifier(node, 'require');
  if (!argument) return undefined;
  const specifier = stringValue(argument);
  if (specifier === undefined) {
    reader.read(argument);
    facts.reflections.push({
      among: 'modules',
      prefix: pathPrefix(reader, argument),
      line: facts.lines.lineAt(node.start),
    });
    const any = facts.import('', 'computed');
    return imported ? builtin('Promise', [any]) : any;
  }
  const loaded =
    loadedModule(reader, node) ?? facts.loads.add(facts.import(specifier), node, { timing: Timing.Later });
  const module = facts.use(UseKind.Read, loaded, argument, '');
  return imported ? builtin('Promise', [module]) : module;
}

function noteIndirectLoads(reader: Reader, callee: SyntaxNode, argument: SyntaxNode | undefined): void {
  const { facts } = reader;
  if (!argument || callee.end - callee.start > 20) return;
  const path = stringValue(argument);
  if (path?.startsWith('.') && RUNS_FILE.has(callee.text)) {
    const module = facts.loads.add(facts.import(path, 'url'), argument, { timing: Timing.Later });
    facts.use(UseKind.Read, module, argument, '');
  } else if (callee.text === 'eval') {
    facts.reflections.push({ among: 'file', line: facts.lines.lineAt(callee.start) });
  } else if (callee.text === 'import.meta.glob' || callee.text === 'require.context') {
    const [prefix = ''] = pathPrefix(
      reader,
      argument.type === 'array' ? (argument.first ?? argument) : argument,
    ).split(/[*{]/);
    facts.reflections.push({ among: 'modules', prefix, line: facts.lines.lineAt(callee.start) });
  }
}

function readCallee(reader: Reader, node: SyntaxNode): Named {
  const { facts } = reader;
  const found = named(reader, node);
  if (found) return found;
  if (node.type === 'super') return { term: facts.name('super'), at: node, name: 'super' };
  if (node.type !== 'subscript_expression') {
    return { term: loadedModule(reader, node) ?? reader.read(node), at: node, name: '' };
  }
  const [of, index] = [reader.read(node.child('object')), node.child('index')];
  reader.read(index);
  const at = index?.type === 'number' ? Number(index.text) : undefined;
  const key = (index?.type === 'identifier' ? reader.locals.expressionOf(index.text) : undefined) ?? index;
  if (at === undefined && !index?.text.startsWith('Symbol.'))
    facts.useComputed(of, stringPrefix(key), index ?? node);
  return { term: { op: 'index', of, at }, at: index ?? node, name: '' };
}

function readArguments(
  reader: Reader,
  node: SyntaxNode,
  list: readonly SyntaxNode[],
  call: Draft,
): Argument[] {
  const title = testTitleOf(reader, node);
  const passed: Argument[] = [];
  let positionsKnown = true;
  for (const [position, argument] of list.entries()) {
    if (title && readTestCallback(reader, argument, title, node)) continue;
    const value = reader.read(
      argument,
      positionsKnown ? { op: 'expected', of: call, at: position } : undefined,
    );
    if (positionsKnown) passed.push({ value, position });
    if (argument.type === 'spread_element') positionsKnown = false;
  }
  return passed;
}

/** After a call that may be a type guard, its arguments and its receiver may have narrower types. */
export function narrowByCall({ facts }: Reader, node: SyntaxNode, call: Draft): void {
  if (call.op !== 'call') return;
  for (const subject of [
    node.child('function')?.child('object'),
    ...(node.child('arguments')?.children ?? []),
  ]) {
    if (isPath(subject)) facts.narrow(subject.text.replaceAll('?', ''), { guard: call.of });
  }
}

function readCall(reader: Reader, node: SyntaxNode, calleeNode: SyntaxNode): Draft {
  const creates = node.type === 'new_expression';
  const callee = readCallee(reader, unwrapped(calleeNode));
  const written = node.child('arguments');
  const list = written?.type === 'arguments' ? written.children : [];
  const open = written?.type === 'template_string' || list.some(({ type }) => type === 'spread_element');
  const count = open ? ANY_COUNT : list.length;
  const call: Draft = {
    op: creates ? 'new' : 'call',
    of: callee.term,
    at: count,
    args: reader.typeArguments(node),
  };
  const passed: Argument[] = [];
  if (callee.term.op !== 'declared') {
    reader.facts.use(
      creates ? UseKind.New : UseKind.Call,
      callee.term,
      callee.at,
      callee.name,
      count,
      passed,
    );
  }
  if (written?.type === 'template_string') reader.read(written);
  for (const argument of readArguments(reader, node, list, call)) passed.push(argument);
  noteIndirectLoads(reader, calleeNode, list[0]);
  noteCall(reader, {
    node,
    name: callee.name,
    callee: callee.term,
    object: calleeNode.child('object'),
    receiver: callee.term.op === 'member' ? callee.term.of : undefined,
    args: list,
    values: passed.map(({ value }) => value),
    result: call,
  });
  if (ASSERTION.test(callee.name)) narrowByCall(reader, node, call);
  return call;
}

/** The grammar reads `await f<T>(x)`, `!f<T>(x)` and `a + f<T>(x)` as calls of the operator's expression. */
function readMisparsedCall(reader: Reader, node: SyntaxNode, callee: SyntaxNode): Draft {
  const operand = callee.children.at(-1);
  const misparsed = ['await_expression', 'unary_expression', 'binary_expression'].includes(callee.type);
  if (!operand || !misparsed) return readCall(reader, node, callee);
  reader.readAll(callee.children.slice(0, -1));
  const result = readMisparsedCall(reader, node, operand);
  return callee.type === 'await_expression' ? { op: 'await', of: result } : UNKNOWN;
}

function readTag(reader: Reader, node: SyntaxNode): undefined {
  const { facts } = reader;
  const tag = node.child('name');
  const intrinsic = tag?.type !== 'member_expression' && !/^[A-Z_$]/.test(tag?.text ?? '');
  const found = tag && !intrinsic ? named(reader, tag) : undefined;
  if (found) facts.use(UseKind.Call, found.term, found.at, found.name);
  if (tag?.text === 'form' || tag?.text === 'Form') noteJsxForm(reader, node);
  const props: Draft | undefined = found && { op: 'parameter', of: found.term, at: 0 };
  for (const attribute of node.children) {
    const [name, value] = attribute.children;
    if (attribute.type === 'jsx_attribute' && name) {
      const given = reader.read(
        value?.type === 'jsx_expression' ? value.first : value,
        props && member(props, name.text),
      );
      if (found) facts.store(member(UNKNOWN, name.text), given);
    } else if (attribute !== tag) {
      reader.read(attribute);
    }
  }
}

export const callHandlers: Handlers = {
  call_expression(reader, node) {
    const callee = node.child('function');
    return readModuleLoad(reader, node) ?? (callee && readMisparsedCall(reader, node, callee));
  },
  new_expression(reader, node) {
    const callee = node.child('constructor');
    return callee && readCall(reader, node, callee);
  },
  jsx_opening_element: readTag,
  jsx_self_closing_element: readTag,
  jsx_closing_element: () => undefined,
  instantiation_expression(reader, node) {
    reader.typeArguments(node);
    return readReceiver(reader, node.first);
  },
};
