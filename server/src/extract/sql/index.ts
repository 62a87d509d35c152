/** Finds the tables that SQL names. It reads any dialect and any part of a statement, and turns prose away. */
import { Statement, type TableUse } from './statement';
import { tokensOf, type Token } from './tokens';

const STATEMENT =
  /^(?:[\s(]|\\[n\n])*(?:(?:--[^\n]*\n|\/\*[^*]*\*\/)\s*)*(?:select|insert|update|delete|with|create|alter|drop|truncate|merge|replace)[\s*\\]/i;

/** The rest of a statement that was begun in another string. */
const FRAGMENT =
  /^[\s,]*(?:(?:(?:left|right|inner|full|outer) )*join\s+(?:\(|\S+\s+(?:as\s+)?(?:\w+\s+)?on\s+\S+\s*=)|from\s+[\w"`]\S*\s+(?:\w+\s+)?(?:where|join|left|inner)\s|\w+\s+as\s*\(\s*select\s)/i;
const CAPITAL_FRAGMENT = /^\s*(?:(?:(?:LEFT|RIGHT|INNER|FULL|OUTER) )*JOIN\s|FROM\s+[a-z_"`])/;

export const startsStatement = (text: string): boolean => STATEMENT.test(text);
export const mayBeSql = (text: string): boolean =>
  startsStatement(text) || FRAGMENT.test(text) || CAPITAL_FRAGMENT.test(text);

/** They hold the words of queries, and run none. */
const NO_QUERY = /^(?:grant|revoke|comment|copy)$/;
const STRONG_SIGN = /^(?:[*=]|values)$/;
const SIGN = /^(?:\(|join|limit)$|^\$\d|_/;

/** Where the text stands: in a file of SQL, in a string that is `handed` to a database, or in any string. */
type Setting = 'file' | 'handed' | 'string';

/** Without capitals or a sign that only SQL has, words may be prose. They are if they start like a sentence. */
function readingOf(tokens: readonly Token[], setting: Setting): 'sql' | 'either' | 'prose' {
  const { text: verb = '', written = '' } = tokens[0] ?? {};
  if (setting === 'file') return 'sql';
  // Other things start so too, such as a Dockerfile.
  if (verb === 'from') return 'either';
  if (written === written.toUpperCase() || tokens.some(({ text }) => STRONG_SIGN.test(text))) return 'sql';
  if (written !== verb) return 'prose';
  return setting === 'handed' || tokens.some(({ is, text }) => is === 'name' || SIGN.test(text))
    ? 'sql'
    : 'either';
}

/** `\0` in the text is a hole. */
export function tablesIn(sql: string, setting: Setting = 'string'): TableUse[] {
  const statements: Token[][] = [[]];
  for (const token of tokensOf(sql)) {
    if (token.is === 'mark' && token.text === ';') statements.push([]);
    else statements.at(-1)?.push(token);
  }
  return statements.flatMap((tokens) => {
    if (NO_QUERY.test(tokens[0]?.text ?? '')) return [];
    const { uses, wellFormed } = new Statement(tokens);
    const reading = readingOf(tokens, setting);
    if (!wellFormed || reading === 'prose') return [];
    return reading === 'sql' ? uses : uses.map((it) => ({ ...it, doubtful: true }));
  });
}
