/** Classes, traits, objects, enumerations, givens and `new`. */
import {
  builtin,
  declared,
  instance,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, typeKey } from '../../server/src/model/facts';
import { EXPORTED, SINGLETON } from '../../server/src/model/implicit';
import { nameOf } from '../common/sought/reader';
import { noteClass } from '../jvm/framework-declarations';
import { declarePackage } from '../jvm/packages';
import { construct, parentsOf, readBody } from './bodies';
import { CASE } from './companions';
import { readExpression } from './lambdas';
import { readAnnotations, says, traitsOf } from './modifiers';
import { openPackage } from './packages';
import { readParameterList } from './parameters';
import type { Handlers, Reader } from './reader';
import { lastNameIn, readTypeParameters } from './types';
import { declareValue } from './values';

/** Marks for the rules what derived code, as a decoder's, can make without naming it. */
const SEALED_CASE = 'scala.SealedCase';

const KINDS = new Map([
  ['trait_definition', 'interface'],
  ['enum_definition', 'enum'],
] as const);

export function declareTemplate(reader: Reader, node: SyntaxNode): DraftDeclaration | undefined {
  const { facts, home } = reader;
  const at = node.child('name');
  if (!at) return undefined;
  const kind = [...KINDS].find(([type]) => type === node.type)?.[1] ?? 'class';
  const type = facts.publish(
    facts.declare(nameOf(at), kind, traitsOf(reader, node) | Trait.GeneratedConstructor),
    at,
    node,
  );
  const isObject = node.type === 'object_definition';
  if (isObject) type.signature = SINGLETON;
  else if (node.has('case') || node.type === 'full_enum_case') type.signature = CASE;
  if (!isObject) reader.define(typeKey(type.name), type);
  // A local class is called by its name, unless an object has that.
  if (isObject || (!home.container && !reader.local(type.name))) reader.define(type.name, type);
  if (home.container && !isObject && says(node, 'implicit')) reader.wrappers.set(type, home.container);
  return type;
}

/** A case belongs to its enumeration's companion, which stands for the enumeration where there is none. */
function readCases(reader: Reader, owner: DraftDeclaration, cases: SyntaxNode): void {
  const base = instance(declared(owner));
  for (const node of cases.children) {
    const at = node.child('name');
    const type = node.type === 'full_enum_case' ? declareTemplate(reader, node) : undefined;
    if (type) {
      readBody(reader, type, node);
      type.bases ??= [base];
      reader.facts.annotate(type, SEALED_CASE, node);
    } else if (at) {
      const value = declareValue(reader, node, nameOf(at), at, Trait.Static);
      value.type = base;
      reader.inside(value, {}, () => reader.read(node.child('extend')));
    }
  }
}

function readTemplate(reader: Reader, node: SyntaxNode): undefined {
  const { facts } = reader;
  const type = reader.declaredAhead.get(node.start) ?? declareTemplate(reader, node);
  if (!type) return;
  const annotations = facts.within(type, undefined, () => readAnnotations(reader, node, type));
  noteClass(facts, { declaration: type, annotations, at: node.child('name') ?? node, whole: node });
  readBody(reader, type, node, annotations, (member) => {
    if (member.type === 'enum_case_definitions') readCases(reader, type, member);
    return member.type === 'enum_case_definitions';
  });
  if (!reader.home.container && type.signature === SINGLETON && reader.holdImplicits.has(type))
    type.traits |= Trait.Implicit;
  const isSealed = (parent: SyntaxNode): boolean => reader.sealedNames.has(lastNameIn(parent).text);
  if (node.has('case') && parentsOf(node).some(isSealed)) facts.annotate(type, SEALED_CASE, node);
  if (type.kind !== 'enum') return;
  reader.generate(type, 'valueOf', instance(declared(type)), Trait.Static);
  const values = facts.declare('values', 'property', Trait.Static, type);
  values.type = builtin('[]', [instance(declared(type))]);
  reader.define('values', values, type);
}

/** Its members are those of the package of its name. */
function readPackageObject(reader: Reader, node: SyntaxNode): undefined {
  const { facts, packageSteps } = reader;
  const at = node.child('name');
  if (!at) return;
  const steps = [...packageSteps, nameOf(at)];
  const container = declarePackage(facts, steps);
  const type = facts.publish(
    facts.declare(nameOf(at), 'class', Trait.Exported | Trait.Implicit, container),
    at,
    node,
  );
  type.signature = SINGLETON;
  reader.define(EXPORTED, type, container);
  reader.inScope(() => {
    openPackage(reader, steps);
    readBody(reader, type, node);
  });
  reader.packageSteps = packageSteps;
}

function readGiven(reader: Reader, node: SyntaxNode): undefined {
  const { facts } = reader;
  const [written, body] = [node.child('return_type'), node.child('body')];
  const at = node.child('name') ?? (written && lastNameIn(written));
  if (!at) return;
  const name = at.field === 'name' ? nameOf(at) : `given_${at.text}`;
  if (body?.type === 'with_template_body' || body?.type === 'template_body') {
    const type = facts.publish(facts.declare(name, 'class', traitsOf(reader, node)), at, node);
    type.signature = SINGLETON;
    reader.define(name, type);
    readBody(reader, type, node);
    return;
  }
  const value = declareValue(reader, node, name, at);
  reader.inside(value.place ? value : facts.owner, {}, () => {
    readTypeParameters(reader, value, node.child('type_parameters'));
    for (const part of node.children) {
      if (part.type === 'parameters') readParameterList(reader, part);
      else if (part.type === 'given_conditional') reader.type(part);
    }
    value.type = reader.type(written);
    readExpression(reader, body, value.type);
  });
}

function readNew(reader: Reader, node: SyntaxNode, expected = UNKNOWN): Draft {
  const [written, ...rest] = parentsOf(node);
  const isPlain = !node.childOfType('template_body') && rest.every(({ type }) => type === 'arguments');
  if (written && isPlain) return construct(reader, reader.type(written), written, rest[0]);
  const type = reader.facts.declare('', 'class', Trait.Handed);
  readBody(reader, type, node);
  // Without a parent, it takes the type that is expected of it.
  type.bases ??= [expected];
  return instance(declared(type));
}

export const templateHandlers: Handlers = {
  class_definition: readTemplate,
  trait_definition: readTemplate,
  object_definition: readTemplate,
  enum_definition: readTemplate,
  package_object: readPackageObject,
  given_definition: readGiven,
  instance_expression: readNew,
};
