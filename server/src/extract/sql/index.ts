/** Finds the tables that SQL names. It reads any dialect and any part of a statement, and turns prose away. */
import { CLAUSES, DEFAULT_SCHEMA, MODIFIERS, OPERATORS, PROSE, SYSTEM_TABLE } from './keywords';
import { tokensOf, type Token } from './tokens';

export interface TableUse {
  /** With its schema, unless that is the default one. */
  name: string;
  use: 'read' | 'write' | 'create' | 'alter';
  offset: number;
  /** The statement could be prose as well, as `select file from disk` could. */
  doubtful?: boolean;
}

const STATEMENT =
  /^(?:[\s(]|\\[n\n])*(?:(?:--[^\n]*\n|\/\*[^*]*\*\/)\s*)*(?:select|insert|update|delete|with|create|alter|drop|truncate|merge|replace)[\s*\\]/i;

/** The rest of a statement that was begun in another string. */
const FRAGMENT = /^\s*(?:(?:(?:LEFT|RIGHT|INNER|FULL|OUTER) )*JOIN\s|FROM\s+[a-z_"`])/;
/** What stands before a string that is given to a database, or kept under such a name. */
const HANDED = /(?:query|exec|prepare|sql|raw|fetch|stmt|statement)\w*\s*(?:[(=]\s*(?:\w+,\s*)?)?$/i;
const LOOK_BEHIND = 40;

export const startsStatement = (text: string): boolean => STATEMENT.test(text);
export const mayBeSql = (text: string): boolean => startsStatement(text) || FRAGMENT.test(text);

export const isHandedToDatabase = (source: string, offset: number): boolean =>
  HANDED.test(source.slice(Math.max(0, offset - LOOK_BEHIND), offset));

const END: Token = { is: 'mark', text: ';', written: ';', offset: 0 };
const isName = ({ is, text }: Token): boolean => is === 'name' || (is === 'word' && !CLAUSES.has(text));

/** The state of one level of brackets. */
interface Level {
  /** The statement's verb. Without one, `FROM` belongs to a function such as `EXTRACT`. */
  verb?: string;
  /** Whether a comma starts another table. */
  inTables?: boolean;
}

class Statement {
  readonly uses: TableUse[] = [];
  /** False once something stands where SQL could not have it. */
  wellFormed = true;
  private readonly ownNames = new Set<string>();
  private readonly levels: Level[] = [];
  private level: Level = {};
  private at = 0;

  constructor(private readonly tokens: readonly Token[]) {
    while (this.at < tokens.length) this.step(this.next());
    this.uses = this.uses.filter(
      ({ name }) => !this.ownNames.has(name.toLowerCase()) && !SYSTEM_TABLE.test(name),
    );
  }

  private peek(ahead = 0): Token {
    return this.tokens[this.at + ahead] ?? END;
  }

  private next(): Token {
    return this.tokens[this.at++] ?? END;
  }

  private take(text: string): boolean {
    const found = this.peek().text === text && this.peek().is !== 'name';
    if (found) this.at++;
    return found;
  }

  private step(token: Token): void {
    const before = this.peek(-2).text;
    if (token.is === 'mark') this.mark(token.text);
    else if (token.is !== 'value' && this.definesName()) this.ownNames.add(token.text.toLowerCase());
    else if (token.is === 'word' && before !== '.') this.keyword(token.text, before);
  }

  private mark(text: string): void {
    if (text === '(') {
      this.levels.push(this.level);
      this.level = {};
    } else if (text === ')') this.level = this.levels.pop() ?? {};
    else if (text === ',' && this.level.inTables) this.source('read');
  }

  /** Whether the last token is the name in `WITH name (columns) AS (`. */
  private definesName(): boolean {
    if (!['with', 'recursive', ','].includes(this.peek(-2).text)) return false;
    let ahead = 0;
    if (this.peek().text === '(') while (this.peek(ahead) !== END && this.peek(ahead++).text !== ')');
    return this.peek(ahead).text === 'as' && ['(', 'materialized', 'not'].includes(this.peek(ahead + 1).text);
  }

  private keyword(word: string, before: string): void {
    const { level } = this;
    switch (word) {
      case 'select':
        this.level = { verb: word };
        this.checkColumns();
        return;
      case 'from':
        if (this.at === 1) level.verb = 'select';
        if (!level.verb || (before === 'distinct' && level.verb !== 'delete')) return;
        level.inTables = true;
        this.source(level.verb === 'delete' ? 'write' : 'read');
        if (level.verb === 'delete') level.verb = 'using';
        return;
      case 'join':
      case 'straight_join':
        return this.source('read');
      case 'using':
        if (level.verb === 'using' || level.verb === 'merge') this.source('read');
        return;
      case 'delete':
        if (before !== 'on') this.level = { verb: word };
        return;
      case 'update':
        if (!['on', 'for', 'do', 'key', 'then', 'or', 'before', 'after'].includes(before)) this.update();
        return;
      case 'insert':
      case 'replace':
      case 'merge':
        return this.insert(word);
      default:
        if (this.at === 1) this.definition(word);
        else if (word !== 'as' && word !== 'on' && CLAUSES.has(word))
          level.inTables &&= /^(?:inner|left|right|full|cross|outer|and|or|with)$/.test(word);
    }
  }

  private skipModifiers(): void {
    while (this.peek().is === 'word' && MODIFIERS.has(this.peek().text)) this.at++;
  }

  /** Reads a dotted name. False when none stands here; a computed one is passed over. */
  private table(use: TableUse['use'], mayBeCall = false): boolean {
    this.skipModifiers();
    const { offset } = this.peek();
    const parts: Token[] = [];
    do {
      if (!isName(this.peek()) && this.peek().is !== 'value') break;
      parts.push(this.next());
    } while (this.peek().offset === this.endOf(parts) && this.take('.'));
    const last = parts.at(-1);
    if (!last) return false;
    if (this.peek(-1).text === '.' || (last.is === 'word' && PROSE.has(last.text))) this.wellFormed = false;
    if (last.is === 'value' || (mayBeCall && this.peek().text === '(')) return true;
    const named = parts
      .slice(-2)
      .flatMap(({ is, text, written }) => (is === 'value' ? [] : is === 'word' ? written : text));
    this.uses.push({ name: named.join('.').replace(DEFAULT_SCHEMA, ''), use, offset });
    return true;
  }

  private endOf(parts: readonly Token[]): number {
    const last = parts.at(-1) ?? END;
    return last.offset + last.written.length;
  }

  /** A table that rows come from, with its alias. */
  private source(use: TableUse['use']): void {
    if (!this.table(use, true)) return;
    if (this.take('as') || isName(this.peek())) this.at++;
    const { is, text } = this.peek();
    if (is === 'word' ? !CLAUSES.has(text) : is === 'mark' && !',;()'.includes(text)) this.wellFormed = false;
  }

  /** Three names in a row, or a word of prose, are no list of columns. */
  private checkColumns(): void {
    for (let ahead = 0, run = 0; !['from', ';', '('].includes(this.peek(ahead).text); ahead++) {
      const { is, text } = this.peek(ahead);
      run = is === 'word' && !OPERATORS.has(text) && !CLAUSES.has(text) ? run + 1 : 0;
      const isArticle = run === 2 && this.peek(ahead - 1).text === 'a' && ahead === 1;
      const isProse =
        run === 1 &&
        PROSE.has(text) &&
        this.peek(ahead - 1).text !== 'as' &&
        this.peek(ahead + 1).text !== '.';
      if (run > 2 || isArticle || isProse) this.wellFormed = false;
    }
  }

  private update(): void {
    this.level = { verb: 'update', inTables: true };
    this.source('write');
    const set = this.tokens.findIndex(({ text }, at) => at >= this.at && text === 'set');
    const assigns = this.tokens.slice(set + 1).some(({ is, text }) => text === '=' || is === 'value');
    if (set < 0 || !(assigns || set === this.tokens.length - 1)) this.wellFormed = false;
  }

  private insert(verb: string): void {
    const from = this.at;
    this.skipModifiers();
    if (!this.take('into')) return void (this.at = from);
    this.level = { verb };
    if (verb === 'merge') return this.source('write');
    this.table('write');
    const { is, text } = this.peek();
    if (is === 'word' ? !CLAUSES.has(text) : is === 'mark' && !'(;'.includes(text)) this.wellFormed = false;
  }

  private definition(verb: string): void {
    if (!['create', 'alter', 'drop', 'truncate'].includes(verb)) return;
    this.skipModifiers();
    const isTable = this.take('table') || this.take('view');
    if (verb === 'truncate' || (verb === 'drop' && isTable)) {
      do this.source('write');
      while (this.take(','));
    } else if (isTable) {
      this.table(verb === 'create' ? 'create' : 'alter');
      const follows =
        verb === 'create'
          ? /^(?:\(|as|like|using|partition|of|with)$/
          : /^(?:add|drop|alter|rename|modify|change|set|enable|disable|owner|validate|attach|detach)$/;
      if (!follows.test(this.peek().text) && this.peek().is !== 'value') this.wellFormed = false;
    }
  }
}

/** They hold the words of queries, and run none. */
const NO_QUERY = /^(?:grant|revoke|comment|copy)$/;
const SIGN = /^[*=(?]|^\$\d|_|^(?:join|limit)$/;

/** Without capitals or a sign that only SQL has, words may be prose. They are if they start like a sentence. */
function readingOf(tokens: readonly Token[]): 'sql' | 'either' | 'prose' {
  const [verb = END] = tokens;
  if (verb.written === verb.written.toUpperCase()) return 'sql';
  if (tokens.some(({ is, text }) => is === 'name' || SIGN.test(text))) return 'sql';
  return verb.written === verb.text ? 'either' : 'prose';
}

/** `\0` in the text is a hole. Nothing that is `trusted` to be SQL is taken for prose, if it is well formed. */
export function tablesIn(sql: string, trusted = false): TableUse[] {
  const statements: Token[][] = [[]];
  for (const token of tokensOf(sql)) {
    if (token.is === 'mark' && token.text === ';') statements.push([]);
    else statements.at(-1)?.push(token);
  }
  return statements.flatMap((tokens) => {
    if (NO_QUERY.test(tokens[0]?.text ?? '')) return [];
    const { uses, wellFormed } = new Statement(tokens);
    const reading = trusted ? 'sql' : readingOf(tokens);
    if (!wellFormed || reading === 'prose') return [];
    return reading === 'sql' ? uses : uses.map((it) => ({ ...it, doubtful: true }));
  });
}
