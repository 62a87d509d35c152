/** Everything that gives a name or an attribute a value. */
import {
  builtin,
  declared,
  member,
  Scope,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import { readOptionalType, readType, readTypeParameters } from './annotations';
import { readPublicNames } from './imports';
import { named } from './names';
import { isPath, lastName, stringValue, unwrapped } from './nodes';
import { readSubscript, useArithmetic } from './protocols';
import { traitsOfName, type Handler, type Handlers, type Reader } from './reader';

const SEQUENCES = new Set([
  'pattern_list',
  'tuple_pattern',
  'list_pattern',
  'tuple',
  'list',
  'expression_list',
]);

/** The variable of that name in the scope, if any. */
function variableIn({ facts }: Reader, scope: Scope, name: string): DraftDeclaration | undefined {
  return scope.bindings
    .get(name)
    ?.map((meaning) => facts.declarationOf(meaning))
    .find(
      (it) =>
        it?.kind === 'variable' || it?.kind === 'parameter' || (it?.kind === 'property' && !it.parameters),
    );
}

function newVariable({ facts }: Reader, scope: Scope, name: SyntaxNode, whole: SyntaxNode): DraftDeclaration {
  if (scope.kind === 'function' || scope.kind === 'block') return facts.declare(name.text, 'variable');
  const traits = traitsOfName(name.text);
  if (scope.kind === 'class') return facts.declareSymbol(name, 'property', whole, traits | Trait.Static);
  return facts.publish(facts.declare(name.text, 'variable', traits, facts.module), name, whole);
}

/** Gives a name its value, which `read` works out inside the variable and before the name is bound. */
function bindName(
  reader: Reader,
  name: SyntaxNode,
  whole: SyntaxNode,
  read: (variable: DraftDeclaration) => Draft | undefined,
  inScope = reader.facts.scope,
): Draft {
  const { facts } = reader;
  const outer = inScope.kind === 'function' ? reader.frame?.outer?.get(name.text) : undefined;
  const scope = outer === 'global' ? facts.moduleScope : inScope;
  const known =
    outer === 'nonlocal' ? facts.declare(name.text, 'variable') : variableIn(reader, scope, name.text);
  const variable = known ?? newVariable(reader, scope, name, whole);
  const owner = variable.traits & Trait.Symbol && !outer ? variable : facts.owner;
  const value = facts.within(owner, undefined, () => read(variable));
  if (value && outer) {
    facts.assign(name.text, value, outer === 'global' ? scope : (scope.parent ?? scope));
  } else if (value) {
    if (variable.values || variable.kind === 'parameter') variable.traits |= Trait.Reassigned;
    (variable.values ??= []).push(value);
  }
  if (!known) facts.bind(variable.name, variable, scope);
  return value ?? UNKNOWN;
}

function noteField(
  reader: Reader,
  target: SyntaxNode,
  name: SyntaxNode,
  value: Draft | undefined,
  type?: Draft,
): void {
  const { facts } = reader;
  const object = target.child('object');
  const receiver = object?.type === 'identifier' ? facts.scope.lookUp(object.text)?.[0] : undefined;
  const container =
    receiver?.op === 'self' || receiver?.op === 'ownClass' ? facts.declarationOf(receiver.of) : undefined;
  if (container)
    facts.fields.push({ container, key: name.text, name, value, type, declares: traitsOfName(name.text) });
}

/** `kwargs["name"] = value` is a keyword argument on its way, and mostly ends in a field of that name. */
export function storeKeyword(
  { facts }: Reader,
  dictionary: SyntaxNode | undefined,
  key: SyntaxNode | undefined,
  value: Draft | undefined,
): void {
  const name = stringValue(key);
  if (!name || !value || dictionary?.type !== 'identifier') return;
  const traits = facts.declarationOf(facts.scope.lookUp(dictionary.text)?.[0])?.traits ?? 0;
  if (traits & Trait.Rest) facts.store(member(UNKNOWN, name), value);
}

export function assignTo(reader: Reader, wrapped: SyntaxNode, value: Draft | undefined, type?: Draft): void {
  const { facts } = reader;
  const target = unwrapped(wrapped);
  if (target.type === 'identifier') {
    bindName(reader, target, target, () => value);
  } else if (SEQUENCES.has(target.type)) {
    let positionsKnown = true;
    target.children.forEach((item, at) => {
      const rest = item.type.includes('splat');
      if (rest) positionsKnown = false;
      const part: Draft = { op: 'index', of: value ?? UNKNOWN, at: positionsKnown ? at : undefined };
      assignTo(reader, rest ? (item.first ?? item) : item, rest ? builtin('list', [part]) : part);
    });
  } else {
    const found = named(reader, target);
    const term = found
      ? facts.use(UseKind.Write, found.term, found.at, found.name)
      : target.type === 'subscript'
        ? readSubscript(reader, target, 'set')
        : reader.read(target);
    if (value) facts.store(term.op === 'index' ? term.of : term, value);
    if (found) noteField(reader, target, found.at, value, type);
    else storeKeyword(reader, target.first, target.children[1], value);
  }
}

/** `T = TypeVar("T", bound=Base)` and `Alias: TypeAlias = …`. Returns false for any other assignment. */
function readTypeDefinition(reader: Reader, node: SyntaxNode, name: SyntaxNode, value: SyntaxNode): boolean {
  const { facts } = reader;
  if (value.type === 'call' && lastName(value) === 'TypeVar') {
    const parameter = facts.declare(name.text, 'typeParameter');
    for (const argument of value.child('arguments')?.children.slice(1) ?? []) {
      const type = readType(reader, argument.child('value') ?? argument);
      if (argument.child('name')?.text === 'bound') parameter.type = type;
    }
    reader.define(parameter.name, declared(parameter));
    return true;
  }
  if (!/\bTypeAlias\b/.test(node.child('type')?.text ?? '')) return false;
  readAlias(reader, node, name, value);
  return true;
}

function readAlias(
  reader: Reader,
  node: SyntaxNode,
  name: SyntaxNode,
  value: SyntaxNode,
  parameters?: SyntaxNode,
): void {
  const { facts } = reader;
  const alias = facts.declareSymbol(name, 'type', node, traitsOfName(name.text));
  facts.within(alias, new Scope('block', reader.visibleScope), () => {
    readTypeParameters(reader, parameters, alias);
    alias.type = readType(reader, value);
  });
  reader.define(alias.name, declared(alias));
}

/** After `x: Base = Derived()`, a type checker takes `x` for a `Derived`. */
function narrowToAssigned({ facts }: Reader, assignment: SyntaxNode, value: Draft | undefined): void {
  const [left, type, right] = ['left', 'type', 'right'].map((field) => assignment.child(field));
  if (!type || !value || right?.type !== 'call' || facts.scope.kind !== 'function' || !isPath(left)) return;
  const made = lastName(right);
  if (/^_*[A-Z]/.test(made) && made !== lastName(type.first)) facts.narrow(left.text, { type: value });
}

function readAssignment(reader: Reader, node: SyntaxNode): Draft | undefined {
  const [left, right] = [node.child('left'), node.child('right')];
  if (!left) return undefined;
  if (left.type !== 'identifier') {
    const type = readOptionalType(reader, node.child('type'));
    const value = right && reader.read(right);
    assignTo(reader, left, value, type);
    narrowToAssigned(reader, node, value);
    return value;
  }
  if (right && readTypeDefinition(reader, node, left, right)) return undefined;
  readPublicNames(reader, left, right);
  const value = bindName(reader, left, node, (variable) => {
    const type = readOptionalType(reader, node.child('type'));
    variable.type ??= type;
    reader.locals.note(variable, right);
    return right && reader.read(right);
  });
  narrowToAssigned(reader, node, value);
  return value;
}

const declareOuter =
  (where: 'global' | 'nonlocal'): Handler =>
  ({ frame }, { children }) => {
    if (frame) for (const name of children) (frame.outer ??= new Map()).set(name.text, where);
    return undefined;
  };

export const bindingHandlers: Handlers = {
  assignment: readAssignment,
  augmented_assignment(reader, node) {
    const [left, right] = [node.child('left'), node.child('right')];
    if (left) readPublicNames(reader, left, right, true);
    const target = reader.read(left);
    const operand = reader.read(right);
    useArithmetic(reader, node, target, operand);
    reader.facts.store(target, operand);
    if (left && target.op === 'member')
      reader.facts.use(UseKind.Write, target, left.children[1] ?? left, target.name);
    return undefined;
  },
  named_expression(reader, node) {
    const name = node.child('name');
    const value = reader.read(node.child('value'));
    // Inside a comprehension it binds in the function around it.
    return name && bindName(reader, name, node, () => value, reader.facts.scope.frame);
  },
  type_alias_statement(reader, node) {
    const [left, right] = [node.child('left')?.first, node.child('right')];
    const name = left?.type === 'generic_type' ? left.first : left;
    // The grammar also reads `type(x).y = 1` as an alias.
    if (name?.type === 'identifier' && right) readAlias(reader, node, name, right, left?.children[1]);
    else reader.readAll(node.children);
    return undefined;
  },
  global_statement: declareOuter('global'),
  nonlocal_statement: declareOuter('nonlocal'),
};
