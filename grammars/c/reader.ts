import type { FactsBuilder } from '../../server/src/extract/builder';
import { declared, Scope, UNKNOWN, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import { type HandlersOf, type HandlerTable, PlacedWalker } from '../common/walker';
import type { Source } from './text/source';

export type Handlers = HandlersOf<Reader>;

export interface Dialect {
  isC: boolean;
  isHeader: boolean;
}

/** Where in the file the reader is. */
interface Place {
  /** The innermost namespace, or the module. */
  namespace: DraftDeclaration;
  /** What new declarations are members of. Undefined in a function's body. */
  container: DraftDeclaration | undefined;
  /** The traits of whatever is declared here, as in an unnamed namespace or after `private:`. */
  traits: number;
  /** The traits that `private:` gives in this class. */
  hides?: number;
  /** Inside `extern "C"`. */
  hasCLinkage?: boolean;
  /** What `*this` is. */
  self?: Draft;
  function?: DraftDeclaration;
  /** Those of the template whose declaration comes next. */
  typeParameters?: Draft[];
  /** Where that template starts. */
  start?: number;
}

interface Condition extends Span {
  words: string[];
}

/** Something that the parser did not see, to be read in the scope where it stands. */
export interface Aside {
  start: number;
  read(): void;
}

/** Names are looked up as they are read, since only what has been declared so far is in scope. */
export class Reader extends PlacedWalker<Reader, Place> {
  place: Place;
  /** Last first. */
  asides: Aside[] = [];
  /** What waits until the whole file has been read. */
  readonly deferred: (() => void)[] = [];
  /** The macros in force that this file defines and later undefines, as for a list that is expanded several times. */
  readonly passingMacros = new Map<string, Draft>();
  /** The `#if` groups around this place. */
  readonly conditions: Condition[] = [];
  /** False for a header that shows no sign of C++. */
  readonly hasClasses: boolean;
  /** From each word's first place to its last. */
  private wordSpans: Map<string, Span> | undefined;

  constructor(
    facts: FactsBuilder,
    handlers: HandlerTable<Reader>,
    typeHandlers: HandlerTable<Reader>,
    readonly source: Source,
    readonly dialect: Dialect,
  ) {
    super(facts, handlers, typeHandlers);
    this.place = { namespace: facts.module, container: facts.module, traits: 0 };
    this.hasClasses =
      !dialect.isC &&
      (!dialect.isHeader ||
        source.tokens.some(({ text }) => text === '::' || text === 'class' || text === 'namespace'));
  }

  name(key: string): Draft {
    return this.passingMacros.get(key) ?? this.facts.scope.meaningOf(key);
  }

  /** A scope in which the members of `sources` are visible. */
  scopeOver(sources: Draft[]): Scope {
    const scope = new Scope('class', this.facts.scope);
    scope.sources = sources;
    return scope;
  }

  /** Makes a name mean something in the current class, namespace or block. */
  define(key: string, meaning: Draft, container = this.place.container): void {
    if (container) this.facts.addAlternative(container, key, meaning);
    else this.facts.scope.bind(key, meaning);
  }

  defineAs(key: string, declaration: DraftDeclaration, container = this.place.container): void {
    this.define(key, declared(declaration), container);
  }

  /** What is declared under `#ifndef HAVE_STRDUP` gives way to the system's `strdup`. */
  noteStandIn(name: string, container: DraftDeclaration): void {
    const isFeature = (word: string): boolean =>
      /HA(?:VE|S)_/.test(word) && word.endsWith(`_${name.toUpperCase()}`);
    if (this.conditions.some(({ words }) => words.some(isFeature))) this.define(name, UNKNOWN, container);
  }

  /** Whether the file also uses the name in builds that leave this place out. */
  isUsedBeyondCondition(name: string): boolean {
    const condition = this.conditions.at(-1);
    if (!condition || this.dialect.isHeader) return false;
    if (!this.wordSpans) {
      this.wordSpans = new Map();
      for (const { text, start } of this.source.tokens)
        this.wordSpans.set(text, { start: this.wordSpans.get(text)?.start ?? start, end: start });
    }
    const span = this.wordSpans.get(name);
    return !!span && (span.start < condition.start || span.end > condition.end);
  }

  get isConditionalInFunction(): boolean {
    const [condition, line = Infinity] = [this.conditions.at(-1), this.place.function?.place?.[0]];
    return !!condition && this.facts.lines.lineAt(condition.start) > line;
  }

  get inClass(): boolean {
    return this.place.container?.kind === 'class';
  }

  /** What only its own file can name. A header's statics are there for the files that include it. */
  get internalLinkage(): number {
    return this.dialect.isHeader ? 0 : Trait.Private;
  }

  catchUp(offset: number): void {
    while ((this.asides.at(-1)?.start ?? offset) < offset) this.asides.pop()?.read();
  }

  /** Reads a node's children, and what was set aside between them. */
  readList({ children, end }: SyntaxNode): void {
    for (const child of children) {
      this.catchUp(child.start);
      this.read(child);
    }
    this.catchUp(end);
  }
}
