/** Traits, and the `impl` blocks that give types their methods. */
import {
  declared,
  instance,
  perhaps,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { ANY_TYPE, Trait, typeKey } from '../../server/src/model/facts';
import { ANY_INTERFACE, implementationsName } from '../../server/src/model/semantics';
import { readAlias } from './data-types';
import { declareEntry, entriesOf, traitsOfVisibility, visibilityOf, type Entry } from './entries';
import { declareFunction, readConstant, readFunction } from './functions';
import { readMacroName } from './macros';
import { allOf, lastName, nameOf } from './nodes';
import type { Reader } from './reader';
import { ASSOCIATED_ARGUMENTS, readBounds, readGenerics, readNamedType } from './types';

const UNNAMED_TYPES = new Map([
  ['array_type', 'slice'],
  ['tuple_type', 'tuple'],
  ['unit_type', 'tuple'],
  ['pointer_type', 'pointer'],
  ['function_type', '()'],
]);

const isAssociatedType = ({ node }: Entry): boolean =>
  node.type === 'type_item' || node.type === 'associated_type';

/** Such a method mostly passes on to one that the type has anyway, and which callers get instead. */
const callsOwnName = (method: SyntaxNode, name: string): boolean => {
  const body = method.child('body')?.text ?? '';
  return [`self.${name}(`, `self).${name}(`, `::${name}(`].some((call) => body.includes(call));
};

/** `shared`: the traits of visibility, where the members do not state their own. */
function readMembers(
  reader: Reader,
  body: SyntaxNode | undefined,
  container: DraftDeclaration,
  shared?: number,
): void {
  const { facts } = reader;
  const entries = entriesOf(body?.children ?? [], false);
  for (const entry of entries.filter(isAssociatedType)) {
    const kind = container.kind === 'interface' ? 'typeParameter' : 'type';
    entry.declaration = facts.declare(nameOf(entry.node.child('name') ?? entry.node), kind);
    facts.addAlternative(container, typeKey(entry.declaration.name), declared(entry.declaration));
  }
  for (const entry of entries) {
    const { node, declaration: type } = entry;
    const traits = shared ?? traitsOfVisibility(visibilityOf(node));
    if (type?.kind === 'type') {
      readAlias(reader, entry, type);
    } else if (type) {
      type.type = allOf(readBounds(reader, node.child('bounds')?.children));
    } else if (node.type.startsWith('function_') || node.type === 'const_item') {
      const isConstant = node.type === 'const_item';
      const member = isConstant
        ? declareEntry(reader, entry, 'property', traits | Trait.Static)
        : declareFunction(reader, entry, traits, true);
      if (shared && callsOwnName(node, member.name)) member.traits |= Trait.Optional;
      // With no receiver, nothing tells a function of `&T` from one that `T` derives.
      const isDoubtful = reader.setting.selfIsReference && !(member.traits & Trait.TakesReceiver);
      facts.addAlternative(container, member.name, isDoubtful ? perhaps(declared(member)) : declared(member));
      (isConstant ? readConstant : readFunction)(reader, entry, member);
    } else if (entry.opened) {
      readMacroName(reader, node);
    } else {
      reader.read(node);
    }
  }
}

/** Lets the linker ask whether anything of this kind has a member, without a search. */
function listKeys({ facts, lists }: Reader, name: string, { members }: DraftDeclaration): void {
  if (!members) return;
  const list = lists.get(name) ?? facts.declareExtension(name);
  lists.set(name, list);
  for (const key of members.keys()) facts.addMember(list, key, UNKNOWN);
}

export function readTrait(reader: Reader, { node }: Entry, trait: DraftDeclaration): void {
  const self: Draft = { op: 'self', of: declared(trait) };
  reader.inside(
    trait,
    { self, selfIsReference: false, container: trait, traits: trait.traits & Trait.TestOnly },
    () => {
      const bases = [
        ...readGenerics(reader, node, trait),
        ...readBounds(reader, node.child('bounds')?.children),
      ];
      if (bases.length > 0) trait.bases = bases;
      readMembers(reader, node.child('body'), trait, trait.traits & (Trait.Private | Trait.Exported));
      listKeys(reader, ANY_INTERFACE, trait);
    },
  );
}

/** The name that lookups on the type will ask by. */
function extendedName(reader: Reader, impl: SyntaxNode, type: SyntaxNode | undefined): string {
  const isParameter = impl
    .child('type_parameters')
    ?.children.some((it) => it.child('name')?.text === type?.text);
  if (!type || isParameter || type.type === 'macro_invocation' || lastName(type).startsWith('$'))
    return ANY_TYPE;
  if (type.type === 'bounded_type') return extendedName(reader, impl, type.first);
  const name = UNNAMED_TYPES.get(type.type) ?? lastName(type);
  return type.text.startsWith(name) ? (reader.aliases.get(name) ?? reader.names.originalOf(name)) : name;
}

/** A standard trait takes its associated type as an argument, as it does in a bound. */
function withAssociated(trait: Draft, { members }: DraftDeclaration): Draft {
  const associated = ASSOCIATED_ARGUMENTS.flatMap((name) => members?.get(typeKey(name)) ?? []);
  if (trait.op !== 'instance' || associated.length === 0) return trait;
  return instance(trait.of, [...(trait.args ?? []), ...associated.map((it) => instance(it))]);
}

export function readImpl(reader: Reader, { node, traits }: Entry): void {
  const [written, trait] = [node.child('type'), node.child('trait')];
  if (node.has('!')) return;
  let type = written;
  while (type?.type === 'reference_type') type = type.child('type');
  const extension = reader.facts.declareExtension(extendedName(reader, node, type));
  reader.inside(
    extension,
    { container: extension, frame: undefined, traits: reader.setting.traits | traits },
    () => {
      readGenerics(reader, node, extension);
      const isNamed = type && /^(?:generic_type|(?:scoped_)?type_identifier)$/.test(type.type);
      const self = type && isNamed ? readNamedType(reader, type, false) : reader.type(type);
      // One for every reference only passes calls on, and a reference is read as what it refers to.
      if (extension.name === ANY_TYPE && type !== written) extension.type = UNKNOWN;
      else if (self !== UNKNOWN) extension.type = self;
      reader.inSetting({ self, selfIsReference: type !== written }, () => {
        const conformed = reader.optionalType(trait);
        reader.setting.trait = conformed;
        readMembers(reader, node.child('body'), extension, trait && Trait.Exported);
        if (!conformed) return;
        extension.conforms = [withAssociated(conformed, extension)];
        listKeys(reader, implementationsName(reader.names.originalOf(lastName(trait))), extension);
      });
    },
  );
}
