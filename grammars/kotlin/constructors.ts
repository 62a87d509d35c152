/** A class's header: its primary constructor, which is one symbol with the class, and its supertypes. */
import {
  builtin,
  declared,
  instance,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import { call, type Passed } from '../common/sought/calls';
import { nameOf } from '../common/sought/reader';
import type { Level } from '../common/sought/scopes';
import { CONSTRUCTOR } from '../jvm/packages';
import { passedIn } from './arguments';
import { Modifiers, readAnnotations } from './modifiers';
import { declareProperty } from './properties';
import type { Reader } from './reader';
import { isType, stepsIn } from './types';

/** `isOwn`: the call is part of the type itself, and so runs only a constructor. */
export function construct(
  reader: Reader,
  type: Draft,
  at: Span & { text: string },
  passed: Passed[],
  isOwn = false,
): void {
  const term: Draft = isOwn ? { op: 'member', of: type, name: CONSTRUCTOR } : { op: 'classOf', of: type };
  call(reader, { term, at, name: at.text, kind: isOwn ? UseKind.Implicit : UseKind.New }, passed);
}

function readParameter(
  reader: Reader,
  constructor: DraftDeclaration,
  node: SyntaxNode,
  at: SyntaxNode,
): DraftDeclaration {
  const modifiers = new Modifiers(node);
  const written = node.children.find(isType);
  const value = node.children.find((it) => it.start > (written?.start ?? Infinity));
  const traits = (value ? Trait.Optional : 0) | (modifiers.has('vararg') ? Trait.Rest : 0);
  const isProperty = node.has('val') || node.has('var');
  const parameter = isProperty
    ? declareProperty(reader, node, at, traits)
    : reader.facts.declare(nameOf(at), 'parameter', traits, constructor);
  const type = reader.type(written);
  parameter.type = traits & Trait.Rest ? builtin('[]', [type]) : type;
  readAnnotations(reader, modifiers.annotations, isProperty ? parameter : undefined);
  if (value) parameter.values = [reader.inside(reader.facts.owner, {}, () => reader.read(value, type))];
  reader.level.bind(parameter.name, declared(parameter));
  return parameter;
}

/** Gives its parameters. One that is a property is that very declaration, so that what is passed for it flows there. */
export function readPrimaryConstructor(
  reader: Reader,
  type: DraftDeclaration,
  node: SyntaxNode,
): DraftDeclaration[] {
  const header = node.childOfType('primary_constructor');
  if (!header) return [];
  const constructor = reader.facts.declare(type.name, 'constructor', 0, type);
  readAnnotations(reader, new Modifiers(header).annotations, type);
  const parameters = reader.inScope(() =>
    (header.childOfType('class_parameters')?.children ?? []).flatMap((it) => {
      const at = it.childOfType('identifier');
      return at ? readParameter(reader, constructor, it, at) : [];
    }),
  );
  constructor.parameters = parameters.map(({ index }) => index);
  constructor.signature = 'primary';
  reader.define(CONSTRUCTOR, constructor);
  if (new Modifiers(node).has('data')) {
    reader.generate(type, 'copy', instance(declared(type), type.typeParameters));
    for (const [at, parameter] of parameters.entries())
      reader.generate(type, `component${at + 1}`, declared(parameter));
  }
  return parameters;
}

/** `outer` is the scope without the class's own members, which its bases are needed to find. */
export function readBases(reader: Reader, type: DraftDeclaration, node: SyntaxNode, outer: Level): void {
  for (const specifier of node.childOfType('delegation_specifiers')?.children ?? []) {
    const inner = specifier.children.at(-1);
    const written = inner && isType(inner) ? inner : inner?.first;
    if (!inner || !written) continue;
    const { level } = reader;
    reader.level = outer;
    const base = reader.type(written);
    reader.level = level;
    // The class comes first, wherever it is written.
    const isClass = inner.type === 'constructor_invocation' && inner.children[1]?.text.startsWith('(');
    type.bases = isClass ? [base, ...(type.bases ?? [])] : [...(type.bases ?? []), base];
    reader.inside(type, {}, () => {
      // The receiver of a specification's block has only the words that declare tests.
      const passed = passedIn(reader, inner).map((it) =>
        reader.home.holdsTests ? { ...it, read: () => reader.read(it.node) } : it,
      );
      if (isClass) construct(reader, base, stepsIn(written).at(-1) ?? written, passed);
      else if (inner !== written) reader.read(inner.children[1]);
    });
  }
}
