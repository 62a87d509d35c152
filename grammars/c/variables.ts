/** Declarations of variables and fields, among which prototypes may stand. */
import {
  builtin,
  mayHoldFunction,
  member,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import { isMergedIntoClass } from './classes';
import { readConstruction, typePath, useCall } from './constructions';
import { conversionIn, readFunction } from './functions';
import { readArgumentText, readTokens, tokensIn } from './loose';
import { isName, pathOf, stepsOf, type Path } from './names';
import type { Handlers, Reader } from './reader';
import { isPlain, positionKey, withAccess } from './terms';
import { hasWord, isAuto, qualified, readDeclarator, typeAt, type Declarator } from './types';

const fieldCounts = new WeakMap<DraftDeclaration, number>();

function declareField(
  reader: Reader,
  node: SyntaxNode,
  name: SyntaxNode,
  type: Draft,
  container: DraftDeclaration,
): DraftDeclaration {
  const { facts, place } = reader;
  const isStatic = hasWord(node, 'static');
  const field = facts.declareSymbol(name, 'property', node, place.traits | (isStatic ? Trait.Static : 0));
  reader.defineAs(name.text, field);
  if (isStatic) return field;
  const position = fieldCounts.get(container) ?? 0;
  fieldCounts.set(container, position + 1);
  if (!isPlain(type)) reader.defineAs(positionKey(position), field);
  return field;
}

function declareVariable(
  reader: Reader,
  node: SyntaxNode,
  name: SyntaxNode,
  { type, value }: Declarator,
): DraftDeclaration {
  const { facts, place } = reader;
  const isExtern = hasWord(node, 'extern') && !value;
  if (place.container?.kind === 'class') return declareField(reader, node, name, type, place.container);
  if (!place.container && !isExtern) {
    const local = facts.declare(name.text, 'variable');
    facts.bind(name.text, local);
    return local;
  }
  const isInternal = hasWord(node, 'static') || place.traits & Trait.Private;
  const linkage = isExtern
    ? Trait.Forward | Trait.Exported
    : isInternal
      ? reader.internalLinkage
      : Trait.Exported;
  // Whatever it starts with, any file may give it another function.
  const variable = facts.declare(name.text, 'variable', linkage | Trait.Reassigned, place.namespace);
  reader.defineAs(name.text, facts.publish(variable, name, node), place.namespace);
  return variable;
}

function bindParts({ facts }: Reader, pattern: SyntaxNode, whole: Draft): void {
  for (const [at, { text }] of pattern.children.entries()) {
    const part = facts.declare(text, 'variable');
    part.values = [{ op: 'index', of: whole, at }];
    facts.bind(text, part);
  }
}

/** What `auto` stands for. A copy of a constant can be changed. */
function deduced(node: SyntaxNode, { shape }: Declarator, value: Draft): Draft {
  if (hasWord(node, 'const'))
    return shape.includes('*')
      ? { op: 'cast', of: value, args: [builtin('*', [withAccess({ op: 'entered', of: value }, true)])] }
      : withAccess(value, true);
  return shape || value.op === 'declared' ? value : withAccess(value, false);
}

/** `path` is the type's name when this declarator may run one of its constructors. */
function readValue(reader: Reader, { value, type }: Declarator, path: Path | undefined): Draft | undefined {
  const hasArguments = value?.type === 'argument_list' || value?.type === 'initializer_list';
  if (path && (hasArguments || !value)) return readConstruction(reader, path, value);
  if (path && !path.inStd) reader.facts.use(UseKind.Mention, path.term, path.at, path.name);
  if (value?.type !== 'argument_list') return value && reader.read(value, type);
  return value.children.map((it) => reader.read(it))[0];
}

/** `int Class::count = 0;` */
function readMemberValue(
  reader: Reader,
  written: Declarator,
  name: SyntaxNode,
  path: Path | undefined,
): void {
  const { facts } = reader;
  const field = pathOf(reader, stepsOf(name));
  const scope = reader.scopeOver(field?.scope ? [field.scope] : []);
  const value = facts.within(facts.owner, scope, () => readValue(reader, written, path));
  if (field?.scope && value) facts.store(member(field.scope, field.name), value);
}

function readVariable(
  reader: Reader,
  node: SyntaxNode,
  written: Declarator,
  path: Path | undefined,
  element?: Draft,
): void {
  const { facts } = reader;
  const { name } = written;
  if (name?.type === 'structured_binding_declarator') {
    bindParts(reader, name, element ?? readValue(reader, written, undefined) ?? UNKNOWN);
  } else if (name?.type === 'qualified_identifier') {
    readMemberValue(reader, written, name, path);
  } else if (name) {
    const variable = declareVariable(reader, node, name, written);
    const isDeduced = isAuto(node.child('type'));
    if (!isDeduced) variable.type = written.type;
    const owner = variable.traits & Trait.Symbol && !reader.place.function ? variable : facts.owner;
    const value = element ?? facts.within(owner, undefined, () => readValue(reader, written, path));
    if (isDeduced) variable.type = deduced(node, written, value ?? UNKNOWN);
    if (value && mayHoldFunction(value) && !isPlain(variable.type)) variable.values = [value];
  }
}

/** In a body, `Type name(a, b);` makes an object, though it parses as a prototype. */
function makesObject(reader: Reader, node: SyntaxNode, declarator: SyntaxNode): boolean {
  const parameters = declarator.child('parameters')?.children ?? [];
  if (!reader.hasClasses || parameters.length === 0 || hasWord(node, 'extern')) return false;
  if (reader.inClass || node.child('type')?.text === 'void') return false;
  if (!reader.place.container) return !parameters.some((it) => it.child('declarator')?.type === 'identifier');
  // Outside a body only constants tell it apart.
  return parameters.every((it) => it.children.length === 1 && /^k[A-Z]\w*$/.test(it.text));
}

function readObjectLikePrototype(
  reader: Reader,
  node: SyntaxNode,
  written: Declarator,
  path: Path | undefined,
): void {
  const list = written.function?.child('parameters');
  if (!list || !written.name) return;
  const values = readArgumentText(reader, list);
  if (path && !path.inStd) useCall(reader, path, values);
  const variable = declareVariable(reader, node, written.name, written);
  variable.type = isAuto(node.child('type')) ? values?.[0] : written.type;
  variable.values = values?.filter(mayHoldFunction);
}

/** `slot(i) = x;` parses as a declaration of `i`, and is never meant as one. Returns whether the node was such. */
function readMistakenCall(reader: Reader, node: SyntaxNode): boolean {
  const [type, outer] = [node.child('type'), node.child('declarator')];
  let inner = outer;
  while (inner?.type === 'init_declarator' || inner?.type === 'array_declarator')
    inner = inner.child('declarator');
  const isCall =
    inner?.type === 'parenthesized_declarator' && type === node.first && inner.start === type?.end;
  if (!isCall || !isName(type) || reader.place.container) return false;
  const value = outer?.child('value');
  readTokens(reader, tokensIn(reader, { start: node.start, end: value?.start ?? node.end }));
  reader.read(value);
  return true;
}

function readDeclaration(reader: Reader, node: SyntaxNode, element?: Draft): undefined {
  const { facts, inClass } = reader;
  const declarators = node.children.filter(({ field }) => field === 'declarator');
  if (declarators.length === 0) {
    if (!isMergedIntoClass(reader, node)) reader.readAll(node.children);
    return;
  }
  if (readMistakenCall(reader, node)) return;
  const conversion = conversionIn(reader, declarators[0]);
  if (conversion) {
    readFunction(reader, node, conversion);
    return;
  }
  const mayConstruct = reader.hasClasses && !inClass && !element && !hasWord(node, 'extern');
  const path = mayConstruct ? typePath(reader, node.child('type')) : undefined;
  const isObject = !inClass || hasWord(node, 'mutable') || !!declarators[0]?.type.includes('function');
  const base = qualified(reader, node, path ? typeAt(path) : reader.type(node.child('type')), isObject);
  // A field's value follows its declarator, as does that of a condition.
  const value = node.child('default_value') ?? node.child('value');
  for (const declarator of declarators) {
    const written = readDeclarator(reader, declarator, base);
    const isFunction = written.function && !makesObject(reader, node, written.function);
    const made = written.shape || isFunction ? undefined : path;
    if (path && !made && !path.inStd) facts.use(UseKind.Mention, path.term, path.at, path.name);
    if (isFunction) readFunction(reader, node, written);
    else if (written.function) readObjectLikePrototype(reader, node, written, made);
    else
      readVariable(
        reader,
        node,
        { ...written, value: written.value ?? (declarator === declarators.at(-1) ? value : undefined) },
        made,
        element,
      );
  }
  for (const child of node.children) {
    const isEarlierValue = child.field === 'default_value' && child !== value;
    if (child.type === 'bitfield_clause' || child.type === 'ERROR' || isEarlierValue) reader.read(child);
  }
  return undefined;
}

export const variableHandlers: Handlers = {
  declaration: (reader, node) => readDeclaration(reader, node),
  field_declaration: (reader, node) => readDeclaration(reader, node),
  for_range_loop(reader, node) {
    reader.facts.inBlock(() => {
      reader.read(node.child('initializer'));
      readDeclaration(reader, node, { op: 'element', of: reader.read(node.child('right')) });
      reader.read(node.child('body'));
    });
    return undefined;
  },
};
