/** The symbols of which a change can make a document wrong, and what would be wrong to say of each. */
import type { GraphSymbol, Snapshot } from '../../../model/snapshot';
import { titleOf } from '../../refs';
import type { ReviewContext } from '../context';
import type { Described, Mention } from './mentions';
import { bare, fateOf, type ParameterChange } from './parameter-changes';

export interface Subject extends Described {
  /** What it is after the change, if anything. */
  successor: GraphSymbol | undefined;
  /** Absent when its name is gone. */
  parameters?: ParameterChange;
}

const UNNAMED_KINDS: readonly string[] = ['module', 'test', 'route', 'table'];

function describe({ graph, files }: Snapshot, symbol: GraphSymbol): Described | undefined {
  const named = symbol.kind === 'constructor' ? graph.parentOf(symbol) : symbol;
  const parent = named && graph.parentOf(named);
  const isLocal = parent?.callable === true;
  if (!named || isLocal || UNNAMED_KINDS.includes(named.kind) || graph.inTest(symbol)) return undefined;
  if (files.get(symbol.path)?.role.generated) return undefined;
  return { name: named.name, owner: parent?.kind === 'module' ? undefined : parent?.name, symbol };
}

/** An overload, another accessor or an inherited member may still answer to the name. */
function isStillThere({ before, after, symbols, texts }: ReviewContext, symbol: GraphSymbol): boolean {
  const home = texts.pathAfter(symbol.path) ?? '';
  // A file that cannot be read whole may hold more than was found in it.
  const file = after.files.get(home);
  if (
    file &&
    (file.skipped !== undefined ||
      file.errorLines.length > (before.files.get(symbol.path)?.errorLines.length ?? 0))
  )
    return true;
  if (after.graph.symbolsIn(home).some((it) => it.qualifiedName === symbol.qualifiedName)) return true;
  const parent = before.graph.parentOf(symbol);
  const type = parent?.kind === 'class' || parent?.kind === 'interface' ? symbols.after(parent) : undefined;
  return (type ? after.graph.familyOf(type).relatives : []).some((relative) =>
    after.graph
      .symbolsIn(relative.path)
      .some((it) => it.qualifiedName === `${relative.qualifiedName}.${symbol.name}`),
  );
}

/** By name. */
export function subjectsOf(
  context: ReviewContext,
  changes: readonly ParameterChange[],
): Map<string, Subject[]> {
  const subjects = new Map<string, Subject[]>();
  const add = (
    symbol: GraphSymbol,
    successor: GraphSymbol | undefined,
    parameters?: ParameterChange,
  ): void => {
    const described = describe(context.before, symbol);
    if (described)
      subjects.set(described.name, [
        ...(subjects.get(described.name) ?? []),
        { ...described, successor, parameters },
      ]);
  };
  const replaced = new Set(
    context.symbols.all.map(({ fate, after }) => fate === 'added' && after?.qualifiedName),
  );
  for (const { fate, before, after } of context.symbols.all) {
    const isGone = (fate === 'removed' || fate === 'renamed') && !replaced.has(before?.qualifiedName);
    if (before && isGone && before.kind !== 'constructor' && !isStillThere(context, before))
      add(before, after);
  }
  for (const change of changes) {
    const [was, is] = [context.before.outlineOf(change.before), context.after.outlineOf(change.after)];
    const takesLess = is.fewest > was.fewest || (is.most >= 0 && (was.most < 0 || is.most < was.most));
    if (change.before.name === change.after.name && (takesLess || change.lost.size > 0))
      add(change.before, change.after, change);
  }
  return subjects;
}

/** The parameter that an entry of a shown signature declares, before or after its type. */
function declared(arg: string, among: readonly string[]): string | undefined {
  return arg
    .split(/=|:(?!:)/, 1)[0]
    ?.split(/[\s?·]+/)
    .map(bare)
    .find((word) => among.includes(word));
}

/** Whether the brackets list the parameters that it had, as a reference page does. */
export function showsSignature({ args = [], defines, passage }: Mention, old: readonly string[]): boolean {
  const entries = args.filter((arg) => /\p{L}/u.test(arg));
  const isShown =
    defines ||
    passage.kind !== 'block' ||
    entries.some((arg) => /^\w+\??:\s*\p{L}|^[\w·]+ \$?\w+$/u.test(arg));
  return isShown && entries.length > 0 && entries.every((arg) => declared(arg, old) !== undefined);
}

function misuse(
  { before, after }: ReviewContext,
  change: ParameterChange,
  mention: Mention,
): string | undefined {
  const { args = [] } = mention;
  const given = showsSignature(mention, change.old)
    ? args.map((arg) => declared(arg, change.old))
    : args.map((arg) =>
        change.hasRest ? undefined : /^([\p{L}\p{N}_]+)\s*(?:=(?![=>])|:(?!:))/u.exec(arg)?.[1],
      );
  const lost = given.find((name) => name !== undefined && change.lost.has(name));
  if (lost !== undefined) return `the parameter ${lost}, which ${fateOf(change, lost)}`;
  // `name()` in a sentence is only the name, and dots stand for any arguments.
  const isWhole =
    mention.args &&
    (args.length > 0 || mention.passage.kind === 'block') &&
    !args.some((arg) => /^(?:\.\.\.|…|\*)/.test(arg));
  const fits = ({ fewest, most }: { fewest: number; most: number }): boolean =>
    args.length >= fewest && (most < 0 || args.length <= most);
  return isWhole && fits(before.outlineOf(change.before)) && !fits(after.outlineOf(change.after))
    ? 'arguments that no longer fit it'
    : undefined;
}

/** A sentence on what is wrong with the mention. Undefined when nothing is. */
export function faultOf(context: ReviewContext, subject: Subject, mention: Mention): string | undefined {
  const { symbol, successor, parameters } = subject;
  if (!parameters)
    return `This names ${titleOf(symbol)}, which was ${successor ? `renamed to ${successor.name}` : 'removed'}.`;
  const wrong = misuse(context, parameters, mention);
  return (
    wrong && `This shows ${symbol.kind === 'constructor' ? subject.name : titleOf(symbol)} with ${wrong}.`
  );
}
