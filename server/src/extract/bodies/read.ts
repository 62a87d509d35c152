/** Reads the bodies of a parsed file's functions. */
import type { Body, Enumeration, FileBodies } from '../../model/bodies';
import { FILE_NAME, Trait } from '../../model/facts';
import type { FactsBuilder } from '../builder';
import type { DraftDeclaration } from '../draft';
import type { Span, SyntaxNode } from '../syntax';
import { complexityOf, switchesIn } from './branching';
import { Lowering } from './lowering';
import { unusedAmong } from './parameters';
import { printOf } from './print';
import { type FunctionSource, namedAt, positionOf } from './source';
import { stubOf } from './stubs';
import { type BodySyntax, descend, type Roles } from './syntax';

const CALLABLE = new Set(['function', 'method', 'constructor', 'test']);

const bodyOf = (node: SyntaxNode): SyntaxNode | undefined =>
  node.child('body') ?? node.childOfType('function_body') ?? node.childOfType('block');

/** The spans that start inside `within`, of some that are in order. */
function startingIn<T extends Span>(spans: readonly T[], within: Span): T[] {
  const firstFrom = (offset: number): number => {
    let [low, high] = [0, spans.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((spans[middle]?.start ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return spans.slice(firstFrom(within.start), firstFrom(within.end));
}

/** Lines with only a comment or a docstring on them are not counted. */
function linesOf(
  { facts: { lines }, node, roles }: FunctionSource,
  statements: readonly SyntaxNode[],
  isLeftOut?: (node: SyntaxNode) => boolean,
): number {
  const seen = new Set([lines.lineAt(node.start)]);
  for (const statement of statements) {
    descend(statement, (it) => {
      seen.add(lines.lineAt(it.start)).add(lines.lineAt(it.end - 1));
      return !roles.is(it, 'constants') && !isLeftOut?.(it);
    });
  }
  return seen.size;
}

function isStatic(
  { declarations, tree }: FactsBuilder,
  { singleton }: BodySyntax,
  of: DraftDeclaration,
): boolean {
  const { start } = declarations[of.parent]?.whole ?? {};
  if (!singleton) return (of.traits & Trait.Static) !== 0;
  return start !== undefined && singleton.test(tree.text.slice(start, start + 80));
}

function readBody(
  source: FunctionSource,
  { hasErrors, isDictated, inAbstract }: Record<'hasErrors' | 'isDictated' | 'inAbstract', boolean>,
): Body {
  const { facts, syntax, roles, declaration, head } = source;
  const [line = 0, column = 0] = declaration.place ?? [];
  const lowering = new Lowering(syntax, roles);
  const declared = (declaration.parameters ?? []).flatMap((at) => facts.declarations[at] ?? []);
  const variables = declared.map(({ name }, at) => lowering.scopes.declare(name || `#${at}`, 'parameter'));
  const takesClass = declaration.traits & Trait.TakesReceiver && declaration.traits & Trait.Static;
  lowering.ownClass = takesClass ? variables[0] : undefined;
  const isOwn = (_: unknown, at: number): boolean => at > 0 || !(declaration.traits & Trait.TakesReceiver);
  const { print, size } = printOf(lowering.body(source.body), lowering);
  const statements = lowering.statementsIn([source.body]);
  const stub = hasErrors ? undefined : stubOf(source, statements);
  const idle = variables.filter(
    (it, at) => isOwn(it, at) && !lowering.used.has(it) && !((declared[at]?.traits ?? 0) & Trait.Rest),
  );
  return {
    line,
    column,
    lines: linesOf(source, statements),
    ownLines: linesOf(source, statements, source.isOther),
    statements: lowering.statements,
    size,
    logic: lowering.logic,
    locals: lowering.scopes.all.filter(({ kind }) => kind === 'local').length,
    complexity: complexityOf(source),
    ...(!hasErrors && { print }),
    ...(stub && !(stub.mayBeAbstract && inAbstract) && { stub }),
    isDictated: isDictated || (syntax.dictated?.test(head) ?? false),
    isStatic: isStatic(facts, syntax, declaration),
    parameters: declared.filter(isOwn).map(({ name }) => name),
    unused: hasErrors
      ? []
      : unusedAmong(
          idle.map(({ name }) => name),
          source,
        ),
    writes: lowering.outerWrites.map(({ names, ...write }) => ({
      ...write,
      places: names.map((it) => namedAt(facts, it)),
    })),
    outers: lowering.outers.map((it) => namedAt(facts, it)),
    partsRead: (lowering.outerWrites.length > 0 ? lowering.partsRead : []).map(([owner, { text }]) => ({
      ...positionOf(facts, owner.start),
      name: text,
    })),
    switches: switchesIn(source),
  };
}

function globalsOf(facts: FactsBuilder, syntax: BodySyntax): FileBodies['globals'] {
  const [{ tree }, { collection }] = [facts, syntax];
  // The variables of a file that is a component belong to each of its instances.
  if (facts.declarations.some(({ name }) => name === FILE_NAME)) return [];
  return facts.declarations.flatMap((declaration) => {
    const { kind, place, whole } = declaration;
    const isGlobal = kind === 'variable' || (kind === 'property' && isStatic(facts, syntax, declaration));
    if (!isGlobal || !place || !whole) return [];
    const isCollection = collection?.test(tree.text.slice(whole.start, whole.end).slice(0, 200)) ?? false;
    return { line: place[0], column: place[1], isCollection };
  });
}

export function readBodies(facts: FactsBuilder, syntax: BodySyntax, roles: Roles): FileBodies {
  const { tree } = facts;
  const [functions, enums] = [[] as SyntaxNode[], [] as Enumeration[]];
  const [dictating, abstractTypes] = [[] as Span[], [] as Span[]];
  for (const root of [tree.root, ...facts.scripts]) {
    descend(root, (node) => {
      if (roles.is(node, 'functions')) functions.push(node);
      if (syntax.dictates?.(node)) dictating.push(node);
      if (syntax.isAbstract?.(node)) abstractTypes.push(node);
      const { name, members = [], isApart } = syntax.enumOf?.(node) ?? {};
      if (!name || members.length < 2) return;
      const listed = members.map((it) => namedAt(facts, it));
      enums.push({ ...positionOf(facts, name.start), members: listed, ...(isApart && { isApart }) });
    });
  }
  const inOrder = <T extends Span>(spans: readonly T[]): T[] => spans.toSorted((a, b) => a.start - b.start);
  const [nodes, comments, errors] = [inOrder(functions), inOrder(tree.comments), inOrder(tree.errors)];
  const owners = new Map<SyntaxNode, { declaration: DraftDeclaration; whole: Span }>();
  for (const declaration of facts.declarations) {
    const { kind, traits, whole, place } = declaration;
    if (!whole || !place || !(traits & Trait.Symbol) || !(CALLABLE.has(kind) || traits & Trait.Getter))
      continue;
    // Its decorators may hold functions too, and a file that is a component holds many.
    const inside = startingIn(nodes, whole).filter(({ end }) => end <= whole.end);
    const node = inside.reduce((last, it) => (it.end > (last?.end ?? 0) ? it : last), inside[0]);
    if (node && declaration.name !== FILE_NAME) owners.set(node, { declaration, whole });
  }
  const bodies = [...owners].flatMap(([node, { declaration, whole }]) => {
    const body = bodyOf(node);
    if (!body) return [];
    const head = tree.text.slice(whole.start, body.start);
    const isOther = (it: SyntaxNode): boolean => it !== node && owners.has(it);
    const own = startingIn(comments, { start: node.start, end: whole.end + 2 });
    const source = { facts, syntax, roles, declaration, whole, node, body, head, comments: own, isOther };
    const isIn = (spans: readonly Span[]): boolean =>
      spans.some(({ start, end }) => start <= node.start && node.end <= end);
    return readBody(source, {
      hasErrors: startingIn(errors, node).length > 0,
      isDictated: isIn(dictating),
      inAbstract: isIn(abstractTypes),
    });
  });
  return { bodies, globals: globalsOf(facts, syntax), enums, unchecked: syntax.unchecked ?? [] };
}
