/** Structs, unions and enums. */
import { declared, instance, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, typeKey } from '../../server/src/model/facts';
import { Tier } from '../../server/src/model/semantics';
import { pathInText, readAttributes, withAttributes, type Attributes } from './attributes';
import { declareEntry, traitsOfVisibility, visibilityOf, type Entry } from './entries';
import { fieldKey, nameOf } from './nodes';
import { variantField } from './patterns';
import type { Reader } from './reader';
import { readGenerics } from './types';

const STANDARD_DERIVES = /^(?:Debug|Clone|Copy|Default|Hash|(?:Partial)?(?:Eq|Ord)|Serialize|Error)$/;

/** Makes the fields members of `type`, and gives their types. */
function readFields(
  reader: Reader,
  list: SyntaxNode | undefined,
  type: DraftDeclaration,
  variant?: string,
): Draft[] {
  const { facts } = reader;
  const written = withAttributes(list?.children.filter((it) => it.type !== 'visibility_modifier') ?? []);
  return written.map(([node, attributes], position) => {
    const isNamed = node.type === 'field_declaration';
    const traits = variant ? 0 : traitsOfVisibility(visibilityOf(node));
    const field = isNamed
      ? declareEntry(reader, { node, attributes, traits: 0 }, 'property', traits)
      : facts.declare(String(position), 'property');
    facts.addAlternative(
      type,
      fieldKey(variant ? variantField(variant, field.name) : field.name),
      declared(field),
    );
    return facts.within(field, undefined, () => {
      readAttributes(reader, attributes);
      return (field.type = reader.type(isNamed ? node.child('type') : node));
    });
  });
}

/** A variant with positional fields is a constructor. Any other stands for a value of its enum. */
function readVariants(reader: Reader, list: SyntaxNode | undefined, type: DraftDeclaration): void {
  const { facts, setting } = reader;
  const globbed = facts.declare(Tier.Package, 'object');
  facts.addMember(type, Tier.Package, declared(globbed));
  for (const [node, attributes] of withAttributes(list?.children ?? [])) {
    const body = node.child('body');
    const isCalled = body?.type === 'ordered_field_declaration_list';
    const variant = declareEntry(
      reader,
      { node, attributes, traits: 0 },
      isCalled ? 'constructor' : 'property',
      Trait.Static,
    );
    facts.within(variant, undefined, () => {
      readAttributes(reader, attributes);
      reader.read(node.child('value'));
      const types = readFields(reader, body, type, nameOf(node.child('name') ?? node));
      if (!isCalled) return void (variant.type = setting.self);
      variant.returns = setting.self;
      variant.parameters = types.map(
        (it) => Object.assign(facts.declare('', 'parameter'), { type: it }).index,
      );
    });
    for (const container of [type, globbed])
      for (const key of [variant.name, typeKey(variant.name)])
        facts.addAlternative(container, key, declared(variant));
  }
}

/** A derive mostly implements the trait of its own name, whose provided methods the type then has. */
function readDerives(reader: Reader, { derived }: Attributes, type: DraftDeclaration): void {
  const { self } = reader.setting;
  for (const path of derived) {
    const trait = STANDARD_DERIVES.test(path.split('::').at(-1) ?? '')
      ? undefined
      : pathInText(reader, path, typeKey);
    if (trait)
      reader.facts.declareExtension(type.name, instance(declared(type))).conforms = [instance(trait, [self])];
  }
}

export function readDataType(reader: Reader, { node, attributes }: Entry, type: DraftDeclaration): void {
  reader.inside(type, { traits: type.traits & Trait.TestOnly, container: undefined }, () => {
    readGenerics(reader, node, type);
    reader.inSetting({ self: instance(declared(type), type.typeParameters) }, () => {
      readAttributes(reader, attributes);
      readDerives(reader, attributes, type);
      if (type.kind === 'enum') readVariants(reader, node.child('body'), type);
      else readFields(reader, node.child('body'), type);
    });
  });
}

export function readAlias(reader: Reader, { node }: Entry, alias: DraftDeclaration): void {
  reader.inside(alias, {}, () => {
    readGenerics(reader, node, alias);
    alias.type = reader.type(node.child('type'));
  });
}
