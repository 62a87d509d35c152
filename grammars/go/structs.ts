/** Structs, interfaces, and the declarations that name types. */
import {
  declared,
  instance,
  Scope,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, type DeclarationKind } from '../../server/src/model/facts';
import { readFunction } from './functions';
import { isName, unwrapped } from './names';
import { traitsOfName, type Handlers, type Reader } from './reader';
import { childrenIn, readTypeParameters } from './types';

/** The name by which an embedded type is a field: `T` for `*pkg.T[A]`. */
function embeddedName(type: SyntaxNode | undefined): SyntaxNode | undefined {
  if (!type || isName(type)) return type;
  return embeddedName(type.child('name') ?? type.first);
}

function readFields(reader: Reader, struct: SyntaxNode, container: DraftDeclaration): void {
  const { facts } = reader;
  const order: string[] = [];
  reader.fields.set(container, order);
  for (const node of struct.first?.children ?? []) {
    const [written, names] = [node.child('type'), childrenIn(node, 'name')];
    const embedded = names.length === 0 ? embeddedName(written) : undefined;
    let type: Draft | undefined;
    for (const name of embedded ? [embedded] : names) {
      const field = facts.declare(name.text, 'property', traitsOfName(name.text), container);
      // An embedded field has no name of its own to ask about.
      if (container.traits & Trait.Symbol && !embedded && field.name !== '_')
        facts.publish(field, name, node);
      field.type = type ??= facts.within(field, undefined, () => reader.type(written));
      facts.addMember(container, field.name, declared(field));
      order.push(field.name);
    }
    if (embedded && type) (container.bases ??= []).push(type);
  }
}

function readInterface(reader: Reader, body: SyntaxNode, container: DraftDeclaration): void {
  const { facts } = reader;
  for (const node of body.children) {
    const name = node.type === 'method_elem' ? node.child('name') : undefined;
    if (name) {
      const traits = traitsOfName(name.text) | Trait.Bodyless | Trait.Virtual;
      const method = facts.declareSymbol(name, 'method', node, traits);
      readFunction(reader, node, method);
      facts.addMember(container, method.name, declared(method));
    } else {
      const embedded = reader.type(node);
      if (embedded !== UNKNOWN) (container.bases ??= []).push(embedded);
    }
  }
}

function kindOf(spec: SyntaxNode): DeclarationKind {
  if (spec.child('type')?.type === 'interface_type') return 'interface';
  return spec.type === 'type_alias' && spec.child('type')?.type !== 'struct_type' ? 'type' : 'class';
}

/** `whole` starts at the keyword when the declaration holds only this type. */
export function declareType(
  reader: Reader,
  spec: SyntaxNode,
  whole: SyntaxNode,
): DraftDeclaration | undefined {
  const name = spec.child('name');
  if (!name) return undefined;
  const kind = kindOf(spec);
  const traits = reader.traitsOf(name.text) | (kind === 'interface' ? Trait.Structural : 0);
  const declaration = reader.facts.declareSymbol(
    name,
    kind,
    whole,
    traits | (name.text === '_' ? Trait.Implicit : 0),
  );
  reader.define(declaration);
  return declaration;
}

export function readTypeSpec(reader: Reader, spec: SyntaxNode, declaration: DraftDeclaration): void {
  const { facts } = reader;
  const written = spec.child('type');
  if (!written) return;
  const body = unwrapped(written);
  facts.within(declaration, new Scope('block', facts.scope), () => {
    readTypeParameters(reader, spec.child('type_parameters'), declaration);
    if (declaration.kind === 'type') {
      declaration.type = reader.type(body);
    } else if (body.type === 'struct_type') {
      readFields(reader, body, declaration);
    } else if (body.type === 'interface_type') {
      readInterface(reader, body, declaration);
    } else if (body.type === 'function_type') {
      const signature = facts.declare('', 'function');
      readFunction(reader, body, signature);
      declaration.overloads = [signature.index];
    } else {
      declaration.bases = [reader.type(body)];
    }
  });
}

export const structHandlers: Handlers = {
  struct_type(reader, node) {
    const container = reader.facts.declare('', 'class');
    readFields(reader, node, container);
    return instance(declared(container));
  },
  interface_type(reader, node) {
    if (node.children.length === 0) return UNKNOWN;
    const container = reader.facts.declare('', 'object', Trait.Structural);
    reader.facts.within(container, undefined, () => {
      readInterface(reader, node, container);
    });
    return declared(container);
  },
};
