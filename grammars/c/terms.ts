/** The terms that stand for the two languages' own kinds of types. `languages/c/semantics.ts` gives their meaning. */
import { builtin, instance, type Draft } from '../../server/src/extract/draft';

export const POINTER = '*';
/** A function known by its type: its result, then its parameters. */
export const FUNCTION = '()';
export const CONSTRUCTOR_KEY = '<constructor>';
/** Ends the signature of a method that does not change its object, as `link/overloads.ts` expects. */
export const READS_ONLY = ' readonly';

export const global = (name: string): Draft => ({ op: 'global', name });
export const TOP_LEVEL = '';

export const isBuiltin = (type: Draft | undefined, name: string): boolean =>
  type?.op === 'builtin' && type.name === name;

/** A pointer to a function is used just as the function is. An array is used as a pointer. */
export const pointerTo = (type: Draft): Draft =>
  isBuiltin(type, FUNCTION) ? type : builtin(POINTER, [type]);

export const pointee = (of: Draft): Draft =>
  (of.op === 'builtin' && of.name === POINTER ? of.args?.[0] : undefined) ?? { op: 'entered', of };

/** Says whether an object may be changed, which chooses between `const` overloads. */
export const withAccess = (type: Draft, isConst: boolean): Draft =>
  type.op === 'builtin' || type.op === 'unknown'
    ? type
    : instance(global(isConst ? '<readonly>' : '<writable>'), [type]);

/** The key of a field by its position, for initializers that name none. */
export const positionKey = (position: number): string => `#${position}`;

/** Whether the type plainly has no members and holds no function. */
export const isPlain = (type: Draft | undefined): boolean =>
  type?.op === 'builtin' &&
  type.name !== FUNCTION &&
  type.name !== 'void' &&
  (type.args ?? []).every(isPlain);
