/** Overrides and implementations that a changed signature left behind. */
import type { MisfitOf } from '../../model/misfits';
import type { GraphSymbol } from '../../model/snapshot';
import { titleOf } from '../refs';
import type { Found, ReviewContext } from './context';
import { arityChanged, saysOverride, signatureQuotes } from './signatures';

const TOLERATED = 0.4;
const UNPROVEN = 0.7;

function findingOn(
  context: ReviewContext,
  method: GraphSymbol,
  base: GraphSymbol,
  confidence: number,
  message: string,
): Found {
  return {
    kind: 'broken-call',
    at: method,
    cause: `${base.id} ${method.id}`,
    proven: confidence === 1,
    confidence,
    message,
    evidence: [context.quote('after', method), ...signatureQuotes(context, base)],
  };
}

/** For an override that linking found not to fit, and that did before. */
export function overrideFinding(
  context: ReviewContext,
  { path, line, column, callee: base, is, name, isTolerated }: MisfitOf<GraphSymbol> & { path: string },
): Found | undefined {
  const { after, symbols } = context;
  const method = after.graph
    .symbolsIn(path)
    .find((it) => it.line === line && it.column === column && it.callable);
  const old = method && symbols.before(method);
  if (!method || !old) return undefined;
  const rules = after.languages.find(({ id }) => id === after.files.get(path)?.languageId)?.calls;
  const [fate, isEdited] = [symbols.fateOf(base), symbols.fateOf(method) !== undefined];
  if (fate === undefined && (!isEdited || isTolerated)) return undefined;
  // Where no compiler checks an override, one that was edited, or that a new base gained, may differ on purpose.
  const isMeant = !rules?.overrides && (isEdited || fate === 'added');
  const confidence = isTolerated || isMeant || rules?.unchecked?.test(path) ? TOLERATED : 1;
  const fault =
    is === 'missing'
      ? `requires ${name ? `"${name}"` : 'an argument'}, which calls of that need not pass`
      : `does not take ${is === 'extra' ? 'all the arguments' : `"${name}"`} that calls of that may pass`;
  return findingOn(
    context,
    method,
    base,
    confidence,
    `${titleOf(method)} overrides ${titleOf(base)}, but ${fault}.`,
  );
}

/** Where parameters tell methods apart, what is left behind stops being an implementation. */
export function leftOverrides(context: ReviewContext, old: GraphSymbol, base: GraphSymbol): Found[] {
  const { before, after, symbols, texts } = context;
  const implementing = (it: GraphSymbol): GraphSymbol[] =>
    after.graph.implementationsOf(it).map(({ symbol }) => symbol);
  const earlier = before.graph.implementationsOf(old);
  if (earlier.length === 0) return [];
  const current = implementing(base);
  const namesakes = after.graph.symbolsEndingIn(base.name).filter((it) => it.callable);
  const stillImplementing = new Set(namesakes.flatMap(implementing).map(({ id }) => id));
  return earlier.flatMap(({ symbol, certain, confidence }) => {
    const method = symbols.after(symbol);
    if (!method || stillImplementing.has(method.id) || arityChanged(context, symbol, method)) return [];
    const owner = after.graph.parentOf(method);
    const isReplaced = current.some((it) => after.graph.parentOf(it)?.id === owner?.id);
    const saysSo = saysOverride(texts.after, method);
    if (isReplaced && !saysSo) return [];
    const type = after.graph.parentOf(base);
    const stillDerives = !!type && implementing(type).some(({ id }) => id === owner?.id);
    if (certain && !stillDerives) return [];
    // It may override something outside the workspace too.
    const proven = certain && saysSo && !!owner && !after.graph.familyOf(owner).hasOutsideBase;
    const message = `${titleOf(method)} no longer implements ${titleOf(base)}, whose parameters changed.`;
    return findingOn(context, method, base, proven ? 1 : confidence * UNPROVEN, message);
  });
}
