/** `import`, `export` and namespaces. */
import { declared, either, member, Scope, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { staticKey, Trait, typeKey, WHOLE_MODULE } from '../../server/src/model/facts';
import { Timing } from '../../server/src/model/loads';
import { exportValue, exportWhole, markExported } from './commonjs';
import { decoratorsOf, readDecorators } from './decorators';
import { readGeneratedImport } from './generated-imports';
import { named } from './names';
import { keyName, namesIn, renamedBy, stringValue } from './nodes';
import type { Handlers, Reader } from './reader';

/** A script that asks whether it is a module is also loaded as a page's, where its top-level names are global. */
const TESTS_FOR_MODULES = /\btypeof\s+(?:module|exports|require)\s*[!=]=/;

function sourceOf(reader: Reader, node: SyntaxNode, style?: 'require'): Draft | undefined {
  const specifier = stringValue(node.child('source'));
  if (specifier === undefined) return undefined;
  const clause = node.childOfType('import_clause');
  const list =
    clause?.children.length === 1 ? clause.childOfType('named_imports') : node.childOfType('export_clause');
  // The tree of `export type *` is repaired, and has lost the keyword.
  const isMarked = node.has('type') || /^export\s+type\b/.test(node.text);
  const isTypeOnly = isMarked || (!!list?.first && list.children.every((it) => it.has('type')));
  const passedOn = reader.typed && list?.type === 'export_clause' ? list.children : [];
  const names = passedOn.flatMap((it) => (it.has('type') ? [] : typeKey(renamedBy(it)[0])));
  const manner = isTypeOnly ? { timing: Timing.Never } : { erasable: reader.typed, names };
  return reader.facts.loads.add(reader.facts.import(specifier, style), node, manner);
}

/** Whether an imported name is a value or a type is not known here, so it is bound as both. */
function bindImport({ facts }: Reader, local: SyntaxNode | undefined, module: Draft, name?: string): void {
  if (!local) return;
  facts.scope.bind(local.text, name === undefined ? module : member(module, name));
  facts.scope.bind(typeKey(local.text), member(module, typeKey(name ?? WHOLE_MODULE)));
}

/**
 * Leaves each name one meaning. A file may import a type and declare a value of that name, or the reverse; and a
 * namespace only adds members to the class, function or variable that shares its name.
 */
function mergeMeanings({ facts }: Reader, { bindings }: Scope): void {
  for (const [name, meanings] of bindings) {
    const own = meanings.length > 1 ? meanings.flatMap((meaning) => facts.declarationOf(meaning) ?? []) : [];
    const [namespace, ...values] = own;
    const [value] = values;
    if (namespace?.kind === 'namespace' && value) {
      for (const [key, meaning] of namespace.members ?? []) facts.addMember(value, key, meaning);
      bindings.set(name, values.map(declared));
    } else if (namespace) {
      bindings.set(name, own.map(declared));
    }
  }
}

function readImport(reader: Reader, node: SyntaxNode): undefined {
  reader.moduleSystem = 'es';
  if (readGeneratedImport(reader, node)) return;
  const required = node.childOfType('import_require_clause');
  const module = required ? sourceOf(reader, required, 'require') : sourceOf(reader, node);
  if (!module) return;
  if (required) bindImport(reader, required.first, module);
  for (const clause of node.childOfType('import_clause')?.children ?? []) {
    if (clause.type === 'identifier') bindImport(reader, clause, module, 'default');
    else if (clause.type === 'namespace_import') bindImport(reader, clause.first, module);
    else
      for (const item of clause.children)
        bindImport(reader, item.children.at(-1), module, renamedBy(item)[0]);
  }
}

function namesDeclaredBy(node: SyntaxNode): string[] {
  if (node.type === 'ambient_declaration' || node.type === 'expression_statement') {
    return node.children.flatMap(namesDeclaredBy);
  }
  if (node.childOfType('variable_declarator'))
    return node.children.flatMap((it) => namesIn(it.child('name')));
  const name = node.child('name') ?? node.first;
  return name ? [name.text.split('.')[0] ?? ''] : [];
}

function readReexport(reader: Reader, node: SyntaxNode, source: Draft): void {
  const { facts } = reader;
  const container = facts.owner;
  const [namespace, list] = [node.childOfType('namespace_export'), node.childOfType('export_clause')];
  if (namespace) facts.addMember(container, keyName(namespace.first) ?? 'default', source);
  else if (!list) (container.bases ??= []).push(source);
  for (const item of list?.children ?? []) {
    const [from, to] = renamedBy(item);
    // `export type { A }` must not hide a value named A that another export provides.
    const typeOnly = node.has('type') || item.has('type');
    if (!typeOnly || !container.members?.has(to)) facts.addMember(container, to, member(source, from));
    facts.addMember(container, typeKey(to), member(source, typeKey(from)));
  }
}

function readExport(reader: Reader, node: SyntaxNode): undefined {
  const { facts } = reader;
  const container = facts.owner;
  if (container === facts.module) reader.moduleSystem = 'es';
  const [source, declaration, value] = [
    sourceOf(reader, node),
    node.child('declaration'),
    node.child('value'),
  ];
  if (source) {
    readReexport(reader, node, source);
  } else if (declaration) {
    const decorated = facts.declarationOf(reader.read(declaration));
    if (decorated) readDecorators(reader, decoratorsOf(node), decorated);
    for (const local of namesDeclaredBy(declaration)) {
      reader.exports.push({ container, name: node.has('default') ? 'default' : local, local });
    }
  } else if (value) {
    const exported = exportValue(reader, 'default', value);
    const definition = facts.declarationOf(exported);
    if (definition?.kind === 'class') facts.addMember(container, typeKey('default'), exported);
    if (definition) readDecorators(reader, decoratorsOf(node), definition);
  } else if (node.has('=') && node.first) {
    exportWhole(reader, node.first);
  } else {
    for (const item of node.childOfType('export_clause')?.children ?? []) {
      const [local, name] = renamedBy(item);
      reader.exports.push({ container, name, local });
    }
  }
}

/** Resolves the exports of local names that were met since `from`, now that `scope` is complete. */
export function finishExports(reader: Reader, scope: Scope, from = 0): void {
  const { facts } = reader;
  if (reader.typed) mergeMeanings(reader, scope);
  for (const { container, name, local } of reader.exports.splice(from)) {
    const valueKey = container === facts.module ? name : staticKey(name);
    for (const [key, meanings] of [
      [valueKey, scope.lookUp(local)],
      [typeKey(name), scope.lookUp(typeKey(local))],
    ] as const) {
      if (!meanings) continue;
      const assignedAlready = container.members?.get(key)?.op === 'either';
      if (!assignedAlready)
        facts.addMember(container, key, facts.name(key === valueKey ? local : typeKey(local), scope));
      for (const meaning of meanings) {
        const declaration = facts.declarationOf(meaning);
        if (declaration) markExported(declaration, name);
      }
    }
  }
}

function readNamespaceBody(reader: Reader, body: SyntaxNode | undefined): void {
  const { facts } = reader;
  const from = reader.exports.length;
  facts.within(facts.owner, new Scope('module', facts.scope), () => {
    reader.readAll(body?.children ?? []);
    finishExports(reader, facts.scope, from);
  });
}

/** `namespace A.B {}`, whose exports become static members of any class or function named A. */
function readNamespace(reader: Reader, node: SyntaxNode, names: SyntaxNode[]): void {
  const { facts } = reader;
  const [name, ...inner] = names;
  if (!name) {
    readNamespaceBody(reader, node.child('body'));
    return;
  }
  const earlier = facts.declarationOf(facts.scope.bindings.get(name.text)?.[0]);
  const namespace = earlier ?? facts.declareSymbol(name, 'namespace', node, Trait.Private);
  if (!earlier) facts.bind(name.text, namespace);
  // Each block of a namespace sees what the earlier ones exported.
  const scope = new Scope('block', facts.scope);
  for (const [key, meaning] of earlier?.kind === 'namespace' ? (earlier.members ?? []) : []) {
    scope.bind(key.replace(/^\./, ''), meaning);
  }
  facts.within(namespace, scope, () => {
    readNamespace(reader, node, inner);
    const nested = inner[0] && scope.bindings.get(inner[0].text);
    if (inner[0] && nested) facts.addMember(namespace, staticKey(inner[0].text), either(nested));
  });
}

function partsOf(name: SyntaxNode | undefined): SyntaxNode[] {
  return name?.children.length ? name.children.flatMap(partsOf) : name ? [name] : [];
}

/** `declare global {}` and `declare module 'x' {}` add to what other files see. */
function readAugmentation(reader: Reader, body: SyntaxNode | undefined): void {
  const { facts } = reader;
  facts.ambient = true;
  facts.within(facts.declare('', 'namespace'), undefined, () => {
    const { moduleSystem } = reader;
    readNamespaceBody(reader, body);
    reader.moduleSystem = moduleSystem;
  });
}

function readModuleBlock(reader: Reader, node: SyntaxNode): undefined {
  if (node.child('name')?.type === 'string') readAugmentation(reader, node.child('body'));
  else readNamespace(reader, node, partsOf(node.child('name')));
}

/** Importers of a CommonJS module get the whole of it as its default. */
export function finishModule(reader: Reader): void {
  const { facts } = reader;
  finishExports(reader, facts.moduleScope);
  const { members } = facts.module;
  if (!members?.has('default') && (reader.moduleSystem === 'commonjs' || members?.has(WHOLE_MODULE))) {
    facts.addMember(facts.module, 'default', members?.get(WHOLE_MODULE) ?? declared(facts.module));
  }
  const runsAnywhere =
    reader.moduleSystem === 'commonjs' && !reader.typed && TESTS_FOR_MODULES.test(facts.tree.text);
  if (reader.moduleSystem && !runsAnywhere) return;
  facts.ambient = true;
  for (const declaration of facts.declarations) {
    if (declaration.parent === 0 && !(declaration.traits & Trait.Handed))
      declaration.traits &= ~Trait.Private;
  }
}

export const moduleHandlers: Handlers = {
  import_statement: readImport,
  export_statement: readExport,
  import_alias(reader, { children: [local, target] }) {
    const found = target && named(reader, target);
    if (!local || !found) return undefined;
    const { term, name } = found;
    reader.facts.scope.bind(local.text, term);
    reader.facts.scope.bind(
      typeKey(local.text),
      term.op === 'member' ? member(term.of, typeKey(name)) : term,
    );
    return undefined;
  },
  internal_module: readModuleBlock,
  module: readModuleBlock,
  ambient_declaration(reader, node) {
    if (node.has('global')) readAugmentation(reader, node.first);
    else reader.readAll(node.children);
    return undefined;
  },
};
