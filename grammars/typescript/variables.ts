/** Variable declarations, and the statements that open scopes for them. */
import { UNKNOWN, type Draft, type DraftDeclaration, type Scope } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import { useImplicitly } from '../common/implicit';
import { readScoped } from '../common/walker';
import { assignTo, useDisposal } from './assignments';
import { readClass } from './classes';
import { contextOfDeclared, readFunction } from './functions';
import { loadedModule } from './names';
import { isFunction, unwrapped } from './nodes';
import { joinedParts } from './paths';
import { destructure, localBinder } from './patterns';
import type { Handler, Handlers, Reader } from './reader';

function declareVariable(
  { facts }: Reader,
  name: SyntaxNode,
  whole: SyntaxNode,
  scope: Scope,
): DraftDeclaration {
  const earlier = facts.declarationOf(scope.bindings.get(name.text)?.[0]);
  if (earlier?.kind === 'variable' || earlier?.kind === 'parameter') {
    earlier.traits |= Trait.Reassigned;
    return earlier;
  }
  const variable =
    scope.kind === 'module'
      ? facts.declareSymbol(name, 'variable', whole, Trait.Private)
      : facts.declare(name.text, 'variable');
  facts.bind(variable.name, variable, scope);
  return variable;
}

/** What `require('x')`, `await import('x')` or a member of either names. */
function importedBy(reader: Reader, wrapped: SyntaxNode): Draft | undefined {
  const node = unwrapped(wrapped);
  const [object, property] = [node.child('object'), node.child('property')];
  if (node.type !== 'member_expression' || !object || !property) return loadedModule(reader, node);
  const of = loadedModule(reader, unwrapped(object));
  return of && { op: 'member', of, name: property.text };
}

/** Reads `const f = () => {}` and `const C = class {}` as a function and a class. */
function readDefinition(
  reader: Reader,
  node: SyntaxNode,
  name: SyntaxNode,
  value: SyntaxNode,
  scope: Scope,
): void {
  const { facts } = reader;
  const definition = facts.declareSymbol(
    name,
    value.type === 'class' ? 'class' : 'function',
    node,
    Trait.Private,
  );
  facts.bind(definition.name, definition, scope);
  facts.within(definition, undefined, () => {
    definition.type = reader.optionalType(node.child('type'));
    const written = node.child('value');
    const satisfied =
      written?.type === 'satisfies_expression' ? reader.optionalType(written.children[1]) : undefined;
    const expected = definition.type ?? satisfied;
    if (value.type === 'class') readClass(reader, value, definition);
    else readFunction(reader, value, definition, { ...contextOfDeclared(reader, definition), expected });
  });
}

/** The methods of a top-level `const api = {…}` are handed on only when `api` is, or when one hands on `this`. */
function keepTrackOfMethods({ facts }: Reader, variable: DraftDeclaration, value: SyntaxNode): void {
  const members = facts.declarationOf(variable.values?.[0])?.members;
  if (!members || variable.type || !(variable.traits & Trait.Symbol) || /\bthis\b(?!\.)/.test(value.text))
    return;
  for (const meaning of members.values()) {
    const method = facts.declarationOf(meaning);
    if (!method?.parameters) continue;
    method.traits &= ~Trait.Handed;
    variable.traits |= Trait.HoldsLiteral;
  }
}

function readDeclarator(reader: Reader, node: SyntaxNode, scope: Scope, isConstant: boolean): void {
  const { facts } = reader;
  const [pattern, value] = [node.child('name'), node.child('value')];
  if (!pattern) return;
  const imported = value && !node.child('type') ? importedBy(reader, value) : undefined;
  if (imported && !pattern.childOfType('rest_pattern')) {
    const alias = (name: SyntaxNode, meaning: Draft): void => {
      scope.bind(name.text, meaning);
    };
    destructure(reader, pattern, imported, alias, false);
  } else if (pattern.type !== 'identifier') {
    const type = reader.optionalType(node.child('type'));
    const actual = reader.read(value, type);
    destructure(reader, pattern, type ?? actual, (name, part) => {
      (declareVariable(reader, name, node, scope).values ??= []).push(part);
    });
  } else if (value && (isFunction(unwrapped(value)) || unwrapped(value).type === 'class')) {
    readDefinition(reader, node, pattern, unwrapped(value), scope);
  } else {
    const variable = declareVariable(reader, pattern, node, scope);
    if (isConstant) reader.locals.note(variable, value);
    const parts = isConstant && scope.kind === 'module' ? joinedParts(value) : undefined;
    if (parts) reader.joinedPaths.set(variable.name, parts);
    facts.within(variable, undefined, () => {
      variable.type ??= reader.optionalType(node.child('type'));
      if (value) (variable.values ??= []).push(reader.read(value, variable.type));
    });
    if (value && unwrapped(value).type === 'object') keepTrackOfMethods(reader, variable, value);
  }
}

const readDeclaration: Handler = (reader, node) => {
  const { scope } = reader.facts;
  for (const declarator of node.children) {
    readDeclarator(
      reader,
      declarator,
      node.type === 'variable_declaration' ? scope.frame : scope,
      node.has('const'),
    );
  }
  return undefined;
};

function readLoop(reader: Reader, node: SyntaxNode): undefined {
  const left = node.child('left');
  const source = reader.read(node.child('right'));
  const iterator = node.has('await') ? '[Symbol.asyncIterator]' : '[Symbol.iterator]';
  if (node.has('of')) useImplicitly(reader.facts, source, iterator, node.start);
  const element: Draft = { op: 'element', of: source };
  const awaited: Draft = node.has('await') ? { op: 'await', of: element } : element;
  const value: Draft = node.has('in') ? { op: 'builtin', name: 'string' } : awaited;
  reader.facts.inBlock(() => {
    const scope = node.has('var') ? reader.facts.scope.frame : reader.facts.scope;
    const declares = ['const', 'let', 'var', 'using'].some((keyword) => node.has(keyword));
    if (left) {
      destructure(reader, left, value, (target, part) => {
        if (declares) (declareVariable(reader, target, target, scope).values ??= []).push(part);
        else assignTo(reader, target, part);
      });
    }
    reader.read(node.child('body'));
  });
}

export const variableHandlers: Handlers = {
  lexical_declaration: readDeclaration,
  variable_declaration: readDeclaration,
  using_declaration(reader, node) {
    readDeclaration(reader, node);
    for (const { first: name } of node.children) useDisposal(reader, node, name);
    return undefined;
  },
  statement_block: readScoped,
  switch_body: readScoped,
  for_statement: readScoped,
  for_in_statement: readLoop,
  catch_clause(reader, node) {
    reader.facts.inBlock(() => {
      const parameter = node.child('parameter');
      if (parameter) destructure(reader, parameter, UNKNOWN, localBinder(reader));
      reader.read(node.child('body'));
    });
    return undefined;
  },
};
