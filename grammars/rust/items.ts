/** Modules and blocks. Their items are declared first, since they can be named before they are written. */
import {
  declared,
  either,
  member,
  NOTHING,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, typeKey } from '../../server/src/model/facts';
import { readLet } from './assignments';
import { Attributes } from './attributes';
import { readAlias, readDataType } from './data-types';
import { declareEntry, entriesOf, traitsOfVisibility, visibilityOf, type Entry } from './entries';

import { declareFunction, readConstant, readFunction } from './functions';
import { readImpl, readTrait } from './impls';
import { readMacroName, readMacroRules } from './macros';
import { MACROS, Names, Visibility } from './names';
import { lastName, macroKey, nameOf } from './nodes';
import { declareUse } from './paths';
import type { Handlers, Reader } from './reader';

interface ItemKind {
  kind: DraftDeclaration['kind'];
  keyOf: (name: string) => string;
  read(reader: Reader, entry: Entry, declaration: DraftDeclaration): void;
}

function readInlineModule(reader: Reader, { node, attributes }: Entry, declaration: DraftDeclaration): void {
  const outer = reader.names.module;
  const names = Names.ofModule(reader.facts, declaration, outer, [
    ...outer.folders,
    attributes.path ?? declaration.name,
  ]);
  reader.inside(
    declaration,
    { traits: declaration.traits & (Trait.TestOnly | Trait.Decorated), frame: undefined },
    () => reader.inNames(names, () => readModule(reader, node.child('body')?.children ?? [])),
  );
}

const ITEMS = new Map<string, ItemKind>([
  ['function_item', { kind: 'function', keyOf: String, read: readFunction }],
  ['function_signature_item', { kind: 'function', keyOf: String, read: readFunction }],
  ['const_item', { kind: 'variable', keyOf: String, read: readConstant }],
  ['static_item', { kind: 'variable', keyOf: String, read: readConstant }],
  ['struct_item', { kind: 'class', keyOf: typeKey, read: readDataType }],
  ['union_item', { kind: 'class', keyOf: typeKey, read: readDataType }],
  ['enum_item', { kind: 'enum', keyOf: typeKey, read: readDataType }],
  ['type_item', { kind: 'type', keyOf: typeKey, read: readAlias }],
  ['trait_item', { kind: 'interface', keyOf: typeKey, read: readTrait }],
  ['mod_item', { kind: 'namespace', keyOf: typeKey, read: readInlineModule }],
  [
    'macro_definition',
    { kind: 'function', keyOf: macroKey, read: (reader, { node }, it) => readMacroRules(reader, node, it) },
  ],
]);

/** The specifiers are those that `languages/rust` resolves. */
function moduleFile({ facts, names }: Reader, name: string, attributes: Attributes): Draft {
  const { folders } = names.module;
  const at = (path: string): Draft => facts.import(`path:${folders.join('/')}:${path}`);
  if (attributes.path !== undefined) return at(attributes.path);
  const usual = (prefix: string): Draft => facts.import(`${prefix}:${[...folders, name].join('/')}`);
  const possible = attributes.possiblePaths.map(at);
  return possible.length > 0 ? either([...possible, usual('mod')]) : usual('mod');
}

function declareElsewhere(reader: Reader, { node, attributes, conditional }: Entry): void {
  const { facts, names } = reader;
  const name = nameOf(node.child('name') ?? node);
  const meaning =
    node.type === 'mod_item'
      ? facts.loads.add(moduleFile(reader, name, attributes), node)
      : facts.import(name === 'self' ? 'crate' : name);
  names.declare(typeKey(node.child('alias')?.text ?? name), meaning, visibilityOf(node), conditional);
  if (attributes.has('macro_use')) (names.module.macros.bases ??= []).push(member(meaning, MACROS));
}

function declareItem(reader: Reader, entry: Entry, { kind, keyOf }: ItemKind): DraftDeclaration {
  const { facts, names } = reader;
  const { node, attributes, conditional } = entry;
  const isMacro = keyOf === macroKey;
  const isExported = isMacro && attributes.has('macro_export');
  // A `main` is an entry point, also in a file that no manifest names.
  const isMain = lastName(node) === 'main' && facts.owner === facts.module;
  const visibility = isExported ? Visibility.Public : visibilityOf(node);
  const traits =
    traitsOfVisibility(isMain ? Visibility.Public : visibility) | (isExported ? Trait.Handed : 0);
  const declaration =
    kind === 'function' && !isMacro
      ? declareFunction(reader, entry, traits, false)
      : declareEntry(reader, entry, kind, traits);
  const meaning = declared(declaration);
  names.declare(keyOf(declaration.name), meaning, visibility, conditional);
  if (isMacro) {
    declaration.parameters = [];
    declaration.traits |= Trait.AnyArity;
    if (names === names.module.names)
      facts.addAlternative(names.module.macros, macroKey(declaration.name), meaning);
  } else if (kind === 'class' && node.child('body')?.type !== 'field_declaration_list') {
    names.declare(declaration.name, meaning, visibility, conditional);
  } else if (kind === 'type') {
    reader.aliases.set(declaration.name, names.originalOf(lastName(node.child('type'))));
  }
  return declaration;
}

function declareAll(reader: Reader, entries: readonly Entry[]): void {
  for (const entry of entries) {
    const { node } = entry;
    const item = ITEMS.get(node.type);
    if (node.type === 'use_declaration') declareUse(reader, node.child('argument'), visibilityOf(node));
    else if (node.type === 'extern_crate_declaration' || (node.type === 'mod_item' && !node.child('body')))
      declareElsewhere(reader, entry);
    else if (item) entry.declaration = declareItem(reader, entry, item);
  }
}

function readEntry(reader: Reader, entry: Entry, expected?: Draft): Draft {
  const { node, declaration } = entry;
  if (declaration) ITEMS.get(node.type)?.read(reader, entry, declaration);
  else if (entry.opened) readMacroName(reader, node);
  else if (node.type === 'impl_item') readImpl(reader, entry);
  else if (node.type === 'let_declaration') readLet(reader, node, entry.conditional);
  else if (!/^(?:use_declaration|extern_crate_declaration|mod_item)$/.test(node.type))
    return reader.read(node.type === 'expression_statement' ? node.first : node, expected);
  return NOTHING;
}

export function readModule(reader: Reader, nodes: readonly SyntaxNode[]): void {
  const inner = nodes.flatMap((it) => (it.type === 'inner_attribute_item' && it.first) || []);
  reader.inSetting({ traits: reader.setting.traits | new Attributes(inner).testTraits }, () => {
    const entries = entriesOf(nodes, false);
    declareAll(reader, entries);
    for (const entry of entries) readEntry(reader, entry);
    reader.names.finishModule();
  });
}

export const itemHandlers: Handlers = {
  block: (reader, { children }, expected) =>
    reader.inBlock(() => {
      const entries = entriesOf(children, true);
      const last = entries.at(-1);
      const hasValue = last && !last.node.text.endsWith(';') && children.at(-1)?.type !== 'empty_statement';
      declareAll(reader, entries);
      const values = entries.map((entry) => readEntry(reader, entry, entry === last ? expected : undefined));
      // With a `cfg`, an earlier block may be the last one that is built.
      return hasValue ? (last.conditional ? UNKNOWN : values.at(-1)) : NOTHING;
    }),
};
