/** What a page and its host say to each other. Each side checks what it receives. */
import type { Place } from '../answer';

export interface Message {
  type: string;
}

type Check<T> = (value: unknown) => value is T;

/** For each type of message, a check of each of its other fields. */
export type Checks<Messages extends Message> = {
  [Each in Messages as Each['type']]: { [Field in Exclude<keyof Each, 'type'>]: Check<Each[Field]> };
};

export const isText = (value: unknown): value is string => typeof value === 'string';
export const isNumber = (value: unknown): value is number => Number.isFinite(value);

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function optional<T>(check: Check<T>): Check<T | undefined> {
  return (value): value is T | undefined => value === undefined || check(value);
}

function isPlace(value: unknown): value is Place {
  if (!isRecord(value)) return false;
  const isPosition = (count: unknown) => Number.isInteger(count) && (count as number) >= 1;
  return optional(isText)(value.root) && isText(value.file) && [value.line, value.column].every(isPosition);
}

export function isOneOf<Messages extends Message>(
  checks: Checks<Messages>,
  message: unknown,
): message is Messages {
  if (!isRecord(message) || !isText(message.type) || !Object.hasOwn(checks, message.type)) return false;
  const fields = (checks as Record<string, Record<string, Check<unknown>>>)[message.type] ?? {};
  return Object.entries(fields).every(([name, check]) => check(message[name]));
}

/** Every page sends these, besides its own. */
export type FromAnyPage = { type: 'ready' } | { type: 'open'; place: Place };
export const FROM_ANY_PAGE: Checks<FromAnyPage> = { ready: {}, open: { place: isPlace } };

/** Every page receives this when there is nothing to show, with the reason. */
export interface ToAnyPage {
  type: 'failed';
  reason: string;
}
export const TO_ANY_PAGE: Checks<ToAnyPage> = { failed: { reason: isText } };
