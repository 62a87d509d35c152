/** How much each cue counts: a logistic regression, fitted as docs/companions.md describes. */
import type { Cues } from './cues';

export const WEIGHTS: Readonly<Cues> = {
  always: -5,
  share: 4,
  recentShare: 2,
  returnShare: 1,
  activity: 1,
  testName: 2,
  sameName: 1,
  likeness: 1,
  sameFolder: 0,
  isTest: 0,
  users: 1,
  used: 1,
  tests: 1,
  ignorance: 1,
  testNameAlone: 1,
  usersAlone: 1,
};

export function chanceOf(cues: Cues, weights = WEIGHTS): number {
  let odds = 0;
  for (const cue of Object.keys(weights) as (keyof Cues)[]) odds += weights[cue] * cues[cue];
  return 1 / (1 + Math.exp(-odds));
}
