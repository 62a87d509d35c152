import {
  builtin,
  either,
  instance,
  member,
  perhaps,
  UNKNOWN,
  type Argument,
  type Draft,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { ANY_COUNT, UseKind } from '../../server/src/model/facts';
import { readType } from './annotations';
import { storeKeyword } from './bindings';
import { noteCall } from './crossings';
import { notePattern } from './crossings/urlconfs';
import { named, readReceiver } from './names';
import { isPath, lastName, stringPrefix, stringValue, unwrapped } from './nodes';
import { useBuiltin } from './protocols';
import type { Handlers, Reader } from './reader';

/** Reads a call of a built-in that the linker could not follow by itself. Undefined leaves it an ordinary call. */
type Intrinsic = (reader: Reader, args: readonly SyntaxNode[], node: SyntaxNode) => Draft | undefined;

const readGetattr: Intrinsic = (reader, [object, key, ...rest], node) => {
  const { facts } = reader;
  const of = readReceiver(reader, object);
  const name = stringValue(key);
  if (!name && object?.text === 'sys.modules[__name__]') readOwnNames(reader, [], node);
  reader.read(key);
  const fallbacks = rest.map((fallback) => reader.read(fallback));
  if (name && key)
    return either([facts.use(UseKind.Read, member(of, name), key.children[1] ?? key, name), ...fallbacks]);
  facts.useComputed(
    of,
    stringPrefix(key, (it) => stringPrefix(reader.locals.expressionOf(it))),
    key ?? node,
  );
  return either([UNKNOWN, ...fallbacks]);
};

const readTypeTest: Intrinsic = (reader, [subject, written], node) => {
  reader.read(subject);
  const options = written?.type === 'tuple' ? written.children : written ? [written] : [];
  const classes = options.map((option) => readReceiver(reader, option));
  const types = lastName(node) === 'isinstance' ? classes.map((option) => instance(option)) : [UNKNOWN];
  if (isPath(subject)) reader.facts.narrow(subject.text, { type: either(types) });
  return builtin('bool');
};

const readModuleLoad: Intrinsic = (reader, args, node) => {
  const { facts } = reader;
  const specifier = stringValue(args[0]);
  reader.readAll(args);
  if (specifier) {
    const module = facts.import(specifier);
    // A relative name counts from the package that the call is given, which may be any.
    if (!specifier.startsWith('.') || args[1]?.text.endsWith('__package__')) facts.loads.add(module, node);
    return perhaps(facts.use(UseKind.Read, module, args[0] ?? node, ''));
  }
  facts.reflections.push({
    among: 'modules',
    prefix: stringPrefix(args[0]),
    line: facts.lines.lineAt(node.start),
  });
  return UNKNOWN;
};

const readOwnNames: Intrinsic = ({ facts }, _, node) => {
  facts.reflections.push({ among: 'file', line: facts.lines.lineAt(node.start) });
  return undefined;
};

const readEvaluation: Intrinsic = ({ facts }, _, node) => {
  facts.reflections.push({ among: 'file', line: facts.lines.lineAt(node.start), evaluates: true });
  return undefined;
};

/** `vars(x)` and its like list an object's members; without an argument, the names of the scope. */
const readListing: Intrinsic = (reader, [object], node) => {
  const { facts } = reader;
  // A function's names are mostly listed to fill a text in.
  const picks =
    facts.scope.kind === 'module' || /^(?:\[|\.get\b)/.test(facts.tree.text.slice(node.end, node.end + 5));
  if (!object) return picks ? readOwnNames(reader, [], node) : undefined;
  if (object.text === 'sys.modules[__name__]') return readOwnNames(reader, [], node);
  if (object.type === 'identifier' && lastName(node) !== 'vars')
    facts.useComputed(reader.name(object.text), '', node);
  return undefined;
};

/** An outside function that reads the member which its argument `at` names. */
const readsMember =
  (at: number): Intrinsic =>
  ({ facts }, args) => {
    const [key, path] = [args[at], stringValue(args[at])];
    for (const name of path?.split('.') ?? [])
      if (key) facts.use(UseKind.Read, member(UNKNOWN, name), key, name);
    return undefined;
  };

/** As in `monkeypatch.setattr(module, "name", …)` and `patch.object(module, "name")`. */
const PATCHING = new Set(['setattr', 'delattr', 'object']);

/** Such a call needs the one member, and is not handed the rest. */
function readPatched(reader: Reader, [object, key]: readonly SyntaxNode[]): Draft | undefined {
  const name = stringValue(key);
  if (!name || !key || !isPath(object)) return undefined;
  const of = readReceiver(reader, object);
  reader.facts.use(UseKind.Mention, member(of, name), key.children[1] ?? key, name);
  return of;
}

/** Adds to `passed` those whose parameter can be told. */
function readArguments(
  reader: Reader,
  callee: SyntaxNode,
  args: readonly SyntaxNode[],
  passed: Argument[] = [],
): Argument[] {
  let positionsKnown = true;
  for (const [position, node] of args.entries()) {
    const keyword = node.type === 'keyword_argument' ? node.first?.text : undefined;
    const patched = position === 0 && PATCHING.has(lastName(callee)) ? readPatched(reader, args) : undefined;
    const argument = { value: patched ?? reader.read(node), position, keyword };
    if (node.type.endsWith('_splat')) positionsKnown = false;
    if (!keyword && !positionsKnown) continue;
    passed.push(argument);
    useBuiltin(reader, callee, argument);
  }
  return passed;
}

/** A built-in whose result is made of the elements of its first argument. */
const fromElements =
  (result: (element: Draft) => Draft): Intrinsic =>
  (reader, args, node) => {
    const [source] = readArguments(reader, node.first ?? node, args);
    return result(source ? { op: 'element', of: source.value } : UNKNOWN);
  };

const BUILTINS = new Map<string, Intrinsic>([
  ...['list', 'sorted', 'reversed', 'tuple', 'set', 'frozenset', 'iter'].map((name): [string, Intrinsic] => [
    name,
    fromElements((element) => builtin('list', [element])),
  ]),
  ['enumerate', fromElements((element) => builtin('list', [builtin('tuple', [builtin('int'), element])]))],
  ['getattr', readGetattr],
  ['isinstance', readTypeTest],
  ['issubclass', readTypeTest],
  ['hasattr', readTypeTest],
  ['__import__', readModuleLoad],
  ['globals', readOwnNames],
  ['eval', readEvaluation],
  ['exec', readEvaluation],
  ['locals', readListing],
  ['vars', readListing],
  ['dir', readListing],
  [
    'super',
    (reader, [written]) => ({
      op: 'super',
      of: written ? readReceiver(reader, written) : reader.name('__class__'),
    }),
  ],
  ['type', (reader, args) => (args.length === 1 ? { op: 'classOf', of: reader.read(args[0]) } : undefined)],
]);

const LIBRARY = new Map<string, Intrinsic>([
  ['importlib.import_module', readModuleLoad],
  ['inspect.getmembers', readListing],
  ['operator.attrgetter', readsMember(0)],
  ['operator.methodcaller', readsMember(0)],
  ['werkzeug.local.LocalProxy', readsMember(1)],
  [
    'typing.cast',
    (reader, [type, value]) => type && { op: 'cast', args: [readType(reader, type)], of: reader.read(value) },
  ],
  ['functools.update_wrapper', (reader, args) => args.map((argument) => reader.read(argument))[0]],
  [
    'functools.partial',
    (reader, args) => {
      const [target = UNKNOWN] = args.map((argument) => reader.read(argument));
      return perhaps(target);
    },
  ],
]);

/** `module.name`, when the callee has been imported from a module or is an attribute of one. */
function importedName({ facts }: Reader, callee: SyntaxNode): string {
  const object = callee.child('object');
  const [meaning] = facts.scope.lookUp((object ?? callee).text) ?? [];
  const module = !object && meaning?.op === 'member' ? meaning.of : meaning;
  return module?.op === 'module' ? `${facts.imports[module.at]?.[0] ?? ''}.${lastName(callee)}` : '';
}

const LIBRARY_NAMES = new Set([...LIBRARY.keys()].map((name) => name.split('.').at(-1)));

function intrinsicOf(reader: Reader, callee: SyntaxNode): Intrinsic | undefined {
  const name = lastName(callee);
  if (LIBRARY_NAMES.has(name)) return LIBRARY.get(importedName(reader, callee));
  const intrinsic = callee.type === 'identifier' ? BUILTINS.get(name) : undefined;
  return intrinsic && !reader.visibleScope.lookUp(name) ? intrinsic : undefined;
}

export function readCall(reader: Reader, node: SyntaxNode, kind: UseKind = UseKind.Call): Draft {
  const [written, list] = [node.child('function'), node.child('arguments')];
  if (!written || !list) return UNKNOWN;
  const calleeNode = unwrapped(written);
  const args = list.type === 'argument_list' ? list.children : [list];
  const special = intrinsicOf(reader, calleeNode)?.(reader, args, node);
  if (special) return special;

  const callee = named(reader, calleeNode) ?? { term: reader.read(calleeNode), at: list, name: '' };
  const count = args.some(({ type }) => type.endsWith('_splat')) ? ANY_COUNT : args.length;
  const passed: Argument[] = [];
  reader.facts.use(kind, callee.term, callee.at, callee.name, count, passed);
  notePattern(reader, node, callee.name, callee.term, args);
  readArguments(reader, calleeNode, args, passed);
  if (callee.name === 'setdefault') storeKeyword(reader, calleeNode.first, args[0], passed[1]?.value);
  const result: Draft = { op: 'call', of: callee.term, at: count };
  noteCall(reader, {
    node,
    name: callee.name,
    callee: callee.term,
    object: calleeNode.child('object'),
    receiver: callee.term.op === 'member' && calleeNode.type === 'attribute' ? callee.term.of : undefined,
    args,
    values: passed.map(({ value }) => value),
    result,
    decorates: kind === UseKind.Decorate,
  });
  return result;
}

/** Reads a condition. A call in one may be a type guard of its first argument. */
export function readCondition(reader: Reader, wrapped: SyntaxNode | undefined): Draft {
  const value = reader.read(wrapped);
  const subject = wrapped && unwrapped(wrapped).child('arguments')?.first;
  if (value.op === 'call' && isPath(subject)) reader.facts.narrow(subject.text, { guard: value.of });
  return value;
}

export const callHandlers: Handlers = { call: (reader, node) => readCall(reader, node) };
