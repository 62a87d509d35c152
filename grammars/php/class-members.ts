/** Methods, properties, constants and cases. */
import {
  declared,
  instance,
  perhaps,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { staticKey, Trait } from '../../server/src/model/facts';
import { readAnnotations, readAttributes } from './attributes';
import { typeIn } from './doc-types';
import { noteModelMethod } from './eloquent';
import { readFunction } from './functions';
import type { Host, Reader } from './reader';
import { refined } from './types';

const MAGIC =
  /^__(?:destruct|call|callstatic|get|set|isset|unset|sleep|wakeup|serialize|unserialize|tostring|invoke|set_state|clone|debuginfo)$/;

function traitsOf({ children }: SyntaxNode): number {
  let traits = 0;
  for (const { type, text } of children.filter((it) => it.type.endsWith('_modifier'))) {
    if (type === 'static_modifier') traits |= Trait.Static;
    // `private(set)` limits only writing.
    else if (text.toLowerCase() === 'private') traits |= Trait.Private;
  }
  return traits;
}

function requirementsOf({ facts }: Reader, host: Host): DraftDeclaration {
  host.required ??= facts.declare('', 'interface');
  host.declaration.conforms = [instance(declared(host.required))];
  return host.required;
}

function readHooks(reader: Reader, node: SyntaxNode): void {
  for (const hook of node.childOfType('property_hook_list')?.children ?? [])
    readFunction(reader, hook, reader.facts.declare('', 'function'));
}

function declareProperty(
  reader: Reader,
  node: SyntaxNode,
  name: SyntaxNode,
  owner: DraftDeclaration,
): DraftDeclaration {
  const { facts } = reader;
  const property = facts.publish(facts.declare(name.text, 'property', traitsOf(node), owner), name, node);
  facts.addMember(owner, property.name, declared(property));
  readAttributes(reader, node, property);
  facts.within(property, undefined, () => readHooks(reader, node));
  return property;
}

function readMethod(reader: Reader, node: SyntaxNode, host: Host): void {
  const { facts, names } = reader;
  const name = node.child('name');
  if (!name) return;
  const key = name.text.toLowerCase();
  const owner = host.isTrait && !node.child('body') ? requirementsOf(reader, host) : host.declaration;
  // Before PHP 8, a method that bears the name of its class was the constructor.
  const isImplicit = MAGIC.test(key) || (!names.namespace && key === host.declaration.name.toLowerCase());
  let traits = traitsOf(node) | (isImplicit ? Trait.Implicit : 0);
  if (key.startsWith('test') && !(traits & Trait.Private)) traits |= Trait.TestCase;
  const method = facts.declare(name.text, key === '__construct' ? 'constructor' : 'method', traits, owner);
  facts.addMember(owner, key, declared(facts.publish(method, name, node)));
  const tags = reader.docs.tagsOf(node);
  readAttributes(reader, node, method);
  readAnnotations(reader, tags, method);
  readFunction(reader, node, method, tags, (written, variable, parameter) => {
    const property = declareProperty(reader, written, variable, host.declaration);
    property.type = parameter.type;
    property.values = [perhaps(declared(parameter))];
  });
  noteModelMethod(reader, node, method, host.declaration);
}

function readProperties(reader: Reader, node: SyntaxNode, { declaration }: Host): void {
  const tags = reader.docs.tagsOf(node);
  for (const element of node.children) {
    const name = element.type === 'property_element' ? element.child('name') : undefined;
    if (!name) continue;
    const property = declareProperty(reader, node, name, declaration);
    readAnnotations(reader, tags, property);
    reader.facts.within(property, undefined, () => {
      const documented = typeIn(
        reader,
        tags.findLast((it) => it.name === 'var'),
      );
      property.type = refined(reader.optionalType(node.child('type')), documented);
      const value = element.child('default_value');
      if (value) property.values = [perhaps(reader.read(value))];
    });
  }
}

function declareConstant(
  reader: Reader,
  node: SyntaxNode,
  [name, value]: readonly (SyntaxNode | undefined)[],
  type?: Draft,
): void {
  const { facts } = reader;
  if (!name) return;
  const constant = facts.declareSymbol(name, 'property', node, traitsOf(node) | Trait.Static);
  facts.addMember(facts.owner, staticKey(constant.name), declared(constant));
  readAttributes(reader, node, constant);
  const content = facts.within(constant, undefined, () => reader.read(value));
  if (type) constant.type = type;
  else constant.values = [content];
}

export function readMember(reader: Reader, node: SyntaxNode, host: Host): void {
  if (node.type === 'method_declaration') {
    readMethod(reader, node, host);
  } else if (node.type === 'property_declaration') {
    readProperties(reader, node, host);
  } else if (node.type === 'enum_case') {
    declareConstant(
      reader,
      node,
      [node.child('name'), node.child('value')],
      instance(declared(host.declaration)),
    );
  } else if (node.type === 'const_declaration') {
    reader.type(node.child('type'));
    for (const { type, children } of node.children)
      if (type === 'const_element') declareConstant(reader, node, children);
  } else if (node.type === 'ERROR') {
    for (const inner of node.children) readMember(reader, inner, host);
  }
}
