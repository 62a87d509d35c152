import { groupBy } from '../../common/collections';
import type { EntryPoint, ModuleTarget } from '../../model/language';

export type FileTarget = Extract<ModuleTarget, { is: 'file' }>;

export const OUTSIDE: ModuleTarget = { is: 'outside' };
export const MISSING: ModuleTarget = { is: 'missing' };

export const fileTarget = (path: string | undefined, sure = true): FileTarget | undefined =>
  path === undefined ? undefined : { is: 'file', path, sure };

/** The same target, as a guess unless `sure`. */
export const sureIf = <T extends ModuleTarget | undefined>(sure: boolean, target: T): T =>
  !sure && target?.is === 'file' ? { ...target, sure: false } : target;

/** Keeps the first reason given for each file or symbol. */
export function distinctEntryPoints(entries: EntryPoint[]): EntryPoint[] {
  const groups = groupBy(entries, ({ file, name }) => `${file}#${name ?? ''}`);
  return [...groups.values()].flatMap((group) => group.slice(0, 1));
}
