/** Finds an import in its file's text, and tells whether the code around a place expects it to fail. */
import { literally } from '../../common/text';

export interface Position {
  line: number;
  column: number;
}

const COMMENT = /^\s*(?:\/\/|#(?!\s*include)|\/?\*)/;
/** How far a list of imported names may reach from its specifier. */
const LIST_LINES = 60;
const GUARD =
  /\b(?:hasattr|method_exists|class_exists|file_exists|respond_to|defined|suppress|raises|throws|toThrow\w*|assertThrows|assertRaises\w*)\b(?! \w)/;
const EXCUSED =
  /@ts-(?:ignore|expect-error|nocheck)|type:\s*ignore|pyright:\s*ignore|no-member|no-name-in-module|import-error|no-unresolved|@phpstan-ignore|noqa:.*F821|\bcfg\b/;
export const wordPattern = (word: string, after = ''): RegExp =>
  new RegExp(`(?<![\\w$])${literally(word)}(?![\\w$])${after}`);

function firstMatch(
  lines: readonly string[],
  pattern: RegExp,
  order: Iterable<number> = lines.keys(),
): Position | undefined {
  for (const at of order) {
    const line = lines[at] ?? '';
    const column = COMMENT.test(line) ? -1 : line.search(pattern);
    if (column >= 0) return { line: at + 1, column: column + 1 };
  }
  return undefined;
}

/** Undefined for an import that a reader only supposed, and that is not written. */
export function placeOfImport(lines: readonly string[], specifier: string): Position | undefined {
  const path = `(?:\\.?/)?${literally(specifier.replace(/^\.\//, ''))}`;
  return firstMatch(
    lines,
    new RegExp(
      `(?<=["'\`])${path}["'\`]|(?<=[$)}"]\\w*/)${path}(?![\\w./])|(?<=[\\s(\\\\])${literally(specifier)}(?![\\w./\\\\])`,
    ),
  );
}

/** The name that is nearest to its import's specifier, or else its first use. */
export function placeOfImported(
  lines: readonly string[],
  specifier: string,
  name: string,
): Position | undefined {
  const own = placeOfImport(lines, specifier);
  if (!own) return undefined;
  const outwards = Array.from(
    { length: 2 * LIST_LINES },
    (_, step) => own.line - 1 + (step % 2 ? (step + 1) / 2 : -step / 2),
  );
  if (name === 'default') return own;
  return firstMatch(lines, wordPattern(name), outwards) ?? firstMatch(lines, wordPattern(name));
}

const indentOf = (line: string): number => line.search(/\S/);

/** Whether a block around the place tests for the name or catches its absence, or a comment excuses it. */
export function isOptional(lines: readonly string[], { line, column }: Position, name: string): boolean {
  const own = lines[line - 1] ?? '';
  if (
    EXCUSED.test(own) ||
    EXCUSED.test(lines[line - 2] ?? '') ||
    own.startsWith('?.', column - 1 + name.length)
  )
    return true;
  const isTested = wordPattern(name, '(?!\\s*\\()');
  let indent = Infinity;
  for (let at = line - 1; at >= 0 && indent > 0; at--) {
    const text = lines[at] ?? '';
    if (indentOf(text) < 0 || indentOf(text) >= indent) continue;
    indent = indentOf(text);
    if (GUARD.test(text)) return true;
    if (/^\s*(?:\}\s*)?(?:else )?(?:el)?if\b/.test(text) && isTested.test(text)) return true;
  }
  return false;
}

/** Whether the import stands in a `try` or under a condition. */
export function isConditional(lines: readonly string[], { line }: Position): boolean {
  let indent = Infinity;
  for (let at = line - 1; at >= 0 && indent > 0; at--) {
    const text = lines[at] ?? '';
    if (indentOf(text) < 0 || indentOf(text) >= indent) continue;
    indent = indentOf(text);
    if (/^\s*(?:\}\s*)?(?:try|begin|except|rescue|catch|else|elif|if(?!.*TYPE_CHECKING)|unless)\b/.test(text))
      return true;
  }
  return /\.catch\(/.test(lines[line - 1] ?? '');
}
