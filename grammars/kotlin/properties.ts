/** Properties, their accessors and their delegates; and local variables. */
import {
  declared,
  NOTHING,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { setterKey, Trait } from '../../server/src/model/facts';
import { OVERRIDE } from '../../server/src/model/nominal';
import { given, operate } from '../common/sought/calls';
import { nameOf } from '../common/sought/reader';
import { fieldKey } from '../jvm/packages';
import { declareReceiver, readBody } from './functions';
import { getterName, setterName, showToJava } from './java-names';
import { Modifiers, readAnnotations } from './modifiers';
import type { Handlers, Reader } from './reader';
import { isType, readTypeParameters } from './types';
import { declareVariables } from './variables';

const PARTS = /^(?:modifiers|type_parameters|type_constraints|getter|setter|property_delegate)$/;
/** Marks a public accessor for the rules, since reflection may call it. */
const ACCESSOR = 'kotlin.Accessor';

/** The value that it starts with, or that its delegate gives. */
function readValue(
  reader: Reader,
  node: SyntaxNode,
  variable: SyntaxNode,
  expected: Draft | undefined,
): Draft | undefined {
  const delegate = node.childOfType('property_delegate');
  if (!delegate) {
    const value = node.children.find((it) => it.start > variable.start && !PARTS.test(it.type));
    return value && reader.read(value, expected);
  }
  const holder = reader.read(delegate.first);
  const context = [given(UNKNOWN), given(UNKNOWN)];
  if (node.has('var')) operate(reader, holder, 'setValue', delegate, [...context, given(UNKNOWN)]);
  return operate(reader, holder, 'getValue', delegate, context);
}

function readLocal(reader: Reader, node: SyntaxNode, variable: SyntaxNode): void {
  const type = reader.optionalType(variable.children.find(isType));
  const local = declareVariables(reader, variable, 'variable', readValue(reader, node, variable, type), type);
  if (node.has('var')) local.traits |= Trait.Reassigned;
}

/** Declares a member or top-level property, under the keys by which Kotlin and Java find it. */
export function declareProperty(
  reader: Reader,
  node: SyntaxNode,
  at: SyntaxNode,
  traits = 0,
): DraftDeclaration {
  const { facts, home } = reader;
  const [name, modifiers] = [nameOf(at), new Modifiers(node)];
  const kind = home.container === home.type || traits & Trait.Getter ? 'property' : 'variable';
  const property = facts.declare(name, kind, traits | modifiers.traits(reader), home.container);
  if (modifiers.has('override')) property.signature = OVERRIDE;
  reader.define(fieldKey(name), facts.publish(property, at, node));
  showToJava(reader, fieldKey(name), property, modifiers, true);
  showToJava(reader, modifiers.annotated('JvmName') ?? getterName(name), property, modifiers, false);
  if (node.has('var') && !node.childOfType('setter')?.childOfType('function_body'))
    showToJava(reader, setterName(name), property, modifiers, false);
  return property;
}

/** Inside it, `field` is what the property holds. */
function readAccessor(
  reader: Reader,
  accessor: DraftDeclaration,
  node: SyntaxNode,
  held: Draft | undefined,
): void {
  const isPublic = reader.home.type && !(accessor.traits & (Trait.Private | Trait.TakesReceiver));
  if (isPublic) reader.facts.annotate(accessor, ACCESSOR, node);
  readAnnotations(reader, new Modifiers(node).annotations, accessor);
  reader.declareLocal('field', 'variable').type = held;
  const value = node.childOfType('identifier');
  if (value) reader.declareLocal(nameOf(value), 'parameter').type = held;
  accessor.parameters ??= [];
  readBody(reader, accessor, node.childOfType('function_body'));
}

function readSetter(
  reader: Reader,
  node: SyntaxNode,
  property: DraftDeclaration,
  extended: SyntaxNode | undefined,
): void {
  const { facts } = reader;
  const written = node.childOfType('setter');
  if (!written?.childOfType('function_body')) return;
  const traits = (property.traits & ~(Trait.Getter | Trait.Symbol | Trait.TakesReceiver)) | Trait.Setter;
  const setter = facts.publish(facts.declare(property.name, 'property', traits), written, written);
  setter.signature = property.signature;
  reader.define(setterKey(fieldKey(property.name)), setter);
  showToJava(reader, setterName(property.name), setter, new Modifiers(node), false);
  reader.inside(setter, { returning: undefined }, () => {
    readTypeParameters(reader, setter, node);
    reader.withReceiver(property.name, declareReceiver(reader, setter, extended), () =>
      readAccessor(reader, setter, written, declared(property)),
    );
  });
}

function readProperty(reader: Reader, node: SyntaxNode): undefined {
  const variable = node.children.find(({ type }) => type.endsWith('variable_declaration'));
  const at = variable?.childOfType('identifier');
  if (!variable) return;
  if (!reader.home.container || !at) {
    readLocal(reader, node, variable);
    return;
  }
  const written = node.childOfType('getter');
  const getter = written?.childOfType('function_body') && written;
  const extended = node.children.find((it) => isType(it) && it.start < variable.start);
  const property = declareProperty(reader, node, at, getter ? Trait.Getter : 0);
  const { owner } = reader.facts;
  reader.inside(property, { returning: property }, () => {
    readAnnotations(reader, new Modifiers(node).annotations, property);
    readTypeParameters(reader, property, node);
    const receiver = declareReceiver(reader, property, extended);
    const type = reader.optionalType(variable.children.find(isType) ?? getter?.children.find(isType));
    // The first value is worked out whether or not anything calls the getter.
    const value = reader.facts.within(getter ? owner : property, undefined, () =>
      readValue(reader, node, variable, type),
    );
    if (getter) {
      property.returns = type ?? value;
      reader.withReceiver(property.name, receiver, () =>
        readAccessor(reader, property, getter, property.returns),
      );
    } else {
      property.type = type;
      property.values = value && value !== NOTHING ? [value] : undefined;
    }
  });
  readSetter(reader, node, property, extended);
}

export const propertyHandlers: Handlers = { property_declaration: readProperty };
