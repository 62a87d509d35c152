/** Classes, interfaces, objects and enumerations. */
import {
  builtin,
  declared,
  instance,
  member,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, typeKey, UseKind } from '../../server/src/model/facts';
import { COMPANION, SINGLETON } from '../../server/src/model/implicit';
import { nameOf } from '../common/sought/reader';
import { noteClass } from '../jvm/framework-declarations';
import { fieldKey, PACKAGE_PRIVATE } from '../jvm/packages';
import { isTestClassName } from '../jvm/tests';
import { passedIn } from './arguments';
import { construct, readBases, readPrimaryConstructor } from './constructors';
import { Modifiers, readAnnotations } from './modifiers';
import type { Handlers, Reader } from './reader';
import { isSpecification } from './tests';
import { isType, readTypeParameters } from './types';

const bodyOf = (node: SyntaxNode): SyntaxNode | undefined =>
  node.children.find(({ type }) => type.endsWith('class_body'));

/** A type that is nested, and not `inner`, sees the class around it but none of its instances. */
const isNested = (node: SyntaxNode): boolean =>
  /^(?:class_declaration|object_declaration|companion_object)$/.test(node.type) &&
  !new Modifiers(node).has('inner');

/** Reads all after the name. The constructor's plain parameters are in scope for initialisers only. */
function readInside(reader: Reader, type: DraftDeclaration, node: SyntaxNode): void {
  const members = bodyOf(node)?.children ?? [];
  const self: Draft = { op: 'self', of: declared(type) };
  const isOpen =
    type.kind === 'interface' || ['open', 'abstract', 'sealed'].some((it) => new Modifiers(node).has(it));
  const reach = (type.traits & Trait.Private && !isOpen) || !type.place ? PACKAGE_PRIVATE : 0;
  const home = { container: type, type, reach, returning: undefined, holdsTests: isSpecification(node) };
  reader.inside(type, home, () => {
    readTypeParameters(reader, type, node);
    const outer = reader.level;
    const own = { values: [declared(type)], types: [declared(type)] };
    reader.open(own);
    reader.level.hides = new Set(
      members.flatMap((it) => (isNested(it) ? typeKey(it.child('name')?.text ?? '') : [])),
    );
    const parameters = readPrimaryConstructor(reader, type, node);
    const bindParameters = (): void => {
      for (const it of parameters) reader.level.bind(it.name, declared(it));
    };
    reader.inScope(() => {
      bindParameters();
      readBases(reader, type, node, outer);
    });
    for (const member of members) {
      if (isNested(member) || member.type === 'enum_entry') {
        reader.read(member);
        continue;
      }
      reader.withReceiver(type.name, self, () => {
        const initialises =
          member.type === 'anonymous_initializer' ||
          (member.type === 'property_declaration' && !member.childOfType('getter'));
        if (initialises) bindParameters();
        reader.read(member);
      });
    }
  });
}

function declareType(reader: Reader, node: SyntaxNode, name: string, at: Span, traits = 0): DraftDeclaration {
  const { facts } = reader;
  const modifiers = new Modifiers(node);
  const isInterface = node.has('interface') || modifiers.has('annotation');
  const kind = isInterface ? 'interface' : modifiers.has('enum') ? 'enum' : 'class';
  const isRun =
    !reader.home.type &&
    kind === 'class' &&
    !modifiers.has('abstract') &&
    (isTestClassName(name) || isSpecification(node));
  const all = traits | modifiers.traits(reader) | Trait.GeneratedConstructor | (isRun ? Trait.TestHook : 0);
  const type = facts.publish(facts.declare(name, kind, all), at, node);
  reader.define(typeKey(name), type);
  if (!reader.home.container) reader.define(name, type);
  facts.within(type, undefined, () => {
    const annotations = readAnnotations(reader, modifiers.annotations, type);
    reader.annotationsOf.set(type, annotations);
    noteClass(facts, { declaration: type, annotations, at, whole: node });
  });
  // What a platform declares as `actual` is what common code, which knows it as `expect`, gets to run.
  const key = typeKey(`expect ${name}`);
  if (reader.package && modifiers.has('expect')) reader.define(key, type);
  if (reader.package && modifiers.has('actual'))
    type.conforms = [instance(facts.use(UseKind.Mention, member(reader.package, key), at, name))];
  return type;
}

