/** The package clause, the imports, and the comments that the compiler reads. */
import { first, member, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { EXTERNAL_TEST, IGNORED, type Reader } from './reader';

const IGNORED_BY_BUILDS = /^\(?(?:ignore|none|generate)\b(?!.*\|\|)/;
const GENERATED = /^\/\/ Code generated .* DO NOT EDIT\.\s*$/;
const OFFER = /^\/\/(?:export|go:linkname|go:wasmexport) +(\S+)(?: +\S*\.(\w+))?/;
const DIRECTIVE = /^\/\/(?:go:|export | ?\+build )/;

/** Every file of a package has this member, so that an importer can ask a folder for its package's name. */
const packageKey = (name: string): string => `package ${name}`;

/** The old form: a space is "or", a comma "and". */
const fromPlusBuild = (line: string): string =>
  `(${line.trim().replaceAll(/\s+/g, ' || ').replaceAll(',', ' && ')})`;

/** The file's build constraint, from the comments above its package clause. */
function constraintIn(lines: readonly string[]): string | undefined {
  const written = lines.find((line) => line.startsWith('//go:build '))?.slice('//go:build '.length);
  const old = lines.flatMap((line) => /^\/\/ ?\+build (.+)/.exec(line)?.[1] ?? []);
  return written?.trim() ?? (old.length > 0 ? old.map(fromPlusBuild).join(' && ') : undefined);
}

function readDirectives(reader: Reader): void {
  const { facts } = reader;
  const { comments, text } = facts.tree;
  for (const [at, comment] of comments.entries()) {
    const line = text.slice(comment.start, comment.end);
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
  const module = reader.facts.loads.add(reader.facts.import(path), spec);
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
  const { root, comments, text } = facts.tree;
  const clause = root.childOfType('package_clause');
  reader.packageName = clause?.first?.text ?? '';
  if (reader.packageName.endsWith('_test')) reader.keyPrefix = EXTERNAL_TEST;
  const above = comments
    .filter(({ end }) => end <= (clause?.start ?? 0))
    .map(({ start, end }) => text.slice(start, end));
  facts.generated = above.some((line) => GENERATED.test(line));
  facts.module.signature = constraintIn(above);
  if (reader.packageName === 'main' && IGNORED_BY_BUILDS.test(facts.module.signature ?? ''))
    reader.keyPrefix = IGNORED;
  readDirectives(reader);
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
