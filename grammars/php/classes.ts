/** Classes, interfaces, traits and enums. */
import {
  declared,
  first,
  instance,
  member,
  perhaps,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import { readAnnotations, readAttributes } from './attributes';
import { readMember } from './class-members';
import { noteTemplates, typeIn, variableIn } from './doc-types';
import type { Tag } from './docblocks';
import { noteModel } from './eloquent';
import type { Host, Reader } from './reader';
import { isName, listOf, mentionClass } from './types';

const namesIn = (reader: Reader, clause: SyntaxNode | undefined): Draft[] =>
  clause?.children.flatMap((it) => (isName(it) ? mentionClass(reader, it) : [])) ?? [];

/** `A::f insteadof B` and `f as g`. Both give the class a member that is one of a trait's. */
function readAdaptations(
  reader: Reader,
  use: SyntaxNode,
  traits: readonly Draft[],
  type: DraftDeclaration,
): void {
  for (const { type: kind, children } of use.childOfType('use_list')?.children ?? []) {
    const [source, ...rest] = children;
    const owner = source?.first;
    const method = owner ? source.children[1] : source;
    const name = kind === 'use_as_clause' ? rest.find((it) => it.type === 'name') : method;
    if (!method || !name) continue;
    const owners = owner ? [mentionClass(reader, owner)] : traits;
    const meaning = first(owners.map((it) => member(instance(it), method.text.toLowerCase())));
    reader.facts.addMember(type, name.text.toLowerCase(), meaning);
  }
}

/** Members are searched in the traits, then in the parent, then in the interfaces. */
function readHeritage(reader: Reader, node: SyntaxNode, declaration: DraftDeclaration): Host {
  const parents = namesIn(reader, node.childOfType('base_clause'));
  const interfaces = namesIn(reader, node.childOfType('class_interface_clause'));
  const traits = (node.child('body')?.children ?? []).flatMap((use) => {
    const used = use.type === 'use_declaration' ? namesIn(reader, use) : [];
    if (used.length > 0) readAdaptations(reader, use, used, declaration);
    return used;
  });
  const bases = [...traits, ...parents, ...interfaces].map((it) => instance(it));
  if (bases.length > 0) declaration.bases = bases;
  const [parent = UNKNOWN] = parents;
  const isTrait = node.type === 'trait_declaration';
  // `parent` passes over the class's own traits, which `super` would search first.
  const inherited: Draft = traits.length > 0 || isTrait ? parent : { op: 'super', of: declared(declaration) };
  return { declaration, isTrait, parent, inherited };
}

/** A member that has no code of its own in the class. */
function addGivenMethod(
  { facts }: Reader,
  type: DraftDeclaration,
  key: string,
  returns: Draft | undefined,
): void {
  if (type.members?.has(key)) return;
  const method = Object.assign(facts.declare(key, 'method', Trait.AnyArity, type), {
    parameters: [],
    returns,
  });
  facts.addMember(type, key, declared(method));
}

/** `@property` tags describe what `__get` gives. */
function addDocumentedProperties(reader: Reader, tags: readonly Tag[], type: DraftDeclaration): void {
  const { facts } = reader;
  for (const tag of tags) {
    const name = tag.name.startsWith('property') ? variableIn(tag) : undefined;
    const content = name && !type.members?.has(name) ? typeIn(reader, tag) : undefined;
    if (!name || !content) continue;
    facts.addMember(type, name, declared(Object.assign(facts.declare(name, 'property'), { type: content })));
  }
}

export function readClass(
  reader: Reader,
  node: SyntaxNode,
  type: DraftDeclaration,
  tags: readonly Tag[],
): void {
  const { facts, host: outer, frame } = reader;
  const own = declared(type);
  noteTemplates(reader, tags);
  reader.frame = undefined;
  facts.within(type, undefined, () => {
    const host = (reader.host = readHeritage(reader, node, type));
    reader.withSelf({ op: 'self', of: own }, () => {
      readAttributes(reader, node, type);
      readAnnotations(reader, tags, type);
      const members = node.child('body')?.children ?? [];
      // A trait's methods may call an abstract one that is declared further down.
      const isAbstract = (it: SyntaxNode): boolean => host.isTrait && !!it.childOfType('abstract_modifier');
      for (const it of members) if (isAbstract(it)) readMember(reader, it, host);
      for (const it of members) if (!isAbstract(it)) readMember(reader, it, host);
      addDocumentedProperties(reader, tags, type);
    });
  });
  // The runner takes such a class even when it inherits all its tests.
  if (type.bases && type.name.endsWith('Test') && !node.childOfType('abstract_modifier'))
    type.traits |= Trait.TestHook;
  if (type.place) noteModel(reader, node, type);
  if (type.kind === 'enum') {
    for (const key of ['from', 'tryfrom']) addGivenMethod(reader, type, key, instance(own));
    addGivenMethod(reader, type, 'cases', listOf(perhaps(instance(own))));
  }
  reader.host = outer;
  reader.frame = frame;
}

export function readAnonymousClass(reader: Reader, node: SyntaxNode): Draft {
  const type = reader.facts.declare('', 'class', Trait.Handed);
  readClass(reader, node, type, []);
  return declared(type);
}
