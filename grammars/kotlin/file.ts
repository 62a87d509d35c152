/** A file's package and imports, and the scopes that they make. */
import { declared, member, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { typeKey, UseKind } from '../../server/src/model/facts';
import { FACADE } from '../../server/src/model/implicit';
import { nameOf } from '../common/sought/reader';
import { imported } from '../common/sought/scopes';
import { declarePackage, packageAt } from '../jvm/packages';
import type { Reader } from './reader';

const HEADER = new Set(['shebang', 'package_header', 'import', 'file_annotation']);

const stepsOf = (node: SyntaxNode | undefined): string[] => node?.first?.children.map(nameOf) ?? [];

/** A path does not say where its package ends. From its first capital on, each step is looked up. */
function ownerAt(reader: Reader, steps: readonly string[]): Draft {
  const types = steps.findIndex((it) => /^\p{Lu}/u.test(it));
  if (types < 0) return packageAt(steps);
  return steps
    .slice(types)
    .reduce((of, name) => reader.selected(of, typeKey(name)), packageAt(steps.slice(0, types)));
}

function readImports(reader: Reader, home: Draft[]): void {
  const { facts } = reader;
  const nodes = facts.tree.root.children.filter(({ type }) => type === 'import');
  const wildcards = nodes.filter((it) => it.has('*')).map((it) => ownerAt(reader, stepsOf(it)));
  const scopes = [...home, ...(wildcards.length > 0 ? [imported(wildcards)] : [])];
  reader.open({ values: scopes, types: scopes }, 'imports');
  for (const node of nodes) {
    const steps = stepsOf(node);
    reader.imports.push(steps.join('.'));
    facts.packages.add(steps.join('.'));
    if (node.has('*')) continue;
    const name = steps.pop() ?? '';
    const alias = node.children[1] ? nameOf(node.children[1]) : name;
    const owner = ownerAt(reader, steps);
    // An operator of an object is named nowhere else.
    if (owner.op === 'member')
      facts.use(UseKind.Mention, owner, node.first?.children.at(-2) ?? node, owner.name);
    const path = member(owner, name);
    for (const key of [alias, typeKey(alias)]) reader.level.bind(key, path, true);
  }
}

/** What a script declares is its own, and whatever runs it may give it a receiver. */
export function readFile(reader: Reader, isScript: boolean): void {
  const { facts } = reader;
  const { children } = facts.tree.root;
  const steps = stepsOf(children.find(({ type }) => type === 'package_header'));
  reader.packageSteps = steps;
  const container = isScript ? facts.module : declarePackage(facts, steps);
  readImports(reader, [imported([packageAt(steps)])]);
  if (isScript) {
    const own = imported([declared(container)]);
    reader.open({ values: [own, UNKNOWN], types: [own] });
  } else {
    const annotations = children.flatMap((it) => (it.type === 'file_annotation' ? it.text : []));
    const name = /\bJvmName\s*\(\s*(?:name\s*=\s*)?"([^"]+)"/.exec(annotations.join())?.[1];
    reader.facade = facts.declare(name ?? FACADE, 'class', 0, container);
  }
  reader.inside(container, { container }, () =>
    reader.readAll(children.filter(({ type }) => !HEADER.has(type))),
  );
  if (reader.facade?.members) reader.define(typeKey(reader.facade.name), reader.facade, container);
}
