/** Variables, constants and assignments. A variable keeps the type of its first value, whatever it is given later. */
import {
  builtin,
  mayHoldFunction,
  NOTHING,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import { readFunction } from './functions';
import { readNamed, unwrapped } from './names';
import type { Handlers, Reader } from './reader';
import { childrenIn, isUntyped } from './types';

/** The values for `count` names. A call may give them all; anything else gives one, and then a flag. */
function spread(nodes: readonly SyntaxNode[], values: Draft[], count: number): Draft[] {
  const [of] = values;
  if (!of || values.length >= count) return values;
  const isCall = nodes[0] && /^(?:call|type_conversion)_expression$/.test(unwrapped(nodes[0]).type);
  return isCall ? Array.from({ length: count }, (_, at) => ({ op: 'index', of, at })) : [of, builtin('bool')];
}

function readValues(reader: Reader, list: SyntaxNode | undefined, count: number): Draft[] {
  const nodes = list?.children ?? [];
  return spread(
    nodes,
    nodes.map((node) => reader.read(node)),
    count,
  );
}

export function declareLocal(reader: Reader, name: string, value: Draft = UNKNOWN, type?: Draft): void {
  const variable = reader.facts.declare(name, 'variable');
  variable.type = type;
  if (value !== UNKNOWN) variable.values = [value];
  reader.define(variable);
}

/** Notes that a variable may come to hold something else, and so is not just another name for its first value. */
export function release(variable: DraftDeclaration | undefined): void {
  if (variable?.kind === 'variable') variable.type ??= variable.values?.[0] ?? UNKNOWN;
}

function putInto({ facts }: Reader, container: Draft, value: Draft): void {
  release(facts.declarationOf(container));
  facts.store(container, value);
}

export function assign(reader: Reader, wrapped: SyntaxNode, value: Draft = UNKNOWN): void {
  const { facts } = reader;
  const node = unwrapped(wrapped);
  if (node.text === '_') return;
  const target = readNamed(reader, node, UseKind.Write) ?? reader.read(node);
  if (target.op === 'index') {
    putInto(reader, target.of, value);
    return;
  }
  const known = facts.declarationOf(target);
  if (known?.kind === 'function') known.traits |= Trait.Reassigned;
  if (!known || known.traits & Trait.Symbol) {
    facts.store(target, value);
    return;
  }
  release(known);
  if (mayHoldFunction(value)) (known.values ??= []).push(value);
}

/** The literal of `name := func() {…}`, which people think of as a function of that name. */
function namedLiteral(names: readonly SyntaxNode[], values: SyntaxNode | undefined): SyntaxNode | undefined {
  const literal = values?.first;
  return names.length === 1 && names[0]?.text !== '_' && literal?.type === 'func_literal'
    ? literal
    : undefined;
}

/** Declares the names of one line of a `var` or `const`. Binding them is left to the caller. */
export function declareVariables(reader: Reader, spec: SyntaxNode, whole: SyntaxNode): DraftDeclaration[] {
  const { facts, atTopLevel } = reader;
  const names = childrenIn(spec, 'name');
  const kind = !spec.child('type') && namedLiteral(names, spec.child('value')) ? 'function' : 'variable';
  return names.map((name) => {
    if (kind === 'variable' && (!atTopLevel || name.text === '_')) return facts.declare(name.text, kind);
    // Any file may give a package's variable another value, as tests often do.
    const reassigned = kind === 'function' && atTopLevel ? Trait.Reassigned : 0;
    return facts.declareSymbol(name, kind, whole, reader.traitsOf(name.text) | reassigned);
  });
}

/** `previous` is the line above in a group of constants, whose type a bare name repeats. */
export function readVariables(
  reader: Reader,
  spec: SyntaxNode,
  variables: readonly DraftDeclaration[],
  previous: readonly DraftDeclaration[],
): void {
  const [owner] = variables;
  const [written, list] = [spec.child('type'), spec.child('value')];
  if (!owner) return;
  if (owner.kind === 'function' && list?.first) {
    readFunction(reader, list.first, owner);
    return;
  }
  reader.facts.within(owner.traits & Trait.Symbol ? owner : reader.facts.owner, undefined, () => {
    const type = reader.optionalType(written);
    const values = readValues(reader, list, variables.length);
    for (const [at, variable] of variables.entries()) {
      const value = values[at];
      variable.type = type ?? (list ? undefined : previous[at]?.type);
      if (value) variable.values = [value];
      if (spec.type === 'const_spec' && value && isUntyped(value)) variable.type ??= NOTHING;
      if (reader.atTopLevel || spec.type === 'const_spec') release(variable);
    }
  });
}

export const variableHandlers: Handlers = {
  short_var_declaration(reader, node) {
    const { facts } = reader;
    const [names, list] = [node.child('left')?.children ?? [], node.child('right')];
    const literal = namedLiteral(names, list);
    if (literal && names[0]) {
      const closure = facts.declareSymbol(names[0], 'function', node, Trait.Private);
      readFunction(reader, literal, closure);
      reader.define(closure);
      return undefined;
    }
    const values = readValues(reader, list, names.length);
    for (const [at, name] of names.entries()) {
      if (facts.scope.bindings.has(name.text)) assign(reader, name, values[at]);
      else declareLocal(reader, name.text, values[at]);
    }
    return undefined;
  },
  assignment_statement(reader, node) {
    const targets = node.child('left')?.children ?? [];
    const values = readValues(reader, node.child('right'), targets.length);
    for (const [at, target] of targets.entries())
      assign(reader, target, node.has('=') ? values[at] : undefined);
    return undefined;
  },
  send_statement(reader, node) {
    putInto(reader, reader.read(node.child('channel')), reader.read(node.child('value')));
    return undefined;
  },
};