/** A static field, by which Java names a singleton and anyone names an enumeration's constants. */
function declareField(reader: Reader, holder: DraftDeclaration, key: string, type: Draft): DraftDeclaration {
  const field = reader.facts.declare(key, 'property', Trait.Static | Trait.Exported, holder);
  field.type = type;
  reader.define(fieldKey(key), field, holder);
  return field;
}

function readClass(reader: Reader, node: SyntaxNode): undefined {
  const at = node.child('name');
  if (!at) return;
  const type = declareType(reader, node, nameOf(at), at);
  const own = instance(declared(type));
  if (node.type === 'object_declaration') {
    type.signature = SINGLETON;
    declareField(reader, type, 'INSTANCE', own);
  }
  readInside(reader, type, node);
  if (type.kind !== 'enum') return;
  (type.bases ??= []).push(builtin('Enum', [own]));
  reader.generate(type, 'values', builtin('[]', [own]), Trait.Static);
  reader.generate(type, 'valueOf', own, Trait.Static);
  declareField(reader, type, 'entries', builtin('List', [own]));
}

function readCompanion(reader: Reader, node: SyntaxNode): undefined {
  const { container } = reader.home;
  const written = node.child('name');
  const start = reader.facts.tree.text.indexOf('companion', node.childOfType('modifiers')?.end ?? node.start);
  const type = declareType(
    reader,
    node,
    written ? nameOf(written) : 'Companion',
    written ?? { start, end: start },
    Trait.Implicit,
  );
  type.signature = SINGLETON;
  if (container) {
    reader.define(COMPANION, type);
    reader.hosts.set(type, container);
    reader.define(fieldKey(type.name), type);
  }
  readInside(reader, type, node);
}

function readAnonymous(reader: Reader, node: SyntaxNode, base?: Draft): Draft {
  const type = reader.facts.declare('', 'class', Trait.Handed);
  if (base) type.bases = [base];
  readInside(reader, type, node);
  return instance(declared(type));
}

function readEntry(reader: Reader, node: SyntaxNode): undefined {
  const [type, at] = [reader.home.type, node.childOfType('identifier')];
  if (!type || !at) return;
  const own = instance(declared(type));
  const entry = reader.facts.publish(declareField(reader, type, nameOf(at), own), at, node);
  reader.inside(entry, {}, () => {
    readAnnotations(reader, new Modifiers(node).annotations, entry);
    construct(reader, own, at, passedIn(reader, node), true);
    if (bodyOf(node)) readAnonymous(reader, node, own);
  });
}

function readAlias(reader: Reader, node: SyntaxNode): undefined {
  const at = node.child('type');
  if (!at) return;
  const alias = reader.facts.declare(nameOf(at), 'type', new Modifiers(node).traits(reader));
  reader.define(typeKey(alias.name), reader.facts.publish(alias, at, node));
  reader.inside(alias, {}, () => {
    readTypeParameters(reader, alias, node);
    alias.type = reader.type(node.children.find(isType));
  });
}

export const classHandlers: Handlers = {
  class_declaration: readClass,
  object_declaration: readClass,
  companion_object: readCompanion,
  object_literal: (reader, node) => readAnonymous(reader, node),
  enum_entry: readEntry,
  type_alias: readAlias,
  anonymous_initializer(reader, node) {
    reader.facts.hidden.push(node);
    return reader.inside(reader.facts.owner, {}, () => reader.read(node.first));
  },
};
