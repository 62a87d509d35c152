/** Puts problems in the order in which they are worth reading. */
import { URGENCIES, type Urgency } from '../../model/scan';
import { compareText } from '../words';
import { type Found, grouping } from './context';

/** Of a kind that is a matter of degree, only the worst few are more than `low`. */
const MOST_MEDIUM_OF_A_KIND = 4;
/** How much less each further problem of a kind and urgency counts, so that the kinds take turns. */
const FADING = 0.5;

export interface Ranked extends Found {
  certain: boolean;
  score: number;
}

const isCertain = ({ isGuess, confidence }: Found): boolean => !(isGuess ?? confidence < 1);
const isFault = ({ kind }: Found): boolean => kind === 'stub' || kind === 'hole';

/** Evidence caps urgency. */
function cappedUrgency(found: Found): Urgency {
  if (isCertain(found)) return found.urgency;
  return found.urgency === 'low' || found.confidence < 0.5 ? 'low' : 'medium';
}

export function ranked(all: readonly Found[]): Ranked[] {
  const worth = ({ weight, confidence }: Found): number => weight * confidence;
  const worstFirst = all.toSorted((a, b) => worth(b) - worth(a) || compareText(a.key, b.key));
  const scored = [...grouping(worstFirst, ({ kind }) => kind).values()].flatMap((ofKind) => {
    const before = { high: 0, medium: 0, low: 0 };
    return ofKind.map((found) => {
      const capped = cappedUrgency(found);
      const isCrowded = capped === 'medium' && !isFault(found) && before.medium >= MOST_MEDIUM_OF_A_KIND;
      const urgency = isCrowded ? 'low' : capped;
      const share = worth(found) / (1 + FADING * before[urgency]++);
      const score = (URGENCIES.length - 1 - URGENCIES.indexOf(urgency) + share) / URGENCIES.length;
      return { ...found, urgency, certain: isCertain(found), score };
    });
  });
  return scored.sort((a, b) => b.score - a.score || compareText(a.kind, b.kind));
}
