/** How alike two functions are, and when that is worth telling. */
import type { Print } from '../../model/bodies';
import type { CloneDifference } from '../../model/scan';
import type { ReadFunction } from '../bodies';

/** Smaller bodies are alike by chance, or by an idiom. */
const SMALLEST = {
  exact: { statements: 3, substance: 30, orSize: 40 },
  near: { statements: 4, substance: 45, orSize: 70 },
};
/** With so much logic and so many locals, the same shape is no chance, whatever is called. */
const TELLING = { exact: 3, near: 6 };
const SHARED_VOCABULARY = 0.5;
const NEAREST = 0.99;

export interface Printed extends ReadFunction {
  print: Print;
}

export function isTrivial({ body }: ReadFunction, as: 'exact' | 'near' = 'exact'): boolean {
  const { size, statements, logic } = body;
  const least = SMALLEST[as];
  const substance = size + 4 * logic + (logic > 0 ? 2 * statements : 0);
  // A branch without braces is counted as one statement with its body.
  const steps = statements + Number(statements > 1 && logic >= 3);
  return size < least.orSize && (steps < least.statements || substance < least.substance);
}

/** Dice's coefficient of two ascending lists. One more item counts as common, since a list may be short or empty. */
function overlap(a: readonly number[], b: readonly number[]): number {
  let common = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    const difference = (a[i] ?? 0) - (b[j] ?? 0);
    if (difference === 0) common++;
    if (difference <= 0) i++;
    if (difference >= 0) j++;
  }
  return (2 * common + 1) / (a.length + b.length + 1);
}

/** As when `x = trim(x); x = quote(x)` is turned round: that is another order, and no renaming. */
function tradeParts(a: Print, b: Print): boolean {
  const shared = a.vocabulary.flatMap((name, at) => {
    const other = b.parts[b.vocabulary.indexOf(name)];
    return other === undefined || other === a.parts[at] ? [] : { one: a.parts[at], other };
  });
  return shared.length > 0 && shared.every(({ one }) => shared.some(({ other }) => one === other));
}

export const isExact = ({ print: a }: Printed, { print: b }: Printed): boolean =>
  a.key === b.key && !tradeParts(a, b);

export const scoreOf = (a: Printed, b: Printed): number =>
  isExact(a, b) ? 1 : Math.min(NEAREST, overlap(a.print.pieces, b.print.pieces));

export const sharedVocabulary = (a: Printed, b: Printed): number =>
  overlap(a.print.vocabulary, b.print.vocabulary);

const encloses = ({ symbol: a }: Printed, { symbol: b }: Printed): boolean =>
  a.path === b.path && a.line < b.line && b.endLine <= a.endLine;

/** Two runs of plain calls or assignments have the same shape, and are clones only if they name the same things. */
export function isMeaningful(a: Printed, b: Printed): boolean {
  if (a.file.family !== b.file.family || encloses(a, b) || encloses(b, a)) return false;
  const as = isExact(a, b) ? 'exact' : 'near';
  return (
    [a, b].every(({ body }) => body.logic > 0 && body.logic + body.locals >= TELLING[as]) ||
    sharedVocabulary(a, b) >= SHARED_VOCABULARY
  );
}

export function differences(a: Printed, b: Printed): CloneDifference[] {
  if (!isExact(a, b)) return ['statements'];
  const [one, other] = [a.print, b.print];
  const differs = {
    order: one.order !== other.order,
    names: one.locals !== other.locals,
    constants: one.constants !== other.constants,
    vocabulary: sharedVocabulary(a, b) < 1,
  };
  return (Object.keys(differs) as (keyof typeof differs)[]).filter((it) => differs[it]);
}
