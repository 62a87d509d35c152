/** Imports, which hold from where they stand, and exports. */
import { member, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { typeKey, UseKind } from '../../server/src/model/facts';
import { EXPORTED, Sought } from '../../server/src/model/implicit';
import { nameOf } from '../common/sought/reader';
import { imported } from '../common/sought/scopes';
import { packageAt } from '../jvm/packages';
import { readPath } from './names';
import type { Handlers, Reader } from './reader';

interface Clause {
  path: SyntaxNode[];
  selectors: readonly SyntaxNode[];
}

/** The grammar keeps no commas, so the text tells where one clause ends. */
function clausesOf({ facts }: Reader, node: SyntaxNode): Clause[] {
  const groups: SyntaxNode[][] = [];
  for (const part of node.children) {
    const before = groups.at(-1)?.at(-1);
    if (before && !facts.tree.text.slice(before.end, part.start).includes(',')) groups.at(-1)?.push(part);
    else groups.push([part]);
  }
  return groups.map((path) => {
    const [last] = path.splice(-1);
    return { path, selectors: last?.type === 'namespace_selectors' ? last.children : last ? [last] : [] };
  });
}

const isWildcard = ({ type }: SyntaxNode): boolean => type === 'namespace_wildcard' || type === 'wildcard';

/** An import of implicits is their only mention, so the objects on its path count as used. */
function ownerOf(reader: Reader, { path }: Clause): Draft {
  return path.length > 0 ? readPath(reader, path) : packageAt([]);
}

function namesOf(selector: SyntaxNode): { at: SyntaxNode; alias: string } | undefined {
  const at = selector.child('name') ?? selector;
  return at.type.endsWith('identifier') ? { at, alias: nameOf(selector.child('alias') ?? at) } : undefined;
}

function readImport(reader: Reader, clause: Clause): void {
  const owner = ownerOf(reader, clause);
  const prefix = clause.path.map(nameOf).join('.');
  const opens = clause.selectors.some((it) => isWildcard(it) && it.text !== 'given');
  const names = clause.selectors.flatMap((it) => namesOf(it) ?? []);
  // A name that is renamed, or hidden, keeps the meaning that it had.
  const left = opens ? names.filter(({ at, alias }) => alias !== nameOf(at)).map(({ at }) => nameOf(at)) : [];
  const kept = left
    .flatMap((it) => [it, typeKey(it)])
    .map((key) => [key, reader.bare(key, Sought.Reference)] as const);
  // A class's own members come before what its body imports.
  const own =
    reader.home.container && reader.home.container === reader.home.type ? reader.templates.at(-1) : undefined;
  const scopes = [...(own ? [own.self] : []), imported([owner])];
  reader.open(opens ? { values: scopes, types: scopes } : {}, 'imports');
  for (const [key, meaning] of kept) reader.level.bind(key, meaning);
  for (const { at, alias } of names) {
    const name = nameOf(at);
    reader.imports.push(`${prefix}.${name}`);
    if (alias !== '_') for (const key of [alias, typeKey(alias)]) reader.level.bind(key, member(owner, name));
  }
  if (opens) reader.imports.push(prefix);
  reader.facts.packages.add(prefix);
}

/** An export forwards to what it names, which the compiler needs whether or not anyone calls that. */
function readExport(reader: Reader, clause: Clause): void {
  const { facts, home } = reader;
  const owner = readPath(reader, clause.path);
  if (!home.container) return;
  for (const selector of clause.selectors) {
    const named = namesOf(selector);
    if (isWildcard(selector)) facts.addAlternative(home.container, EXPORTED, owner);
    if (!named || named.alias === '_') continue;
    const [name, { at, alias }] = [nameOf(named.at), named];
    const term = facts.use(UseKind.Mention, reader.selected(owner, name, Sought.Reference), at, name);
    facts.addAlternative(home.container, alias, term);
    if (/^\p{Lu}/u.test(name))
      facts.addAlternative(home.container, typeKey(alias), reader.selected(owner, typeKey(name)));
  }
}

export const importHandlers: Handlers = {
  import_declaration(reader, node) {
    for (const clause of clausesOf(reader, node)) readImport(reader, clause);
    return undefined;
  },
  export_declaration(reader, node) {
    for (const clause of clausesOf(reader, node)) readExport(reader, clause);
    return undefined;
  },
};
