import fs from 'node:fs';
import path from 'node:path';

const SYMBOL_FIELDS = ['symbol', 'from', 'to', 'id', 'target'];
const PATH_FIELDS = ['file', 'folder', 'under'];
/** Files that are read and not indexed, and so may lie outside the workspace. */
const INPUT_FILES = /^(dead-code baseline|\w+ import file|coverage drift [ab])$/;
const FILE_THEN_PLACE = /^([^#]+?\.\w+)((?::\d+){0,2}|#.+)$/;

/** A path counts from the root. One that is only right from the current folder, as a shell completes it, is made absolute. */
function resolved(typed: string, roots: readonly string[]): string {
  const absolute = path.resolve(typed);
  const isInside = roots.some((root) => path.relative(root, absolute).split(path.sep)[0] !== '..');
  if (!isInside || !fs.existsSync(absolute)) return typed;
  const isFromHere = /^\.\.?([/\\]|$)/.test(typed);
  return isFromHere || !roots.some((root) => fs.existsSync(path.join(root, typed))) ? absolute : typed;
}

export function withPathsResolved(
  operation: string,
  raw: Record<string, unknown>,
  roots: readonly string[],
): Record<string, unknown> {
  const convert = (field: string, value: unknown) => {
    if (typeof value !== 'string' || value === '') return value;
    if (INPUT_FILES.test(`${operation} ${field}`)) return fs.existsSync(value) ? path.resolve(value) : value;
    if (PATH_FIELDS.includes(field)) return resolved(value, roots);
    const [, file, place] = (SYMBOL_FIELDS.includes(field) && FILE_THEN_PLACE.exec(value)) || [];
    return file === undefined ? value : `${resolved(file, roots)}${place}`;
  };
  return Object.fromEntries(Object.entries(raw).map(([field, value]) => [field, convert(field, value)]));
}
