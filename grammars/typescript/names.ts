/** Names and chains of members: the places where code refers to a declaration. */
import { member, NOTHING, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { Timing } from '../../server/src/model/loads';
import { namedReader, type Named } from '../common/named';
import { loadedSpecifier, stringPrefix, stringValue, unwrapped } from './nodes';
import type { Handlers, Reader } from './reader';

/** The module that `require('x')` or `await import('x')` gives. */
export function loadedModule(reader: Reader, node: SyntaxNode): Draft | undefined {
  const required = stringValue(loadedSpecifier(node, 'require'));
  if (required !== undefined) {
    // A page's script may also require something, once it has found that it runs where it can.
    if (reader.facts.scope === reader.facts.moduleScope) reader.moduleSystem ??= 'commonjs';
    return reader.facts.loads.add(reader.facts.import(required, 'require'), node);
  }
  const awaited = node.type === 'await_expression' ? node.first : undefined;
  const imported = stringValue(loadedSpecifier(awaited, 'import'));
  if (imported === undefined) return undefined;
  return reader.facts.loads.add(reader.facts.import(imported), node, { timing: Timing.Later });
}

/** Whether the node is `module.exports` or `exports`, as CommonJS provides them. */
export function isExportsObject({ facts }: Reader, node: SyntaxNode | undefined): boolean {
  if (!node || node.end - node.start > 'module.exports'.length) return false;
  const { text } = node;
  return text === 'exports' ? !facts.scope.lookUp(text) : text === 'module.exports';
}

/** Reads an expression that is used only to reach one of its members. */
export function readReceiver(reader: Reader, wrapped: SyntaxNode | undefined): Draft {
  if (!wrapped) return UNKNOWN;
  const node = unwrapped(wrapped);
  if (isExportsObject(reader, node)) return { op: 'declared', at: 0 };
  return loadedModule(reader, node) ?? readNamed(reader, node, UseKind.Mention) ?? reader.read(wrapped);
}

/** Through `wrapper.vm`, a test of a Vue component reaches even what its script keeps to itself. */
function isMountedComponent(reader: Reader, wrapped: SyntaxNode): boolean {
  const node = unwrapped(wrapped);
  if (node.type === 'as_expression' && node.first) return isMountedComponent(reader, node.first);
  return reader.facts.tree.text.endsWith(node.end - node.start === 2 ? 'vm' : '.vm', node.end);
}

function memberNamed(reader: Reader, node: SyntaxNode, at: SyntaxNode, name: string): Named {
  const object = node.child('object');
  const receiver = readReceiver(reader, object);
  if (object && isMountedComponent(reader, object)) reader.facts.noteString(`vm.${name}`, at);
  // A `#name` belongs to the class whose text it stands in, whatever is known of the receiver.
  const lexical = name.startsWith('#') && object?.type !== 'this';
  return { term: lexical ? reader.facts.name(name) : member(receiver, name), at, name };
}

/** What a name or member expression names. Records no use of the last name. */
export function named(reader: Reader, node: SyntaxNode): Named | undefined {
  switch (node.type) {
    case 'identifier':
    case 'shorthand_property_identifier': {
      const name = node.text;
      return { term: reader.facts.name(name), at: node, name };
    }
    case 'member_expression':
    case 'nested_identifier': {
      const property = node.child('property');
      return property && memberNamed(reader, node, property, property.text);
    }
    case 'subscript_expression': {
      const index = node.child('index');
      const name = stringValue(index);
      return index && name ? memberNamed(reader, node, index.first ?? index, name) : undefined;
    }
    default:
      return undefined;
  }
}

export const readNamed = namedReader(named);

const read = (reader: Reader, node: SyntaxNode): Draft | undefined => readNamed(reader, node, UseKind.Read);

const NAMING_KEYS = new Set(['identifier', 'member_expression', 'as_expression', 'call_expression']);
const ASSIGNED = /^\s*=[^=]/;
const OWN = /^(?:this|\(this as [^()]+\))(?:\?\.)?\[\s*$/;
const POSITION = /^(?:[a-z]|\w*(?:[iI]ndex|[iI]dx|[pP]os|[oO]ffset))$/;

/** `value[key]` may run a getter, or fetch a method. On a value of no known class it is nearly always a lookup in data. */
function noteComputedRead({ facts }: Reader, node: SyntaxNode, of: Draft, key: SyntaxNode): void {
  const prefix = stringPrefix(key);
  if (!prefix && (!NAMING_KEYS.has(key.type) || key.text.startsWith('Symbol.'))) return;
  if (ASSIGNED.test(facts.tree.text.slice(node.end, node.end + 4))) return;
  const isOwn = OWN.test(facts.tree.text.slice(node.start, key.start));
  const self = isOwn ? facts.scope.lookUp('this')?.[0] : undefined;
  if (self?.op === 'self' || self?.op === 'ownClass') facts.useComputed(self, prefix, key);
  else if (of !== UNKNOWN && !POSITION.test(key.text))
    facts.reflections.push({ among: 'handed', of, line: facts.lines.lineAt(node.start) });
}

export const nameHandlers: Handlers = {
  identifier: read,
  shorthand_property_identifier: read,
  member_expression: read,
  subscript_expression(reader, node) {
    const byName = read(reader, node);
    if (byName) return byName;
    const of = reader.read(node.child('object'));
    const index = node.child('index');
    reader.read(index);
    if (index) noteComputedRead(reader, node, of, index);
    return { op: 'index', of, at: index?.type === 'number' ? Number(index.text) : undefined };
  },
  this: ({ facts }, node) => facts.narrowed(node, facts.name('this')),
  super: ({ facts }) => facts.name('super'),
  undefined: () => NOTHING,
  null: () => NOTHING,
};
