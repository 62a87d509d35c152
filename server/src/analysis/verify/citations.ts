/** Holds each kind of citation to what it cites. */
import { linesOf } from '../../common/text';
import type { Citation } from '../../model/review';
import type { GraphSymbol, Snapshot } from '../../model/snapshot';
import type { CheckedCitation } from '../../model/verify';
import { onlySymbol } from '../lookup';
import { rounded } from '../outcome';
import { beliefOf, siteOf, titleOf } from '../refs';
import { count, onLines, shortened } from '../words';

export type Judgement = Omit<CheckedCitation, 'citation'>;
type Of<Type> = Extract<Citation, { type: Type }>;

const LONGEST_QUOTE = 200;
const spaced = (text: string): string => text.trim().replace(/\s+/g, ' ');

/** The text may be part of the line, and spaced otherwise. One of several lines starts at the cited one. */
export function judgeLine({ line, text }: Of<'line'>, fileText: string): Judgement {
  const lines = linesOf(fileText).map(spaced);
  if (lines.length > 1 && /[\r\n]$/.test(fileText)) lines.pop();
  const cited = linesOf(text.trim()).map(spaced);
  const isAt = (at: number): boolean =>
    cited.every((part, next) => (part === '' ? lines[at + next] === '' : lines[at + next]?.includes(part)));
  if (isAt(line - 1)) return { holds: true, why: 'The line has that text.' };
  const actual = lines[line - 1];
  const others = cited[0] === '' ? [] : lines.flatMap((_, at) => (isAt(at) ? at + 1 : []));
  const here =
    actual === undefined
      ? `The file has only ${count(lines.length, 'line')}.`
      : actual === ''
        ? 'The line is blank.'
        : `The line reads "${shortened(actual, LONGEST_QUOTE)}".`;
  return { holds: false, why: others.length > 0 ? `${here} That text is on ${onLines(others)}.` : here };
}

export function judgePath(citation: Of<'path'>, snapshot: Snapshot): Judgement {
  const symbols: GraphSymbol[] = [];
  for (const name of citation.symbols) {
    const symbol = onlySymbol(snapshot, name, 'all');
    if (!symbol)
      return {
        holds: false,
        why: `"${shortened(name, 120)}" names no symbol, or several. \`find\` gives ids.`,
      };
    symbols.push(symbol);
  }
  const steps: NonNullable<Judgement['steps']> = [];
  for (const [at, from] of symbols.entries()) {
    const to = symbols[at + 1];
    if (!to) break;
    const [edge] = snapshot.graph
      .edgesFrom(from)
      .filter((it) => it.to.id === to.id)
      .sort((a, b) => b.confidence - a.confidence);
    if (!edge)
      return {
        holds: false,
        why: `No call or reference leads from ${titleOf(from)} to ${titleOf(to)}.`,
        steps,
      };
    steps.push({ from: from.id, to: to.id, site: siteOf(snapshot, edge), ...beliefOf(edge) });
  }
  const guessed = steps.filter(({ certain }) => !certain).length;
  return {
    holds: true,
    why:
      guessed === 0
        ? 'Every step is certain.'
        : `Every step exists, with ${count(guessed, 'uncertain one')}.`,
    certain: guessed === 0,
    confidence: rounded(steps.reduce((product, { confidence }) => product * confidence, 1)),
    steps,
  };
}

export function judgeHistory(citation: Of<'history'>, actual: { together: number; of: number }): Judgement {
  return {
    holds: actual.together === citation.together && actual.of === citation.of,
    why: `${citation.file} changed in ${count(actual.of, 'commit')}, and with ${citation.with} in ${actual.together} of them.`,
  };
}
