/** The package clause, the imports, and the comments that the compiler reads. */
import { first, member, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import type { Reader } from './reader';

const IGNORED_BY_BUILDS = /^\/\/(?:go:build| ?\+build) +(?:ignore|none|generate)\b(?!.*\|\|)/;
const GENERATED = /^\/\/ Code generated .* DO NOT EDIT\.\s*$/;
const OFFER = /^\/\/(?:export|go:linkname|go:wasmexport) +(\S+)(?: +\S*\.(\w+))?/;
const DIRECTIVE = /^\/\/(?:go:|export | ?\+build )/;

/** Every file of a package has this member, so that an importer can ask a folder for its package's name. */
const packageKey = (name: string): string => `package ${name}`;

function readComments(reader: Reader, clauseStart: number): void {
  const { facts } = reader;
  const { comments, text } = facts.tree;
  for (const [at, comment] of comments.entries()) {
    const line = text.slice(comment.start, comment.end);
    if (comment.start < clauseStart && IGNORED_BY_BUILDS.test(line) && reader.packageName === 'main')
      reader.keyPrefix = 'ignored ';
    if (comment.start < clauseStart && GENERATED.test(line)) facts.generated = true;
    if (!DIRECTIVE.test(line)) facts.hidden.push(comment);
    const [, local, remote] = OFFER.exec(line) ?? [];
    if (remote) facts.notePath(remote, comment);
    if (!local) continue;
    // `go:wasmexport` gives the outside name, and applies to the function below it.
    const below = /^\s*func +(\w+)/.exec(text.slice(comment.end, comments[at + 1]?.start))?.[1];
    reader.offered.add(line.startsWith('//go:wasm') ? (below ?? local) : local);
  }
}

function readImport(reader: Reader, spec: SyntaxNode, qualifiers: ReadonlySet<string>): void {
  const path = spec.child('path')?.text.slice(1, -1);
  if (!path) return;
  const module = reader.facts.import(path);
  const alias = spec.child('name')?.text;
  const last = path.slice(path.lastIndexOf('/') + 1);
  if (alias === '.') reader.dotImports.push(module);
  else if (alias) reader.facts.scope.bind(alias, module);
  // An import must be used, so one whose last step is never a qualifier has another name.
  else if (qualifiers.has(last) && !/^v\d+$/.test(last)) reader.facts.scope.bind(last, module);
  else reader.unnamedImports.push({ path, module });
}

/** The names that stand before a dot. */
function qualifiersIn(node: SyntaxNode, found = new Set<string>()): Set<string> {
  const { first: qualifier, type } = node;
  const qualifies =
    type === 'qualified_type' || (type === 'selector_expression' && qualifier?.type === 'identifier');
  if (qualifies && qualifier) found.add(qualifier.text);
  else for (const child of node.children) qualifiersIn(child, found);
  return found;
}

export function readHeader(reader: Reader): void {
  const { facts } = reader;
  const { root } = facts.tree;
  const clause = root.childOfType('package_clause');
  reader.packageName = clause?.first?.text ?? '';
  if (reader.packageName.endsWith('_test')) reader.keyPrefix = 'test ';
  readComments(reader, clause?.start ?? 0);
  facts.sharesMembers = true;
  if (reader.packageName === 'main') facts.publicNames = [];
  if (!reader.keyPrefix) facts.addMember(facts.module, packageKey(reader.packageName), facts.import('.'));
  const qualifiers = qualifiersIn(root);
  for (const { type, first: imports } of root.children) {
    if (type !== 'import_declaration' || !imports) continue;
    for (const spec of imports.type === 'import_spec' ? [imports] : imports.children)
      readImport(reader, spec, qualifiers);
  }
}

/** The last step of a path, with its major version if it has one. */
const LAST_STEPS = /[^/]*(?:\/v\d+)?$/;
const squeezed = (text: string): string => text.toLowerCase().replaceAll(/[-_.]/g, '');

/**
 * A name before a dot: one of the package's own, or an import. A package of the workspace says what it is called;
 * one from outside is recognised by its path, as `yaml` is in `gopkg.in/yaml.v3`.
 */
export function qualifierNamed(reader: Reader, name: string): Draft {
  const { unnamedImports } = reader;
  const own = reader.name(name);
  if (unnamedImports.length === 0 || reader.bound(name)) return own;
  const alike = unnamedImports.find(({ path }) =>
    squeezed(LAST_STEPS.exec(path)?.[0] ?? '').includes(squeezed(name)),
  );
  const asked = unnamedImports.map(({ module }) => member(module, packageKey(name)));
  return first([own, ...asked, ...(alike ? [alike.module] : [])]);
}
