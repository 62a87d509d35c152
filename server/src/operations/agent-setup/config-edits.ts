/** Adds to another program's configuration, and keeps all that it holds: comments, order, indentation and line ends. */
import {
  applyEdits,
  findNodeAtLocation,
  getNodeValue,
  modify,
  type ParseError,
  parseTree,
} from 'jsonc-parser';
// @ts-expect-error The package has a CommonJS build, but declares its types for ES modules only.
import { parse, stringify } from 'smol-toml';
import { UsageError } from '../../model/session';

export type Addition =
  /** Set unless the key is there. */
  | { at: string[]; value: unknown }
  /** Appended to a list, unless the JSON of one of its items matches `known`. */
  | { at: string[]; item: unknown; known: RegExp };

const BOM = '\uFEFF';
const eolOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

function addToJson(file: string, text: string, addition: Addition): string {
  const eol = eolOf(text);
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length > 0) throw new UsageError(`${file} is not valid JSON`);
  if (!tree) return addToJson(file, `${text.trim() && text.trimEnd() + eol}{}${eol}`, addition);

  const { at } = addition;
  for (const depth of at.keys()) {
    const holder = at.slice(0, depth);
    if ((findNodeAtLocation(tree, holder)?.type ?? 'object') !== 'object')
      throw new UsageError(`${depth > 0 ? `"${holder.join('.')}" in ` : ''}${file} is not an object`);
  }
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { eol, insertSpaces: !indent.startsWith('\t'), tabSize: indent.length };
  const set = (path: (string | number)[], value: unknown): string =>
    applyEdits(text, modify(text, path, value, { formattingOptions }));

  const existing = findNodeAtLocation(tree, at);
  if ('value' in addition) return existing ? text : set(at, addition.value);
  if (!existing) return set(at, [addition.item]);
  if (existing.type !== 'array') throw new UsageError(`"${at.join('.')}" in ${file} is not a list`);
  return addition.known.test(JSON.stringify(getNodeValue(existing))) ? text : set([...at, -1], addition.item);
}

function parsedToml(text: string, complaint: string): unknown {
  try {
    return parse(text);
  } catch {
    throw new UsageError(complaint);
  }
}

/** A table is appended as text, since writing the parsed file back would lose its comments. */
function addToToml(file: string, text: string, addition: Addition): string {
  const existing = addition.at.reduce(
    (table, key) => (table as Record<string, unknown> | undefined)?.[key],
    parsedToml(text, `${file} is not valid TOML`),
  );
  if (existing !== undefined || !('value' in addition)) return text;
  const eol = eolOf(text);
  const table = stringify(addition.at.reduceRight((value, key) => ({ [key]: value }), addition.value));
  const gap = text.trim() === '' ? '' : text.endsWith('\n') ? eol : eol + eol;
  const added = text + gap + table.trim().replaceAll('\n', eol) + eol;
  parsedToml(added, `"${addition.at[0]}" in ${file} is written inline, so no table can be added to it`);
  return added;
}

/** Throws a `UsageError`, whose message is a clause, when the text cannot be edited without losing something. */
export function withAdditions(file: string, text: string, additions: readonly Addition[]): string {
  if (text.startsWith(BOM)) return BOM + withAdditions(file, text.slice(1), additions);
  const add = file.endsWith('.toml') ? addToToml : addToJson;
  return additions.reduce((edited, addition) => add(file, edited, addition), text);
}
