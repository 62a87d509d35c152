/** Functions that feed each other through mutable module state: a loop of data that no call shows. */
import type { GraphSymbol } from '../../model/snapshot';
import { positionKey, type ReadFunction } from '../bodies';
import { bySource } from '../refs';
import { strongComponents } from '../structure/components';
import { someOf } from '../words';
import {
  type CertainUse,
  type Found,
  grouping,
  saturated,
  type ScanContext,
  siteOfEdge,
  type Spot,
} from './context';

interface Touch {
  by: GraphSymbol;
  variable: GraphSymbol;
  /** Set when only this member of it is touched. */
  part?: string;
  at: Spot;
  writes: boolean;
  /** The function that it calls to do the writing. */
  through?: GraphSymbol;
}

/** `globals` says of each, by id, whether it holds a collection. A method named `add` may change nothing else. */
function touchesOf(
  context: ScanContext,
  { symbol, body }: ReadFunction,
  globals: Map<string, boolean>,
): Touch[] {
  const { path } = symbol;
  const onlyWritten = new Set<string>();
  // Binding a name anew is no use of it, so the graph has no link there.
  const declaredAs = (name: string): GraphSymbol[] =>
    body.outers.some((it) => it.name === name)
      ? context.graph.symbolsIn(path).filter((it) => it.qualifiedName === name)
      : [];
  const writes = body.writes.flatMap(({ places, how, alsoReads }) => {
    const [touch] = places.flatMap(({ name, line, column }, at) =>
      [...context.meaningsAt(path, { line, column }), ...(at === 0 ? declaredAs(name) : [])]
        .filter(({ id }) => globals.has(id))
        .map((variable) => ({
          by: symbol,
          variable,
          part: places[at + 1]?.name,
          at: { path, line, column },
          writes: true,
        })),
    );
    if (!touch || (how === 'mutates' && !globals.get(touch.variable.id))) return [];
    if (!alsoReads) onlyWritten.add(positionKey(touch.at));
    return touch;
  });
  const declarations = new Set(body.outers.map(positionKey));
  const parts = new Map(body.partsRead.map((it) => [positionKey(it), it.name]));
  const reads = context
    .uses('from', symbol)
    .filter((use) => globals.has(use.to.id) && !onlyWritten.has(positionKey(use)))
    .filter((use) => !declarations.has(positionKey(use)))
    .map((use) => ({
      by: symbol,
      variable: use.to,
      part: parts.get(positionKey(use)),
      at: siteOfEdge(use),
      writes: false,
    }));
  return [...writes, ...reads];
}

/**
 * A function that reads a variable, and then calls one that changes it, changes it too. That is a loop when the new value
 * can follow from the old: the writer reads it as well, is handed a value, or calls back. Filling a cache is none.
 */
function writesThroughCalls(
  context: ScanContext,
  touches: readonly Touch[],
  globals: Map<string, boolean>,
): Touch[] {
  const byFunction = grouping(touches, ({ by }) => by.id);
  const takesValues = new Set(
    context.functions.flatMap((it) => (it.body.parameters.length > 0 ? it.symbol.id : [])),
  );
  const callsOf = (symbol: GraphSymbol): CertainUse[] =>
    context.uses('from', symbol).filter(({ isCall, to }) => isCall && to.id !== symbol.id);
  return touches.flatMap((read) => {
    const { by, variable } = read;
    const isSame = (it: Touch): boolean => it.variable.id === variable.id && it.part === read.part;
    if (read.writes || globals.get(variable.id)) return [];
    return callsOf(by).flatMap((call) => {
      const theirs = byFunction.get(call.to.id)?.filter(isSame) ?? [];
      const write = theirs.find(({ writes }) => writes);
      const follows =
        theirs.some(({ writes }) => !writes) ||
        (takesValues.has(call.to.id) && read.at.line === call.line) ||
        callsOf(call.to).some(({ to }) => to.id === by.id);
      return write && follows && read.at.line <= call.line
        ? { ...write, by, at: siteOfEdge(call), through: call.to }
        : [];
    });
  });
}

