// `resolve.exports` gives one target for one set of conditions. Here the conditions are only partly known and
// most targets are unbuilt, so every branch is needed.
import { isTable, type Table } from '../common/manifests';
import { bestKey, fillStar } from './patterns';

export interface Branch {
  /** Null blocks the subpath. */
  target: string | null;
  conditions: readonly string[];
}

/** An `exports` field in its long form, keyed by subpath. */
export function exportMap(field: unknown): Table | undefined {
  if (field === undefined || field === null) return undefined;
  if (!isTable(field) || !Object.keys(field).some((key) => key.startsWith('.'))) return { '.': field };
  return field;
}

/** Every target below a map's key, in the order in which Node tries them. */
export function branchesOf(value: unknown, conditions: readonly string[] = []): Branch[] {
  if (typeof value === 'string' || value === null) return [{ target: value, conditions }];
  if (Array.isArray(value)) return value.flatMap((item) => branchesOf(item, conditions));
  if (!isTable(value)) return [];
  return Object.entries(value).flatMap(([condition, inner]) => branchesOf(inner, [...conditions, condition]));
}

/** The branches of an `exports` or `imports` map for one subpath, with patterns filled in. */
export function branchesFor(map: Table, subpath: string): Branch[] {
  const match = bestKey(Object.keys(map), subpath);
  if (!match) return [];
  return branchesOf(map[match.key]).map(({ target, conditions }) => ({
    target: target && fillStar(target, match.star),
    conditions,
  }));
}
