/** How much each cue counts: a logistic regression, fitted as docs/companions.md describes. */
import type { Cues } from './cues';

export const WEIGHTS: Readonly<Cues> = {
  always: -5.53,
  share: 0.61,
  recentShare: 0.81,
  habit: 2.8,
  untiedShare: 1.41,
  returnShare: 0.81,
  activity: 3.53,
  testName: 0.9,
  sameName: 0.31,
  likeness: 0.83,
  sameFolder: 0.44,
  isTest: -0.26,
  users: 0.97,
  used: 0.89,
  tests: 1.67,
  ignorance: 1.2,
  testNameAlone: 0.91,
  usersAlone: 2.19,
};

export function chanceOf(cues: Cues, weights = WEIGHTS): number {
  let odds = 0;
  for (const cue of Object.keys(weights) as (keyof Cues)[]) odds += weights[cue] * cues[cue];
  return 1 / (1 + Math.exp(-odds));
}
