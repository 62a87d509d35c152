/** Names, bare and qualified, and members. */
import {
  builtin,
  first,
  instance,
  member,
  perhaps,
  UNKNOWN,
  type Draft,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import type { Named } from '../common/named';
import type { Handlers, Reader } from './reader';
import { global, pointee, pointerTo, TOP_LEVEL, withAccess } from './terms';

export interface Path extends Named {
  /** Written template arguments. */
  args?: Draft[];
  /** What stands before the last `::`, and the same as a type, with its template arguments. */
  scope?: Draft;
  scopeType?: Draft;
  inStd?: boolean;
}

const TEMPLATES = new Set(['template_function', 'template_type', 'template_method']);
const NAMES = /^(?:(?:type_|field_|namespace_)?identifier|destructor_name|operator_name|operator_cast)$/;
const PAIR_FIELDS = ['first', 'second'];

/** An operator's name has no spaces but those between words. */
export function spellingOf({ type, text }: SyntaxNode): string {
  if (type.endsWith('identifier') && !text.startsWith('operator')) return text;
  const name = type === 'operator_cast' ? text.replace(/\s*\([^]*$/, '') : text;
  return name.replaceAll(/\s+/g, ' ').replaceAll(/ (?!\w)|(?<!\w) /g, '');
}

export const isName = ({ type }: SyntaxNode): boolean =>
  NAMES.test(type) || TEMPLATES.has(type) || type === 'qualified_identifier';

/** The steps of `a::b<T>::c`. A leading `::` is an undefined step. */
export function stepsOf(node: SyntaxNode): (SyntaxNode | undefined)[] {
  if (node.type === 'dependent_name') return node.first ? stepsOf(node.first) : [];
  if (node.type === 'nested_namespace_specifier') return node.children.flatMap(stepsOf);
  const name = node.type === 'qualified_identifier' ? node.child('name') : undefined;
  if (!name) return [node];
  const scope = node.child('scope');
  return [...(scope ? stepsOf(scope) : [undefined]), ...stepsOf(name)];
}

/** The name itself, without template arguments. */
export const bareOf = (step: SyntaxNode): SyntaxNode =>
  (TEMPLATES.has(step.type) ? step.child('name') : step) ?? step;

/**
 * A qualifier that means nothing may be a namespace that a macro opens, whose members were read as top-level
 * names.
 */
export function qualifierNamed(reader: Reader, name: string): Draft {
  const { facts } = reader;
  // A variable hides no namespace or class before `::`.
  const isVariable = (it: Draft): boolean =>
    /^(?:variable|parameter)$/.test(facts.declarationOf(it)?.kind ?? '');
  let { scope } = facts;
  while (scope.parent && scope.lookUp(name)?.some(isVariable)) scope = scope.parent;
  const meaning = scope.meaningOf(name);
  if (meaning.op !== 'first' && meaning.op !== 'global') return meaning;
  return name === 'std' ? global(name) : first([meaning, perhaps(global(TOP_LEVEL))]);
}

function templateArguments(reader: Reader, step: SyntaxNode): Draft[] | undefined {
  const list = TEMPLATES.has(step.type) ? step.child('arguments') : undefined;
  const isSmartPointer = /^(?:unique_ptr|shared_ptr|make_unique|make_shared|optional)$/.test(
    bareOf(step).text,
  );
  return list?.children.map((it) => {
    if (it.type !== 'type_descriptor') {
      reader.read(it);
      return UNKNOWN;
    }
    const type = reader.type(it);
    return isSmartPointer && it.children.length === 1 ? withAccess(type, false) : type;
  });
}

/** Records the uses of all steps but the last. `keyOf` gives the key under which the last is looked up. */
export function pathOf(
  reader: Reader,
  steps: readonly (SyntaxNode | undefined)[],
  keyOf: (name: string) => string = (name) => name,
): Path | undefined {
  let path: Path | undefined;
  for (const [position, step] of steps.entries()) {
    if (!step) continue;
    const at = bareOf(step);
    const name = spellingOf(at);
    const isLast = position === steps.length - 1;
    const key = isLast ? keyOf(name) : name;
    const inStd = path?.inStd ?? name === 'std';
    if (path && !inStd) reader.facts.use(UseKind.Mention, path.term, path.at, path.name);
    const scope = path?.term;
    const scopeType = path && instance(path.term, path.args);
    let term: Draft;
    if (!NAMES.test(at.type)) term = reader.type(at);
    // Through the type, its template's arguments reach the types inside it.
    else if (scopeType && path?.args && !inStd && at.type === 'type_identifier')
      term = member(scopeType, key);
    else if (scope) term = member(scope, key);
    else if (position > 0) term = global(key);
    else term = isLast ? reader.name(key) : qualifierNamed(reader, name);
    path = { term, at, name, args: templateArguments(reader, step), scope, scopeType, inStd };
  }
  return path;
}

function memberPath(reader: Reader, node: SyntaxNode): Path | undefined {
  const [object, field] = [node.child('argument'), node.child('field')];
  const value = readObject(reader, object);
  const steps = field ? stepsOf(field) : [];
  const step = steps.at(-1);
  if (!step) return undefined;
  if (steps.length > 1) return pathOf(reader, steps);
  const at = bareOf(step);
  const name = spellingOf(at);
  const owner = node.has('->') ? pointee(value) : value;
  return { term: member(owner, name), at, name, args: templateArguments(reader, step), scope: owner };
}

export function named(reader: Reader, node: SyntaxNode): Path | undefined {
  if (node.type === 'field_expression') return memberPath(reader, node);
  return isName(node) ? pathOf(reader, stepsOf(node)) : undefined;
}

export function readNamed(reader: Reader, node: SyntaxNode, kind: UseKind): Draft | undefined {
  const path = named(reader, node);
  if (!path) return undefined;
  const { term, at, name, scope } = path;
  if (path.inStd) return UNKNOWN;
  reader.facts.use(kind, term, at, name);
  const slot = reader.hasClasses && node.type === 'field_expression' ? PAIR_FIELDS.indexOf(name) : -1;
  return scope && slot >= 0 && kind !== UseKind.Write
    ? first([{ op: 'index', of: scope, at: slot }, term])
    : term;
}

/** Reads a value that is used only to reach something inside it. */
export function readObject(reader: Reader, node: SyntaxNode | undefined): Draft {
  return (node && readNamed(reader, node, UseKind.Mention)) ?? reader.read(node);
}

const readValue = (reader: Reader, node: SyntaxNode): Draft | undefined =>
  readNamed(reader, node, UseKind.Read);

export const nameHandlers: Handlers = {
  identifier: (reader, node) => (node.text === 'NULL' ? builtin('nullptr') : readValue(reader, node)),
  qualified_identifier: readValue,
  template_function: readValue,
  field_expression: readValue,
  this: (reader) => (reader.place.self ? pointerTo(reader.place.self) : reader.name('this')),
};
