import {
  builtin,
  declared,
  mayHoldFunction,
  member,
  perhaps,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import { readFunction, type FunctionContext } from './functions';
import { declareMember, readMethod, register } from './members';
import { isFunction, keyName, unwrapped } from './nodes';
import type { Handlers, Reader } from './reader';

/** An injector gives such a provider to those who ask for another class, from which it need not derive. */
const STANDS_IN = new Set(['useClass', 'useValue', 'useExisting']);

function codeOf(entry: SyntaxNode): SyntaxNode | undefined {
  const value = entry.child('value');
  if (entry.type === 'method_definition') return entry;
  return value && isFunction(unwrapped(value)) ? unwrapped(value) : undefined;
}

/** Reads `name() {}` or `name: () => {}` as a method of `container`. Undefined for any other entry. */
export function readFunctionEntry(
  reader: Reader,
  entry: SyntaxNode,
  container: DraftDeclaration,
  context: FunctionContext,
): DraftDeclaration | undefined {
  const [code, key] = [codeOf(entry), entry.child('key')];
  if (code === entry) return readMethod(reader, entry, container, context);
  if (!code || !key) return undefined;
  const method = declareMember(reader, entry, key, 'method');
  readFunction(reader, code, method, context);
  return register(reader, container, method);
}

function readObject(reader: Reader, node: SyntaxNode, expected?: Draft): Draft {
  const { facts } = reader;
  // Plain data, the bulk of many files, gets no declaration.
  let container = node.children.some(codeOf) ? facts.declare('', 'object') : undefined;
  const data = new Map<string, Draft>();
  const spreads: Draft[] = [];
  for (const entry of node.children) {
    const key = entry.child('key') ?? entry.child('name') ?? entry;
    const name = entry.type === 'spread_element' ? undefined : keyName(key);
    const wanted =
      expected && (name === undefined ? { op: 'index' as const, of: expected } : member(expected, name));
    if (container && codeOf(entry)) {
      const owner = container;
      const self: Draft = { op: 'self', of: declared(owner) };
      const context = { expected: wanted, self: expected ? perhaps(self) : self };
      const method = facts.within(owner, undefined, () => readFunctionEntry(reader, entry, owner, context));
      if (method) method.traits |= Trait.Handed;
    } else if (entry.type === 'spread_element') {
      // A spread may replace whatever came before it.
      for (const [earlier, value] of data) data.set(earlier, perhaps(value));
      spreads.unshift(reader.read(entry.first));
    } else {
      if (name === undefined) reader.read(key);
      const value = reader.read(entry.child('value') ?? entry, wanted);
      data.set(name ?? key.text, value);
      if (name !== undefined) facts.store(member(UNKNOWN, name), value);
      if (name !== undefined && STANDS_IN.has(name))
        facts.reflections.push({ among: 'handed', of: value, line: facts.lines.lineAt(entry.start) });
    }
  }
  const worthKeeping = (value: Draft): boolean => value.op === 'new' || mayHoldFunction(value);
  if (spreads.length > 0 || [...data.values()].some(worthKeeping)) container ??= facts.declare('', 'object');
  if (!container) return builtin('Object');
  for (const [name, value] of data) facts.addMember(container, name, value);
  if (spreads.length > 0) container.bases = spreads;
  return declared(container);
}

/** A literal's property is not certain to keep its value when the file assigns to a member of that name. */
export function doubtOverwrittenProperties({ facts }: Reader): void {
  const written = new Set(facts.uses.filter(({ kind }) => kind === UseKind.Write).map(({ name }) => name));
  for (const { kind, traits, members } of facts.declarations) {
    if (kind !== 'object' || traits & Trait.Structural) continue;
    for (const [name, value] of members ?? []) {
      if (written.has(name) && value.op !== 'declared') members?.set(name, perhaps(value));
    }
  }
}

export const objectHandlers: Handlers = { object: readObject };