function loopFound(all: readonly Touch[]): Found[] {
  // What one function keeps to itself feeds no other.
  const touches = [...grouping(all, ({ variable }) => variable.id).values()]
    .filter((own) => own.some(({ by, through }) => through !== undefined || by !== own[0]?.by))
    .flat();
  const distinct = (symbols: GraphSymbol[]): GraphSymbol[] => [...new Set(symbols)].sort(bySource);
  const variables = distinct(touches.map(({ variable }) => variable));
  const functions = distinct(touches.flatMap(({ by, through }) => (through ? [by, through] : by)));
  const [first] = variables;
  if (!first || functions.length < 2) return [];
  const files = new Set(functions.map(({ path }) => path)).size;
  const namesOf = (symbols: GraphSymbol[]): string => someOf(symbols.map((it) => it.qualifiedName));
  const related = [...grouping(touches, ({ by }) => by).values()].flatMap((own) => {
    const named = (writes: boolean): string =>
      namesOf(distinct(own.filter((it) => it.writes === writes).map((it) => it.variable)));
    const [write] = own;
    const helpers = distinct(own.flatMap(({ through }) => through ?? []));
    const how = helpers.length > 0 ? `, through ${namesOf(helpers)}` : '';
    return write
      ? {
          at: write.at,
          note: `${write.by.qualifiedName} reads ${named(false)} and writes ${named(true)}${how}`,
        }
      : [];
  });
  return [
    {
      kind: 'global-loop',
      key: `${first.id} ${functions[0]?.name ?? ''}`,
      at: first,
      symbol: first,
      message: `${namesOf(functions)} feed each other through the mutable ${variables.length > 1 ? 'globals' : 'global'} ${namesOf(variables)}.`,
      // One variable in one file is mostly a cache or a counter, with the functions that keep it.
      urgency: variables.length > 1 || files > 1 ? 'medium' : 'low',
      weight: saturated(functions.length + 2 * (variables.length - 1) + 3 * (files - 1), 8),
      confidence: 1,
      related,
    },
  ];
}

/** A member that is written by itself is state of its own, so that `options.a` and `options.b` make no loop. */
function withStates(touches: readonly Touch[]): (Touch & { state: string })[] {
  const written = grouping(touches, ({ variable, writes }) => (writes ? variable.id : undefined));
  return touches.flatMap((touch) => {
    const { variable, part, writes } = touch;
    const seen = written.get(variable.id)?.filter((it) => !it.part || !part || it.part === part) ?? [];
    const parts = writes ? [part] : [...new Set(seen.map((it) => it.part))];
    return parts.map((it) => ({ ...touch, state: `${variable.id} ${it ?? ''}` }));
  });
}

export function globalLoops(context: ScanContext): Found[] {
  const files = context.filesFor('global-loop');
  const globals = new Map<string, boolean>();
  for (const file of files) {
    for (const global of file.globals) {
      const symbol = file.symbolAt(global);
      if (symbol) globals.set(symbol.id, global.isCollection);
    }
  }
  const functions = files.flatMap((it) => it.functions);
  const direct = functions.flatMap((it) => touchesOf(context, it, globals));
  const touches = withStates([...writesThroughCalls(context, direct, globals), ...direct]);
  const ids = [...new Set(touches.flatMap(({ by, state }) => [by.id, state]))];
  const numbers = new Map(ids.map((id, at) => [id, at]));
  const numberOf = (id: string): number => numbers.get(id) ?? 0;
  const next = ids.map((): number[] => []);
  for (const { by, state, writes } of touches)
    next[numberOf(writes ? by.id : state)]?.push(numberOf(writes ? state : by.id));
  const components = new Map(
    strongComponents(next).flatMap((nodes, at) => nodes.map((it) => [it, at] as const)),
  );
  const loops = grouping(touches, ({ by, state }) => {
    const component = components.get(numberOf(by.id));
    return component === components.get(numberOf(state)) ? component : undefined;
  });
  return [...loops.values()].flatMap(loopFound);
}
