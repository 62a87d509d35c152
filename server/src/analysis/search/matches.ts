import { compareText } from '../words';

/** A hit, before it is placed in a snapshot. */
export interface Match {
  id: string;
  score: number;
  gist: string;
  via?: string;
}

export const byScore = (a: Match, b: Match): number => b.score - a.score || compareText(a.id, b.id);
