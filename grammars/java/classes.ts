/** Classes of every kind: top-level, nested, local and unnamed. */
import {
  builtin,
  declared,
  instance,
  member,
  Scope,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, typeKey, type DeclarationKind } from '../../server/src/model/facts';
import type { Annotation } from '../jvm/annotations';
import { noteClass } from '../jvm/framework-declarations';
import { isTestClassName } from '../jvm/tests';
import { readAnnotations } from './annotations';
import { readCreation } from './calls';
import { declareFields, readFieldType, readFieldValue } from './fields';
import { generateForEnum, generateForRecord } from './generated';
import { generateForLombok } from './lombok';
import { declareMethod, isConstructor, readMethod } from './methods';
import { traitsOf } from './modifiers';
import type { ClassFrame, Field, Handlers, Reader } from './reader';
import { useFactories } from './tests';
import { readTypeParameters } from './types';

const KINDS = new Map<string, DeclarationKind>([
  ['class_declaration', 'class'],
  ['record_declaration', 'class'],
  ['enum_declaration', 'enum'],
  ['interface_declaration', 'interface'],
  ['annotation_type_declaration', 'interface'],
]);
const FIELDS = new Set(['field_declaration', 'constant_declaration', 'enum_constant']);
const SUPERTYPES = new Set(['superclass', 'super_interfaces', 'extends_interfaces']);

const isMethod = (node: SyntaxNode): boolean =>
  node.type === 'method_declaration' ||
  node.type === 'annotation_type_element_declaration' ||
  isConstructor(node);

function declareClass(reader: Reader, node: SyntaxNode, traits: number): DraftDeclaration | undefined {
  const [name, kind] = [node.child('name'), KINDS.get(node.type)];
  if (!name || !kind) return undefined;
  const isRun =
    !reader.ownClass && isTestClassName(name.text) && !node.childOfType('modifiers')?.has('abstract');
  const type = reader.facts.declareSymbol(
    name,
    kind,
    node,
    traits | Trait.GeneratedConstructor | (isRun ? Trait.TestHook : 0),
  );
  reader.define(typeKey(name.text), type);
  return type;
}

/** Declares the members among `nodes` in the current owner. Gives its fields, and what reads each of the nodes. */
export function declareMembers(
  reader: Reader,
  nodes: readonly SyntaxNode[],
): { fields: Field[]; readings: (() => void)[] } {
  const { facts } = reader;
  const { owner } = facts;
  const fields: Field[] = [];
  const readings = nodes.map((node) => {
    if (FIELDS.has(node.type)) {
      const declaredHere = declareFields(reader, node);
      fields.push(...declaredHere);
      return () => declaredHere.forEach((it) => readFieldValue(reader, it));
    }
    const method = isMethod(node) ? declareMethod(reader, node, owner) : undefined;
    if (method) return () => readMethod(reader, node, method);
    const type = KINDS.has(node.type) ? declareClass(reader, node, traitsOf(reader, node)) : undefined;
    if (!type) return () => void reader.read(node);
    facts.addAlternative(owner, typeKey(type.name), declared(type));
    return () => readClass(reader, node, type);
  });
  return { fields, readings };
}

/** A method of the class itself hides those of the classes around it, and is overloaded by those of its bases. */
function bindMethods({ facts }: Reader, { declaration, self }: ClassFrame): void {
  for (const [key, meaning] of declaration.members ?? []) {
    const methods = (meaning.op === 'either' ? meaning.args : [meaning]).map((it) => facts.declarationOf(it));
    if (methods[0]?.kind !== 'method') continue;
    const areStatic =
      declaration.bases === undefined && methods.every((it) => it && it.traits & Trait.Static);
    facts.scope.bind(key, member(areStatic ? declared(declaration) : self, key));
  }
}

function readBody(
  reader: Reader,
  node: SyntaxNode,
  declaration: DraftDeclaration,
  annotations: readonly Annotation[],
): void {
  const { facts } = reader;
  const frame: ClassFrame = {
    declaration,
    node,
    annotations,
    self: { op: 'self', of: declared(declaration) },
  };
  const scope = new Scope('class', facts.scope);
  scope.sources = [frame.self];
  const body = (node.child('body') ?? node).children;
  const members = body.flatMap((it) => (it.type === 'enum_body_declarations' ? it.children : it));
  reader.classes.push(frame);
  facts.within(declaration, scope, () => {
    const { fields, readings } = declareMembers(reader, members);
    for (const field of fields) readFieldType(reader, field);
    if (node.type === 'record_declaration') generateForRecord(reader, node, declaration);
    if (node.type === 'enum_declaration') generateForEnum(reader, declaration);
    if (reader.importsFrom('lombok')) generateForLombok(reader, frame, fields);
    reader.completeClass?.(frame, fields);
    bindMethods(reader, frame);
    useFactories(reader, frame, annotations);
    reader.inFunction(undefined, () => readings.forEach((read) => read()));
  });
  reader.classes.pop();
}

function basesOf(reader: Reader, node: SyntaxNode, declaration: DraftDeclaration): Draft[] {
  const written = node.children
    .filter(({ type }) => SUPERTYPES.has(type))
    .flatMap((it) => (it.childOfType('type_list') ?? it).children)
    .map((it) => reader.type(it));
  if (node.type === 'record_declaration') return [reader.builtin('Record'), ...written];
  return node.type === 'enum_declaration'
    ? [builtin('Enum', [instance(declared(declaration))]), ...written]
    : written;
}

function readClass(reader: Reader, node: SyntaxNode, declaration: DraftDeclaration): void {
  const { facts } = reader;
  facts.within(declaration, new Scope('block', facts.scope), () => {
    const annotations = readAnnotations(reader, node, declaration);
    readTypeParameters(reader, node, declaration);
    const bases = basesOf(reader, node, declaration);
    if (bases.length > 0) declaration.bases = bases;
    // A permitted class cannot be removed on its own.
    reader.type(node.child('permits'));
    noteClass(facts, { declaration, annotations, whole: node, at: node.child('name') ?? node });
    readBody(reader, node, declaration, annotations);
  });
}

/** `base` is the class that it extends, or the interface that it implements. */
function readUnnamedClass(reader: Reader, body: SyntaxNode, base?: Draft): Draft {
  const declaration = reader.facts.declare('', 'class', Trait.GeneratedConstructor);
  if (base) declaration.bases = [base];
  readBody(reader, body, declaration, []);
  return instance(declared(declaration));
}

function readLocalClass(reader: Reader, node: SyntaxNode): undefined {
  const type = declareClass(reader, node, Trait.Private);
  if (type) readClass(reader, node, type);
}

export const classHandlers: Handlers = {
  ...Object.fromEntries([...KINDS.keys()].map((type) => [type, readLocalClass])),
  class_body: readUnnamedClass,
  object_creation_expression(reader, node, expected) {
    const { type, result } = readCreation(reader, node, expected);
    const body = node.childOfType('class_body');
    return body ? readUnnamedClass(reader, body, type) : result;
  },
};
