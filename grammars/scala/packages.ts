/** Package clauses. Each opens the package that it names, but not those on the way to it. */
import { declared, member } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { typeKey } from '../../server/src/model/facts';
import { nameOf } from '../common/sought/reader';
import { imported } from '../common/sought/scopes';
import { declarePackage, packageAt } from '../jvm/packages';
import { pairCompanions } from './companions';
import type { Handlers, Reader } from './reader';

export function openPackage(reader: Reader, steps: readonly string[]): void {
  const scopes = [imported([packageAt(steps)])];
  reader.packageSteps = steps;
  reader.open({ values: scopes, types: scopes });
}

/** What the file itself defines comes before what it imports with a wildcard. */
function bindOwnNames(reader: Reader, nodes: readonly SyntaxNode[]): void {
  reader.open({}, 'imports');
  for (const node of nodes) {
    const at = node.type.endsWith('_definition') ? node.child('name') : undefined;
    if (!at) continue;
    const isValue = /^(?:object|function|given)_/.test(node.type) || node.has('case');
    const path = member(packageAt(reader.packageSteps), nameOf(at));
    if (isValue) reader.level.bind(nameOf(at), path);
    if (!/^(?:object|function|given)_/.test(node.type)) reader.level.bind(typeKey(nameOf(at)), path);
  }
}

function readPackage(reader: Reader, steps: readonly string[], nodes: readonly SyntaxNode[]): void {
  const { packageSteps } = reader;
  const container = declarePackage(reader.facts, steps);
  const clause = nodes.findIndex((it) => it.type === 'package_clause' && !it.child('body'));
  reader.inside(container, { container }, () => {
    // The unnamed package is in sight only of its own files.
    if (steps.length > 0 || clause < 0) openPackage(reader, steps);
    let hasWildcards = false;
    for (const node of clause < 0 ? nodes : nodes.slice(0, clause)) {
      if (node.type === 'import_declaration') hasWildcards ||= /[_*]\s*\}?$/.test(node.text);
      else if (hasWildcards) bindOwnNames(reader, nodes);
      hasWildcards &&= node.type === 'import_declaration';
      reader.read(node);
    }
    if (clause >= 0) readPackage(reader, [...steps, ...stepsOf(nodes[clause])], nodes.slice(clause + 1));
  });
  pairCompanions(reader, container);
  reader.packageSteps = packageSteps;
}

const stepsOf = (clause: SyntaxNode | undefined): string[] =>
  clause?.child('name')?.children.map(nameOf) ?? [];

/** What a script defines is its own. */
export function readFile(reader: Reader, isScript: boolean): void {
  const { module, tree } = reader.facts;
  if (!isScript) {
    readPackage(reader, [], tree.root.children);
    return;
  }
  const scopes = [imported([declared(module)]), imported([packageAt([])])];
  reader.open({ values: scopes, types: scopes });
  const statements = tree.root.children.filter(({ type }) => type !== 'package_clause');
  reader.inside(module, { container: module }, () => reader.readAll(statements));
  pairCompanions(reader, module);
}

export const packageHandlers: Handlers = {
  package_clause(reader, node) {
    readPackage(reader, [...reader.packageSteps, ...stepsOf(node)], node.child('body')?.children ?? []);
    return undefined;
  },
};
