/** Reads one statement as far as its tables need: no grammar of a dialect, only the places where a table can stand. */
import { CLAUSES, DEFAULT_SCHEMA, MODIFIERS, OPERATORS, PROSE, SYSTEM_TABLE } from './keywords';
import type { Token } from './tokens';

export interface TableUse {
  /** With its schema, unless that is the default one. */
  name: string;
  use: 'read' | 'write' | 'create' | 'alter';
  offset: number;
  /** The statement could be prose as well, as `select file from disk` could. */
  doubtful?: boolean;
}

/** In tokens. It keeps the reading of broken text linear. */
const LOOK_AHEAD = 200;
const END: Token = { is: 'mark', text: ';', written: ';', offset: 0 };
const isName = ({ is, text }: Token): boolean => is === 'name' || (is === 'word' && !CLAUSES.has(text));

/** The state of one level of brackets. */
interface Level {
  /** The statement's verb. Without one, `FROM` belongs to a function such as `EXTRACT`. */
  verb?: string;
  /** Whether a comma starts another table. */
  inTables?: boolean;
}

export class Statement {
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

  /** -1 when it does not come soon. */
  private distanceTo(text: string): number {
    return this.tokens.slice(this.at, this.at + LOOK_AHEAD).findIndex((it) => it.text === text);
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
    if (!['with', 'recursive', ',', END.text].includes(this.peek(-2).text)) return false;
    const ahead = this.peek().text === '(' ? this.distanceTo(')') + 1 : 0;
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
        if (before !== 'array') this.source('read');
        return;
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
        this.insert(word);
        return;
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
    if (this.peek().text === 'from' && this.levels.length === 0) this.wellFormed = false;
    for (let ahead = 0, run = 0; !['from', 'select', ';', '('].includes(this.peek(ahead).text); ahead++) {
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
    const set = this.distanceTo('set');
    // What is set may be added by another string.
    const assigned = this.tokens.slice(this.at + set + 1, this.at + LOOK_AHEAD);
    const assigns = assigned.length === 0 || assigned.some(({ is, text }) => text === '=' || is === 'value');
    if (set < 0 || !assigns) this.wellFormed = false;
  }

  private insert(verb: string): void {
    const from = this.at;
    this.skipModifiers();
    if (!this.take('into')) return void (this.at = from);
    this.level = { verb };
    if (verb === 'merge') {
      this.source('write');
      return;
    }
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
