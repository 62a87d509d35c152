/** What a file gives to the whole program, and the files that it includes. */
import { declared, perhaps, UNKNOWN, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind, type DeclarationKind } from '../../server/src/model/facts';
import { readAnnotations, readAttributes } from './attributes';
import { readClass } from './classes';
import { hasTag, type Tag } from './docblocks';
import { readFunction } from './functions';
import { keyOf, type Names, type Space } from './names';
import type { Handler, Handlers, Reader } from './reader';
import { argumentsOf, partsOf } from './strings';

const KINDS: ReadonlyMap<string, DeclarationKind> = new Map([
  ['function_definition', 'function'],
  ['class_declaration', 'class'],
  ['trait_declaration', 'class'],
  ['interface_declaration', 'interface'],
  ['enum_declaration', 'enum'],
]);

const spaceOf = (kind: DeclarationKind): Space =>
  kind === 'function' ? kind : kind === 'variable' ? 'const' : 'class';

/** Finds the definitions that no condition guards. They may be used above the place where they stand. */
export function noteOwnNames(names: Names, statements: readonly SyntaxNode[], namespace = ''): void {
  let current = namespace;
  for (const node of statements) {
    const [kind, name] = [KINDS.get(node.type), node.child('name')?.text];
    if (kind && name) names.own.add(keyOf(spaceOf(kind), current + name));
    if (node.type !== 'namespace_definition') continue;
    current = name ? `${name}\\` : '';
    noteOwnNames(names, node.child('body')?.children ?? [], current);
  }
}

/** Wherever it stands, a definition belongs to the file. */
function define(
  reader: Reader,
  node: SyntaxNode,
  name: SyntaxNode,
  kind: DeclarationKind,
  tags: readonly Tag[],
): DraftDeclaration {
  const { facts, names } = reader;
  // Other code may find a class by its base alone, as containers do.
  const traits = Trait.Exported | (kind === 'class' ? Trait.Unchecked : 0);
  const symbol = facts.publish(facts.declare(name.text, kind, traits, facts.module), name, node);
  const key = keyOf(spaceOf(kind), names.namespace + name.text);
  // A guarded function stands in for one that PHP or a package may have.
  const isGuarded = kind === 'function' && !names.own.has(key);
  facts.addAlternative(facts.module, key, isGuarded ? perhaps(declared(symbol)) : declared(symbol));
  facts.bind(key, symbol, facts.moduleScope);
  if (!hasTag(tags, 'internal')) facts.publicNames?.push(key);
  return symbol;
}

const readDefinition: Handler = (reader, node) => {
  const [name, kind] = [node.child('name'), KINDS.get(node.type)];
  if (!name || !kind) return undefined;
  const tags = reader.docs.tagsOf(node);
  const symbol = define(reader, node, name, kind, tags);
  if (kind === 'function') {
    readAttributes(reader, node, symbol);
    readAnnotations(reader, tags, symbol);
    reader.withSelf(undefined, () => readFunction(reader, node, symbol, tags));
  } else {
    readClass(reader, node, symbol, tags);
  }
  return undefined;
};

/** `__DIR__` and `dirname(…)` of it or of `__FILE__`, as a path from the file's folder. */
function folderIn(node: SyntaxNode | undefined): string | undefined {
  if (node?.text === '__DIR__') return '.';
  if (!node || !/^\\?dirname$/.test(node.child('function')?.text ?? '')) return undefined;
  const [path, levels] = argumentsOf(node);
  const count = Math.min(Number(levels?.text ?? 1), 16);
  if (!(count >= 1)) return undefined;
  if (path?.text === '__FILE__') return `.${'/..'.repeat(count - 1)}`;
  const inner = folderIn(path);
  return inner && inner + '/..'.repeat(count);
}

const readInclude: Handler = (reader, { first }) => {
  const { facts } = reader;
  const parts = partsOf(first).map((it, at) =>
    typeof it === 'string' ? it : at === 0 ? folderIn(it) : undefined,
  );
  if (first && parts.length > 0 && !parts.includes(undefined))
    facts.use(UseKind.Mention, facts.loads.add(facts.import(parts.join(''), 'require'), first), first, '');
  else reader.read(first);
  return UNKNOWN;
};

export const definitionHandlers: Handlers = {
  ...Object.fromEntries([...KINDS.keys()].map((type) => [type, readDefinition])),
  namespace_definition(reader, node) {
    reader.names.enter(node.child('name'));
    reader.read(node.child('body'));
    return undefined;
  },
  namespace_use_declaration: ({ names }, node) => {
    names.addImports(node);
    return undefined;
  },
  const_declaration(reader, node) {
    for (const {
      type,
      children: [name, value],
    } of node.children) {
      if (type !== 'const_element' || !name) continue;
      const constant = define(reader, node, name, 'variable', []);
      constant.values = [reader.facts.within(constant, undefined, () => reader.read(value))];
    }
    return undefined;
  },
  include_expression: readInclude,
  include_once_expression: readInclude,
  require_expression: readInclude,
  require_once_expression: readInclude,
};
