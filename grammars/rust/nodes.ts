import { builtin, member, resultOf, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { staticKey } from '../../server/src/model/facts';

/** Without the `r#` of a raw identifier. */
export const nameOf = ({ text }: SyntaxNode): string => (text.startsWith('r#') ? text.slice(2) : text);

/** Types, variants and constants are capitalised; modules, functions and locals are not. */
export const isCapitalised = (name: string): boolean => /^_*\p{Lu}/u.test(name);

/** The last name of a path, without its type arguments. */
export function lastName(node: SyntaxNode | undefined): string {
  if (!node) return '';
  const inner = node.child('name') ?? node.child('type') ?? node.child('function') ?? node.child('trait');
  return inner ? lastName(inner) : nameOf(node);
}

/** A value that outside code made. A guess at one of its members is a weak one. */
export const foreign = (): Draft => ({ op: 'entered', of: builtin('') });

/** Fields, methods and macros of one name are different things. */
export const fieldKey = staticKey;
export const macroKey = (name: string): string => `${name}!`;

export const fieldOf = (value: Draft, name: string | number): Draft =>
  value === UNKNOWN ? value : member(value, fieldKey(String(name)));

/** What a method of a standard type gives, where syntax stands for a call of it. */
export const methodResult = (value: Draft, name: string): Draft => resultOf(member(value, name), 0);

export function allOf(types: Draft[]): Draft {
  return types.length > 1 ? { op: 'all', args: types } : (types[0] ?? UNKNOWN);
}

/** What a range picks out of a list. */
export const sliceOf = (list: Draft): Draft => ({ op: 'index', of: list, at: -1 });
