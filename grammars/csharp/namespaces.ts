/** Namespaces and `using` directives, which make the chain of scopes that names are looked up in. */
import { first, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { typeKey } from '../../server/src/model/facts';
import { Key } from '../../server/src/model/nominal';
import { declarePackage } from '../jvm/packages';
import { readAttribute } from './attributes';
import { nameOf, namespaceAt, tiersOf, type Handlers, type Reader } from './reader';
import { readStatements } from './statements';
import { qualifierOf } from './types';

const stepsOf = (name: SyntaxNode | undefined): string[] =>
  name?.text.replace(/^\w+::/, '').match(/[\p{L}\p{N}_]+/gu) ?? [];

/** At the top of a file, the path of a namespace starts at the root. */
function importedBy(reader: Reader, node: SyntaxNode, target: SyntaxNode): Draft {
  const steps = stepsOf(target);
  reader.facts.packages.add(steps.join('.'));
  const isAbsolute = reader.place.path === '' && !node.has('static') && !node.child('name');
  if (isAbsolute) return namespaceAt(`${steps.join('.')}.`);
  return /name$|^identifier$/.test(target.type) ? qualifierOf(reader, target) : reader.type(target);
}

/** The directives of one level do not see each other. */
function readUsings(
  reader: Reader,
  items: readonly SyntaxNode[],
): { imported: Draft[]; aliases: Map<string, Draft> } {
  const { facts } = reader;
  const imported: Draft[] = [];
  const aliases = new Map(reader.place.aliases);
  for (const node of items) {
    const target = node.type === 'using_directive' ? node.children.at(-1) : undefined;
    if (!target) continue;
    const meaning = importedBy(reader, node, target);
    const alias = nameOf(node.child('name'));
    if (node.has('global')) facts.addAlternative(facts.module, alias ? typeKey(alias) : Key.Opened, meaning);
    else if (alias) aliases.set(alias, meaning);
    else imported.push(meaning);
  }
  return { imported, aliases };
}

/** Reads the inside of a file or of a namespace, which is the first of the current scopes. */
export function readItems(reader: Reader, items: readonly SyntaxNode[]): void {
  const scopedAt = items.findIndex(({ type }) => type === 'file_scoped_namespace_declaration');
  const own = scopedAt < 0 ? items : items.slice(0, scopedAt);
  const { imported, aliases } = readUsings(reader, own);
  if (reader.place.path === '') imported.push({ op: 'global', name: Key.Opened });
  const [nearest, ...outer] = tiersOf(reader.place.namespaces);
  const group: Draft[] = imported.length > 0 ? [{ op: 'all', args: imported }] : [];
  const namespaces = first([...(nearest ? [nearest] : []), ...group, ...outer]);
  reader.at({ namespaces, scopes: namespaces, aliases }, () => {
    const statements = own.flatMap((it) => (it.type === 'global_statement' ? it.children : []));
    if (statements.length > 0) reader.facts.inBlock(() => readStatements(reader, statements));
    reader.readAll(own.filter(({ type }) => type !== 'using_directive' && type !== 'global_statement'));
    const scoped = items[scopedAt];
    if (scoped) readNamespace(reader, scoped, items.slice(scopedAt + 1));
  });
}

function readNamespace(reader: Reader, node: SyntaxNode, items: readonly SyntaxNode[]): void {
  const { facts, place } = reader;
  const tiers = [...tiersOf(place.namespaces)];
  let { path } = place;
  for (const step of stepsOf(node.child('name'))) tiers.unshift(namespaceAt((path += `${step}.`)));
  const namespace = declarePackage(facts, path.split('.').slice(0, -1));
  const namespaces = first(tiers);
  reader.at({ namespace, path, namespaces, scopes: namespaces }, () => readItems(reader, items));
}

export const namespaceHandlers: Handlers = {
  namespace_declaration(reader, node) {
    readNamespace(reader, node, node.child('body')?.children ?? []);
    return undefined;
  },
  attribute(reader, node) {
    readAttribute(reader, node);
    return undefined;
  },
  extern_alias_directive: () => undefined,
};
