import type { Item, Kind } from './data/atlas';
import type { Tally } from './data/links';

export const grouped = (amount: number): string => amount.toLocaleString('en');

export const count = (amount: number, noun: string): string =>
  `${grouped(amount)} ${noun}${amount === 1 ? '' : 's'}`;

/** For what is uncertain, so it never rounds to 100%. */
export const percent = (confidence: number): string => `${Math.min(99, Math.round(confidence * 100))}%`;

export function describeTally({ certain, uncertain, confidence }: Tally): string {
  if (uncertain === 0) return count(certain, 'certain link');
  const guesses = count(uncertain, 'uncertain link');
  return certain
    ? `${grouped(certain)} certain and ${guesses}`
    : `${guesses}, at best ${percent(confidence)} sure`;
}

export function placeText({ path, place, isSymbol }: Item): string {
  return isSymbol && place ? `${path}:${place.line}` : path;
}

/** The kinds that share a colour, in the legend's order. `style.css` has a token for each. */
export const FAMILIES = {
  folder: 'Folder',
  file: 'File',
  type: 'Type',
  function: 'Function',
  method: 'Method',
  value: 'Value',
  route: 'Route, table',
  test: 'Test',
} as const;
export type Family = keyof typeof FAMILIES;

const FAMILY_OF: Record<Kind, Family> = {
  folder: 'folder',
  file: 'file',
  module: 'file',
  class: 'type',
  interface: 'type',
  type: 'type',
  enum: 'type',
  function: 'function',
  method: 'method',
  constructor: 'method' as const,
  property: 'value',
  variable: 'value',
  route: 'route',
  table: 'route',
  test: 'test',
};

export function familyOf({ kind, inTest, isSymbol }: Item): Family {
  return inTest && !isSymbol ? 'test' : FAMILY_OF[kind];
}
