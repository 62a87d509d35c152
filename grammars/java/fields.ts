/** Fields, and the constants of enumerations. */
import {
  declared,
  instance,
  member,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import { CONSTRUCTOR, fieldKey } from '../jvm/packages';
import { readAnnotations } from './annotations';
import { argumentsOf, readCall } from './calls';
import { functionIn, noteFunctionType } from './function-types';
import { traitsOf } from './modifiers';
import type { Field, Reader } from './reader';
import { withDimensions } from './types';

export function addField(reader: Reader, field: DraftDeclaration): Draft {
  const key = fieldKey(field.name);
  reader.facts.addMember(reader.facts.owner, key, declared(field));
  return reader.define(key, field);
}

export function declareFields(reader: Reader, node: SyntaxNode): Field[] {
  const isConstant = node.type === 'enum_constant';
  const declarators = isConstant ? [node] : node.children.filter(({ field }) => field === 'declarator');
  const isStatic = isConstant || node.type === 'constant_declaration';
  const traits = (isConstant ? Trait.Exported : traitsOf(reader, node)) | (isStatic ? Trait.Static : 0);
  return declarators.flatMap((declarator) => {
    const name = declarator.child('name');
    if (!name) return [];
    const declaration = reader.facts.declareSymbol(name, 'property', node, traits);
    noteFunctionType(reader, addField(reader, declaration), node.child('type'));
    return { declaration, node, declarator };
  });
}

/** Types come first, so that the code of any member can tell what a field further down is. */
export function readFieldType(reader: Reader, { declaration, node, declarator }: Field): void {
  const { facts, ownClass } = reader;
  facts.within(declaration, undefined, () => {
    readAnnotations(reader, node, declaration);
    const type =
      node === declarator && ownClass
        ? instance(declared(ownClass.declaration))
        : reader.optionalType(node.child('type'));
    declaration.type = type && withDimensions(type, declarator.child('dimensions'));
  });
}

export function readFieldValue(reader: Reader, { declaration, node, declarator }: Field): void {
  const { facts, ownClass } = reader;
  facts.within(declaration, undefined, () => {
    const [at, written] = [declarator.child('name'), declarator.child('value')];
    if (node === declarator && ownClass && at) {
      const callee = member(declared(ownClass.declaration), CONSTRUCTOR);
      if (ownClass.declaration.members?.has(CONSTRUCTOR))
        readCall(reader, { callee, at, name: at.text, args: argumentsOf(node) });
      else reader.readAll(argumentsOf(node));
      reader.read(node.child('body'), declaration.type);
    }
    if (!written) return;
    const value = reader.read(written, declaration.type);
    const isKept = !declaration.type || facts.crossings.noteOn(value) !== undefined;
    const held = isKept ? value : functionIn(reader, value);
    if (held) declaration.values = [held];
  });
}
