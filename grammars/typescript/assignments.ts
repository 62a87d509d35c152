/** Assignments, including those that define members of functions and prototypes. */
import {
  declared,
  member,
  perhaps,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { staticKey, Trait, UseKind } from '../../server/src/model/facts';
import { useImplicitly } from '../common/implicit';
import { readCommonJsExport } from './commonjs';
import { readFunction } from './functions';
import { named } from './names';
import { isFunction, unwrapped } from './nodes';
import { readFunctionEntry } from './objects';
import { destructure, localBinder } from './patterns';
import type { Handlers, Reader } from './reader';

function noteField(reader: Reader, name: SyntaxNode, value: Draft): void {
  const { facts } = reader;
  const self = facts.scope.lookUp('this')?.[0];
  if (self?.op !== 'self' && self?.op !== 'ownClass') return;
  const container = facts.declarationOf(self.of);
  if (!container || container.kind === 'object') return;
  const isStatic = self.op === 'ownClass';
  const declares = reader.typed ? undefined : isStatic ? Trait.Static : 0;
  facts.fields.push({ container, key: isStatic ? staticKey(name.text) : name.text, name, value, declares });
}

/** Records the write, and returns what takes the value. */
function readTarget(reader: Reader, wrapped: SyntaxNode): { term: Draft; take: (value: Draft) => void } {
  const { facts } = reader;
  const node = unwrapped(wrapped);
  if (node.type === 'identifier' || node.type === 'shorthand_property_identifier_pattern') {
    const term = facts.use(UseKind.Write, facts.name(node.text), node, node.text);
    return {
      term,
      take: (value) => {
        facts.assign(node.text, value);
      },
    };
  }
  const found = named(reader, node);
  const term = found ? facts.use(UseKind.Write, found.term, found.at, found.name) : reader.read(node);
  return {
    term,
    take: (value) => {
      facts.store(term.op === 'index' ? term.of : term, value);
      if (found && node.child('object')?.type === 'this') noteField(reader, found.at, value);
    },
  };
}

export function assignTo(reader: Reader, target: SyntaxNode, value: Draft): void {
  readTarget(reader, target).take(value);
}

function declarationNamed({ facts }: Reader, node: SyntaxNode | undefined): DraftDeclaration | undefined {
  return node?.type === 'identifier' ? facts.declarationOf(facts.scope.lookUp(node.text)?.[0]) : undefined;
}

/** The constructor function that `node` is the `prototype` of. */
function prototypeOwner(reader: Reader, node: SyntaxNode | undefined): DraftDeclaration | undefined {
  const owner =
    node?.child('property')?.text === 'prototype'
      ? declarationNamed(reader, node.child('object'))
      : undefined;
  return !reader.typed && (owner?.kind === 'function' || owner?.kind === 'class') ? owner : undefined;
}

function readPrototype(reader: Reader, literal: SyntaxNode, owner: DraftDeclaration): void {
  reader.facts.within(owner, undefined, () => {
    for (const entry of literal.children) {
      if (!readFunctionEntry(reader, entry, owner, { self: { op: 'self', of: declared(owner) } }))
        reader.read(entry);
    }
  });
}

/** Reads `A.prototype.f = function () {}` and, outside functions, `a.f = function () {}` as methods. */
function readAssignedMethod(
  reader: Reader,
  node: SyntaxNode,
  left: SyntaxNode,
  code: SyntaxNode,
): Draft | undefined {
  const { facts } = reader;
  const [object, name] = [left.child('object'), left.child('property')];
  if (!name || object?.type === 'this') return undefined;
  const constructor = prototypeOwner(reader, object);
  const holder = declarationNamed(reader, object);
  if (!constructor && (reader.frame || (reader.typed && holder?.kind !== 'function'))) return undefined;

  const container = constructor ?? holder;
  const traits = constructor ? 0 : Trait.Handed | Trait.Static;
  const method = facts.publish(facts.declare(name.text, 'method', traits, container), name, node);
  if (container)
    facts.addMember(container, constructor ? method.name : staticKey(method.name), declared(method));
  else reader.read(object);
  const self: Draft = constructor
    ? { op: 'self', of: declared(constructor) }
    : perhaps(holder ? declared(holder) : UNKNOWN);
  return readFunction(reader, code, method, { self });
}

/** `using name = …` disposes of the value when its block ends. */
export function useDisposal({ facts }: Reader, declaration: SyntaxNode, name: SyntaxNode | undefined): void {
  if (!name) return;
  const before = facts.tree.text.slice(Math.max(0, declaration.start - 'await '.length), name.start);
  const method = /\bawait\s+using\b/.test(before) ? '[Symbol.asyncDispose]' : '[Symbol.dispose]';
  useImplicitly(facts, facts.name(name.text), method, name.start, '[Symbol.dispose]');
}

function readAssignment(reader: Reader, node: SyntaxNode): Draft | undefined {
  const [left, right] = [node.child('left'), node.child('right')];
  if (!left || !right) return reader.read(left ?? right);
  const special =
    readCommonJsExport(reader, left, right) ??
    (isFunction(unwrapped(right)) ? readAssignedMethod(reader, node, left, unwrapped(right)) : undefined);
  if (special) return special;

  const owner = prototypeOwner(reader, left);
  if (owner && right.type === 'object') {
    readPrototype(reader, right, owner);
    return member(declared(owner), 'prototype');
  }
  // Whatever else becomes the prototype brings members that cannot be told.
  if (owner) owner.bases = [UNKNOWN];
  if (node.has('using') || left.type.endsWith('_pattern')) {
    const value = reader.read(right);
    const bind = node.has('using') ? localBinder(reader) : assignTo.bind(undefined, reader);
    destructure(reader, left, value, bind);
    if (node.has('using')) useDisposal(reader, node, left);
    return value;
  }
  const { term, take } = readTarget(reader, left);
  const value = reader.read(right, { op: 'written', of: term });
  take(value);
  return value;
}

export const assignmentHandlers: Handlers = {
  assignment_expression: readAssignment,
  augmented_assignment_expression(reader, node) {
    const left = node.child('left');
    const before = reader.read(left);
    const value = reader.read(node.child('right'));
    const replaces = node.has('??=') || node.has('||=') || node.has('&&=');
    // The receiver has been read once already; a second reading would count its calls twice.
    if (left && (left.type === 'identifier' ? replaces : /^[\w$#.]+$/.test(left.text))) {
      assignTo(reader, left, replaces ? value : { op: 'builtin', name: 'number' });
    }
    return replaces ? { op: 'either', args: [before, value] } : UNKNOWN;
  },
};
