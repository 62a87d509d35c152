/** What the checks of calls and of overrides both ask of a signature. */
import type { Citation } from '../../model/review';
import type { GraphSymbol } from '../../model/snapshot';
import type { ReviewContext } from './context';
import type { Lines } from './texts';

/** The functions that were edited and kept their names. */
export function changedSignatures({ symbols }: ReviewContext): [old: GraphSymbol, now: GraphSymbol][] {
  return symbols.all.flatMap(({ before, after }) =>
    before?.callable && after?.callable && before.name === after.name ? [[before, after]] : [],
  );
}

export function arityChanged({ before, after }: ReviewContext, old: GraphSymbol, now: GraphSymbol): boolean {
  const [was, is] = [before.outlineOf(old), after.outlineOf(now)];
  return was.fewest !== is.fewest || was.most !== is.most;
}

export const saysOverride = (lines: Lines, { path, startLine, line }: GraphSymbol): boolean =>
  lines
    .of(path)
    .slice(startLine - 1, line)
    .some((text) => /^[^/*]*\boverride\b/i.test(text));

/** The new signature's line, and the old one's if the function was edited. */
export function signatureQuotes(context: ReviewContext, now: GraphSymbol): Citation[] {
  const old = context.symbols.fateOf(now) && context.symbols.before(now);
  return [context.quote('after', now), ...(old ? [context.quote('before', old)] : [])];
}
