/** Functions, methods and constants. */
import { builtin, declared, UNKNOWN, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import { readAttributes, withAttributes } from './attributes';
import { declareEntry, type Entry } from './entries';
import { noteResult } from './expressions';
import { allOf, nameOf } from './nodes';
import { bindPattern } from './patterns';
import type { Reader } from './reader';
import { readGenerics } from './types';

/** A result that may be a function, perhaps under an alias. Others need no following. */
const CALLABLE_TYPE = /\bfn\b|Fn|Handler|Callback/;

const isReceiver = (node: SyntaxNode): boolean =>
  node.type === 'self_parameter' || node.child('pattern')?.type === 'self';

export function declareFunction(
  reader: Reader,
  entry: Entry,
  traits: number,
  isMember: boolean,
): DraftDeclaration {
  const { node, attributes } = entry;
  const takesReceiver = node.child('parameters')?.children.some(isReceiver);
  const role = takesReceiver ? Trait.TakesReceiver : isMember ? Trait.Static : 0;
  const kind = attributes.isTest ? 'test' : isMember || takesReceiver ? 'method' : 'function';
  const declaration = declareEntry(
    reader,
    entry,
    kind,
    traits | role | (node.child('body') ? 0 : Trait.Bodyless),
  );
  declaration.parameters = [];
  return declaration;
}

function readParameters(reader: Reader, list: SyntaxNode | undefined): number[] {
  const { facts, names } = reader;
  return withAttributes(list?.children ?? []).map(([node, attributes]) => {
    readAttributes(reader, attributes);
    const pattern = node.child('pattern');
    const name = isReceiver(node) ? 'self' : pattern?.type === 'identifier' ? nameOf(pattern) : '';
    const parameter = facts.declare(name, 'parameter', node.type === 'variadic_parameter' ? Trait.Rest : 0);
    parameter.type =
      node.type === 'self_parameter' ? reader.setting.self : reader.type(node.child('type') ?? node);
    if (name) names.locals.set(name, declared(parameter));
    else bindPattern(reader, pattern, parameter.type);
    return parameter.index;
  });
}

export function readFunction(
  reader: Reader,
  { node, attributes }: Entry,
  declaration: DraftDeclaration,
): void {
  const { facts } = reader;
  const [body, written] = [node.child('body'), node.child('return_type')];
  const traits = declaration.kind === 'test' ? Trait.TestOnly : declaration.traits & Trait.TestOnly;
  reader.inside(declaration, { frame: declaration, traits }, () => {
    readAttributes(reader, attributes);
    const selfBounds = readGenerics(reader, node, declaration);
    const isTrait = reader.setting.container?.kind === 'interface';
    const result = written ? reader.type(written) : builtin('tuple');
    const isAsync = node.childOfType('function_modifiers')?.has('async');
    declaration.returns = isAsync ? builtin('Future', [result]) : result;
    if (CALLABLE_TYPE.test(written?.text ?? '')) declaration.results = [];
    reader.inSetting(isTrait ? { self: allOf([reader.setting.self, ...selfBounds]) } : {}, () => {
      declaration.parameters = readParameters(reader, node.child('parameters'));
      noteResult(reader, reader.read(body, result));
    });
  });
  // An `impl` counts everywhere, wherever it stands.
  if (body && !/\bimpl\b/.test(body.text)) facts.hidden.push(body);
}

export function readConstant(
  reader: Reader,
  { node, attributes }: Entry,
  declaration: DraftDeclaration,
): void {
  reader.inside(declaration, { frame: undefined }, () => {
    readAttributes(reader, attributes);
    declaration.type = reader.type(node.child('type'));
    const value = reader.read(node.child('value'), declaration.type);
    if (value !== UNKNOWN) declaration.values = [value];
  });
}
