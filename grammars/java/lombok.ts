/** The members that Lombok writes, so that calls through them keep their types. */
import { declared, instance } from '../../server/src/extract/draft';
import { Trait, typeKey } from '../../server/src/model/facts';
import { CONSTRUCTOR } from '../jvm/packages';
import { annotationNames } from './annotations';
import { generate, generateUnlessWritten } from './generated';
import { hasModifier } from './modifiers';
import { capitalised } from './names';
import type { ClassFrame, Field, Reader } from './reader';

function addAccessors(
  reader: Reader,
  { declaration: owner }: ClassFrame,
  field: Field,
  onClass: readonly string[],
): void {
  const { name, type, traits } = field.declaration;
  const names = [...annotationNames(field.node), ...(traits & Trait.Static ? [] : onClass)];
  const has = (...wanted: string[]): boolean => wanted.some((it) => names.includes(it));
  const isFlag = field.node.child('type')?.text === 'boolean';
  const stem = capitalised(isFlag ? name.replace(/^is(?=\p{Lu})/u, '') : name);
  const own = instance(declared(owner), owner.typeParameters);
  const shared = { traits: traits & Trait.Static };
  // Options of `@Accessors` drop the prefixes, and make setters return their object.
  if (has('Getter', 'Data', 'Value'))
    for (const it of [(isFlag ? 'is' : 'get') + stem, ...(has('Accessors') ? [name] : [])])
      generateUnlessWritten(reader, owner, { ...shared, name: it, returns: type });
  if (has('Setter', 'Data'))
    for (const it of [`set${stem}`, ...(has('Accessors') ? [name] : [])])
      generateUnlessWritten(reader, owner, { ...shared, name: it, parameters: [type], returns: own });
  if (has('With'))
    generateUnlessWritten(reader, owner, { name: `with${stem}`, parameters: [type], returns: own });
}

function addBuilder(reader: Reader, { declaration: owner }: ClassFrame, fields: readonly Field[]): void {
  const { facts } = reader;
  const key = typeKey(`${owner.name}Builder`);
  const builder =
    facts.declarationOf(owner.members?.get(key)) ?? facts.declare(`${owner.name}Builder`, 'class', 0, owner);
  facts.addMember(owner, key, declared(builder));
  // A written builder is completed, and then used by code that is not in sight.
  builder.traits |= builder.traits & Trait.Symbol ? Trait.Implicit : 0;
  const returns = instance(declared(builder));
  generateUnlessWritten(reader, owner, { name: 'builder', returns, traits: Trait.Static });
  generateUnlessWritten(reader, owner, { name: 'toBuilder', returns });
  if (builder.traits & Trait.Symbol) return;
  for (const { declaration } of fields)
    generateUnlessWritten(reader, builder, {
      name: declaration.name,
      parameters: [declaration.type],
      returns,
    });
  generateUnlessWritten(reader, builder, { name: 'build', returns: instance(declared(owner)) });
}

export function generateForLombok(reader: Reader, frame: ClassFrame, all: readonly Field[]): void {
  const names = frame.annotations.map(({ name }) => name);
  const has = (...wanted: string[]): boolean => wanted.some((it) => names.includes(it));
  for (const field of all) addAccessors(reader, frame, field, names);
  const fields = all.filter(({ declaration }) => !(declaration.traits & Trait.Static));
  const isFinal = (field: Field): boolean => has('Value') || hasModifier(field.node, 'final');
  const open = fields.filter((it) => !(isFinal(it) && it.declarator.child('value')));
  const required = open.filter((it) => isFinal(it) || annotationNames(it.node).includes('NonNull'));
  const lacksOwn =
    !frame.declaration.members?.has(CONSTRUCTOR) && !names.some((it) => it.endsWith('ArgsConstructor'));
  const lists = [
    has('NoArgsConstructor') && [],
    (has('RequiredArgsConstructor') || (lacksOwn && has('Data'))) && required,
    (has('AllArgsConstructor') || (lacksOwn && has('Value', 'Builder'))) && open,
  ];
  for (const list of lists) {
    const parameters = list && list.map(({ declaration }) => declaration.type);
    if (parameters) generate(reader.facts, frame.declaration, { name: CONSTRUCTOR, parameters });
  }
  if (has('Builder', 'SuperBuilder')) addBuilder(reader, frame, fields);
}
