/** How alike two functions are, and when that is worth telling. */
import type { Print } from '../../model/bodies';
import type { CloneDifference } from '../../model/scan';
import type { ReadFunction } from '../bodies';

/** Smaller bodies are alike by chance. */
export const SMALLEST = { size: 20, statements: 2, sizeOfOneStatement: 40 };
/** With so much syntax and logic, the same shape is no chance, whatever is called. */
const TELLING = { exact: { size: 24, logic: 3 }, near: { size: 40, logic: 4 } };
const SHARED_VOCABULARY = 0.5;
const NEAREST = 0.99;

export interface Printed extends ReadFunction {
  print: Print;
}

export function isTrivial({ body: { size, statements } }: ReadFunction): boolean {
  return size < (statements < SMALLEST.statements ? SMALLEST.sizeOfOneStatement : SMALLEST.size);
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

export const isExact = (a: Printed, b: Printed): boolean => a.print.key === b.print.key;

export const scoreOf = (a: Printed, b: Printed): number =>
  isExact(a, b) ? 1 : Math.min(NEAREST, overlap(a.print.pieces, b.print.pieces));

export const sharedVocabulary = (a: Printed, b: Printed): number =>
  overlap(a.print.vocabulary, b.print.vocabulary);

const encloses = ({ symbol: a }: Printed, { symbol: b }: Printed): boolean =>
  a.path === b.path && a.line < b.line && b.endLine <= a.endLine;

/** Two runs of plain calls or assignments have the same shape, and are clones only if they name the same things. */
export function isMeaningful(a: Printed, b: Printed): boolean {
  if (a.file.family !== b.file.family || encloses(a, b) || encloses(b, a)) return false;
  const { size, logic } = TELLING[isExact(a, b) ? 'exact' : 'near'];
  return (
    [a, b].every(({ body }) => body.size >= size && body.logic >= logic) ||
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
