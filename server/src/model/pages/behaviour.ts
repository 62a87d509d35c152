/** What the Test Behaviour page and the editor say to each other. */
import type { Answer } from '../answer';
import type { ModesResult } from '../modes';
import { type Checks, isRecord } from './messages';

export interface ToBehaviour {
  type: 'answer';
  answer: Answer<ModesResult>;
}

const isAnswer = (value: unknown): value is Answer<ModesResult> =>
  isRecord(value) && Array.isArray(value.doubts);

export const TO_BEHAVIOUR: Checks<ToBehaviour> = { answer: { answer: isAnswer } };

export type FromBehaviour = { type: 'more' } | { type: 'capture' } | { type: 'import' };

export const FROM_BEHAVIOUR: Checks<FromBehaviour> = { more: {}, capture: {}, import: {} };
