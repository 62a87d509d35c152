/** Namespaces, `using`, linkage and templates: what changes the meaning of the names inside it. */
import {
  declared,
  instance,
  member,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, WHOLE_MODULE } from '../../server/src/model/facts';
import { pathOf, stepsOf } from './names';
import type { Handlers, Reader } from './reader';

/** Signs that a function template takes only some types. A macro may hide one. */
const CONDITIONS =
  /[eE]nable_?[iI]f|\brequires\b|\bdecltype\b|::\s*type\b|_t\s*<|\b[A-Z][A-Z_]{4,}\s*\(|template\s*<[^>]*=/;

/** All the blocks of one namespace in a file are one declaration. */
function namespaceNamed({ facts, place }: Reader, written: string): DraftDeclaration {
  // What a program adds to `std` must not hide the rest of it.
  const name = written === 'std' && place.namespace === facts.module ? '<std>' : written;
  const known = facts.declarationOf(place.namespace.members?.get(name));
  if (known?.kind === 'namespace') return known;
  const namespace = facts.declare(name, 'namespace', 0, place.namespace);
  facts.addMember(place.namespace, name, declared(namespace));
  return namespace;
}

function readInside(reader: Reader, names: readonly string[], body: SyntaxNode): void {
  const [name, ...inner] = names;
  if (name === undefined) {
    reader.readList(body);
    return;
  }
  const namespace = namespaceNamed(reader, name);
  reader.facts.within(namespace, reader.scopeOver([declared(namespace)]), () => {
    reader.at({ namespace, container: namespace }, () => readInside(reader, inner, body));
  });
}

function readNamespace(reader: Reader, node: SyntaxNode): undefined {
  const { facts, place } = reader;
  const [name, body] = [node.child('name'), node.child('body')];
  if (!body) return;
  if (!name) {
    reader.at({ traits: reader.internalLinkage }, () => reader.readList(body));
  } else if (node.has('inline')) {
    // Its members are those of the namespace around it, for which its name is then another.
    const outer =
      place.namespace === facts.module ? ({ op: 'global', name: '' } as const) : declared(place.namespace);
    facts.addMember(place.namespace, name.text, outer);
    reader.readList(body);
  } else {
    readInside(
      reader,
      stepsOf(name).map((it) => it?.text ?? ''),
      body,
    );
  }
}

function readUsing(reader: Reader, node: SyntaxNode): undefined {
  const { facts, place } = reader;
  const steps = node.first ? stepsOf(node.first) : [];
  const path = pathOf(reader, steps);
  if (!path) return;
  if (node.has('namespace') || node.has('enum')) {
    if (place.container) reader.define(WHOLE_MODULE, path.term);
    else facts.scope.sources = [...(facts.scope.sources ?? []), path.term];
  } else if (place.container?.kind !== 'class' || !path.scope) {
    // In the builds that leave it out, the name means what it did before.
    if (reader.isConditionalInFunction) reader.define(path.name, reader.name(path.name));
    reader.define(path.name, path.term);
  } else if (steps.at(-2)?.text.replace(/<[^]*/, '') === path.name) {
    place.container.traits &= ~Trait.GeneratedConstructor;
  } else {
    reader.define(path.name, member(path.scopeType ?? instance(path.scope), path.name));
  }
}

function readTypeParameters(reader: Reader, list: SyntaxNode | undefined): Draft[] {
  const { facts } = reader;
  return (list?.children ?? []).map((written) => {
    const node =
      (written.type === 'template_template_parameter_declaration' && written.children.at(-1)) || written;
    const isType = node.type.includes('type_parameter');
    const name = isType ? node.childOfType('type_identifier') : node.child('declarator');
    const isNamed = name && name.field !== 'default_type';
    const parameter = facts.declare(
      isNamed ? name.text.replace(/^[.*&\s]+/, '') : '',
      isType ? 'typeParameter' : 'parameter',
    );
    if (!isType) parameter.type = reader.type(node.child('type'));
    reader.type(node.child('default_type'));
    reader.read(node.child('default_value'));
    if (isNamed) facts.bind(parameter.name, parameter);
    return declared(parameter);
  });
}

function readTemplate(reader: Reader, node: SyntaxNode): undefined {
  reader.facts.inBlock(() => {
    const typeParameters = readTypeParameters(reader, node.child('parameters'));
    const start = reader.place.start ?? node.start;
    const head = reader.source.text.slice(node.start, node.children.at(-1)?.child('body')?.start ?? node.end);
    if (node.children.at(-1)?.child('declarator') && CONDITIONS.test(head)) {
      for (const parameter of typeParameters)
        Object.assign(reader.facts.declarationOf(parameter) ?? {}, { type: UNKNOWN });
    }
    reader.at({ typeParameters, start }, () => reader.readAll(node.children.filter(({ field }) => !field)));
  });
}

export const namespaceHandlers: Handlers = {
  namespace_definition: readNamespace,
  using_declaration: readUsing,
  template_declaration: readTemplate,
  template_parameter_list: (reader, node) => void readTypeParameters(reader, node),
  declaration_list(reader, node) {
    reader.readList(node);
    return undefined;
  },
  namespace_alias_definition(reader, { children: [name, target] }) {
    const path = target && pathOf(reader, stepsOf(target));
    if (name && path) reader.define(name.text, path.term);
    return undefined;
  },
  linkage_specification(reader, node) {
    reader.at({ hasCLinkage: node.child('value')?.text === '"C"' }, () => reader.read(node.child('body')));
    return undefined;
  },
};
