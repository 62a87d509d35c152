import { applyEdits, findNodeAtLocation, modify, type ParseError, parseTree } from 'jsonc-parser';
import { UsageError } from '../model/session';
import { SETTINGS_FILE } from '../model/settings';

const BOM = '\uFEFF';

/**
 * The text of `callscope.json` with `pattern` added to a list. Comments, indentation and line ends are kept.
 * Throws a UsageError when the text is too broken to be edited without losing something.
 */
export function addPattern(
  text: string | undefined,
  key: 'entryPoints' | 'ignoreDead',
  pattern: string,
): string {
  if (text?.startsWith(BOM)) return BOM + addPattern(text.slice(1), key, pattern);
  const eol = text?.includes('\r\n') ? '\r\n' : '\n';
  const errors: ParseError[] = [];
  const tree = parseTree(text ?? '', errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length > 0 || (tree && tree.type !== 'object')) {
    throw new UsageError(`${SETTINGS_FILE} is not a valid JSON object. Correct it, then try again.`);
  }
  if (text === undefined || !tree) {
    const comments = text?.trim() ? text.trimEnd() + eol : '';
    return addPattern(`${comments}{}${eol}`, key, pattern);
  }

  const list = findNodeAtLocation(tree, [key]);
  if (list && list.type !== 'array') {
    throw new UsageError(`"${key}" in ${SETTINGS_FILE} is not a list. Correct it, then try again.`);
  }
  if (list?.children?.some((item) => item.value === pattern)) return text;

  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { eol, insertSpaces: !indent.startsWith('\t'), tabSize: indent.length };
  // Inserting first leaves a comment at the end of a line with the entry that it explains.
  const edits = list
    ? modify(text, [key, 0], pattern, { formattingOptions, isArrayInsertion: true })
    : modify(text, [key], [pattern], { formattingOptions, getInsertionIndex: () => 0 });
  return applyEdits(text, edits);
}
