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
import { named, readReceiver } from './names';
import { isPath, lastName, stringPrefix, stringValue, unwrapped } from './nodes';
import type { Handlers, Reader } from './reader';

/** Reads a call of a built-in that the linker could not follow by itself. Undefined leaves it an ordinary call. */
type Intrinsic = (reader: Reader, args: readonly SyntaxNode[], node: SyntaxNode) => Draft | undefined;

const readGetattr: Intrinsic = (reader, [object, key, ...rest], node) => {
  const { facts } = reader;
  const of = readReceiver(reader, object);
  const name = stringValue(key);
  reader.read(key);
  const fallbacks = rest.map((fallback) => reader.read(fallback));
  if (name && key)
    return either([facts.use(UseKind.Read, member(of, name), key.children[1] ?? key, name), ...fallbacks]);
  facts.useComputed(of, stringPrefix(key), key ?? node);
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
  if (specifier) return perhaps(facts.use(UseKind.Read, facts.import(specifier), args[0] ?? node, ''));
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

/** A built-in whose result is made of the elements of its first argument. */
const fromElements =
  (result: (element: Draft) => Draft): Intrinsic =>
  (reader, args) => {
    const [source] = args.map((argument) => reader.read(argument));
    return result(source ? { op: 'element', of: source } : UNKNOWN);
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
  ['eval', readOwnNames],
  ['exec', readOwnNames],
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
  [
    'typing.cast',
    (reader, [type, value]) => type && { op: 'cast', args: [readType(reader, type)], of: reader.read(value) },
  ],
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

const LIBRARY_NAMES = new Set([...LIBRARY.keys()].map((name) => name.split('.')[1]));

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
  let positionsKnown = true;
  for (const [position, argument] of args.entries()) {
    const value = reader.read(argument);
    const keyword = argument.type === 'keyword_argument' ? argument.first?.text : undefined;
    if (argument.type.endsWith('_splat')) positionsKnown = false;
    if (keyword || positionsKnown) passed.push({ value, position, keyword });
  }
  return { op: 'call', of: callee.term, at: count };
}

/** Reads a condition. A call in one may be a type guard of its first argument. */
export function readCondition(reader: Reader, wrapped: SyntaxNode | undefined): Draft {
  const value = reader.read(wrapped);
  const subject = wrapped && unwrapped(wrapped).child('arguments')?.first;
  if (value.op === 'call' && isPath(subject)) reader.facts.narrow(subject.text, { guard: value.of });
  return value;
}

export const callHandlers: Handlers = { call: (reader, node) => readCall(reader, node) };
