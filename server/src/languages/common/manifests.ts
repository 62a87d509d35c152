import { parse as parseJson, printParseErrorCode, type ParseError } from 'jsonc-parser';
// @ts-expect-error The package has a CommonJS build, but declares its types for ES modules only.
import { parse as parseToml, TomlError } from 'smol-toml';
import type { ProjectHost } from '../../model/language';

/** A manifest may hold anything anywhere, so values are read through the functions below. */
export type Table = Readonly<Record<string, unknown>>;

export const isTable = (value: unknown): value is Table =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const valueAt = (value: unknown, ...keys: string[]): unknown =>
  keys.reduce((inner, key) => (isTable(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined), value);

export function tableAt(value: unknown, ...keys: string[]): Table {
  const found = valueAt(value, ...keys);
  return isTable(found) ? found : {};
}

export function stringAt(value: unknown, ...keys: string[]): string | undefined {
  const found = valueAt(value, ...keys);
  return typeof found === 'string' ? found : undefined;
}

/** A list's items. A single value is a list of one. */
export function listAt(value: unknown, ...keys: string[]): unknown[] {
  const found = valueAt(value, ...keys);
  return found === undefined ? [] : [found].flat();
}

export const stringsAt = (value: unknown, ...keys: string[]): string[] =>
  listAt(value, ...keys).filter((item) => typeof item === 'string');

/** Text without a BOM, and with `\n` line ends. */
export const readText = (host: ProjectHost, path: string): string | undefined =>
  host
    .readText(path)
    ?.replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n');

const MAX_DEPTH = 64;

function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth > MAX_DEPTH || Object.values(value).some((inner) => isTooDeep(inner, depth + 1));
}

/** Allows comments and trailing commas. A broken file is reported, and gives what could be read of it. */
export function readJson(host: ProjectHost, path: string): Table | undefined {
  const text = readText(host, path);
  if (text === undefined) return undefined;
  const errors: ParseError[] = [];
  let value: unknown;
  let tooDeep: boolean;
  try {
    value = parseJson(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    tooDeep = isTooDeep(value);
  } catch {
    // The parser collects syntax errors; it throws only when it runs out of stack.
    tooDeep = true;
  }
  const [error] = errors;
  if (tooDeep) {
    host.reportProblem(path, `It is nested more than ${MAX_DEPTH} levels deep.`);
  } else if (error) {
    const line = text.slice(0, error.offset).split('\n').length;
    const problem = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
    host.reportProblem(path, `It is not valid JSON: ${problem.toLowerCase()} on line ${line}.`);
  } else if (value !== undefined && !isTable(value)) {
    host.reportProblem(path, 'It is not a JSON object.');
  }
  return tooDeep ? {} : tableAt(value);
}

/** A broken file is reported, and gives nothing. */
export function readToml(host: ProjectHost, path: string): Table | undefined {
  const text = readText(host, path);
  try {
    return text === undefined ? undefined : parseToml(text);
  } catch (error) {
    const place = error instanceof TomlError ? ` on line ${error.line}` : '';
    host.reportProblem(path, `It is not valid TOML${place}.`);
    return undefined;
  }
}
