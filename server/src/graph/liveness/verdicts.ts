/** What the rules say of one file's symbols. */
import { Trait } from '../../model/facts';
import type { IndexedFile, LinkedSymbol } from '../../model/linked';
import type { Structure } from '../structure';
import { has } from '../symbol-table';
import { Matcher, TYPE_KINDS, type Annotation } from './matcher';
import type { CompiledRule, RuleBook } from './rule-book';

export interface Verdicts {
  entries: [node: number, reason: string][];
  /** `node` runs whenever `from` is in use. */
  hooks: [from: number, node: number, reason: string][];
  possible: [node: number, reason: string][];
  /** Symbols with an annotation whose effect is not known, each with that one's position among its annotations. */
  unknown: [node: number, position: number][];
  /** Classes whose bases from outside the workspace call only what rules name. */
  closed: number[];
  /** Whether some rule goes by the file's strings. */
  spells?: boolean;
  /** A node in each file that all this depends on, with that file's structure. */
  grounds: [node: number, structure: number][];
}

const REGISTERED = 'handed to a decorator that registers it';

class Judge {
  readonly verdicts: Verdicts = {
    entries: [],
    hooks: [],
    possible: [],
    unknown: [],
    closed: [],
    grounds: [],
  };
  readonly matcher: Matcher;
  private readonly outer: CompiledRule[];
  private readonly inner: CompiledRule[];
  /** The rules for members, by the symbol around them. */
  private readonly inside = new Map<number, CompiledRule[]>();

  constructor(
    private readonly structure: Structure,
    private readonly book: RuleBook,
    private readonly file: IndexedFile,
  ) {
    this.matcher = new Matcher(structure, book);
    // Those that are left need not look at the path again.
    const inFile = (rules: readonly CompiledRule[]): CompiledRule[] =>
      rules.flatMap((it) => (!it.files ? it : it.files(file) ? { ...it, files: undefined } : []));
    this.outer = inFile(book.outer);
    this.inner = inFile(book.inner);
  }

  judge(symbol: LinkedSymbol): void {
    const { matcher, verdicts } = this;
    const annotations = matcher.annotationsOf(symbol);
    const isType = TYPE_KINDS.has(symbol.kind);
    const fits = (rule: CompiledRule): boolean =>
      (annotations.length > 0 || !rule.annotated) &&
      (isType || !rule.extends) &&
      matcher.fitsItself(rule, symbol);
    const fitting = this.outer.filter(fits).concat(this.rulesInside(symbol.parent).filter(fits));
    for (const rule of fitting) this.apply(rule, symbol.parent, symbol);

    const isKnown = (annotation: Annotation): boolean =>
      matcher
        .patternsOf(annotation)
        .some(
          (it) => fitting.some((rule) => rule.annotated === it) || (isType && this.book.classMarks.has(it)),
        );
    const open = annotations.filter((it) => !isKnown(it) && matcher.handlingOf(it) !== 'wraps');
    if (open.some((it) => matcher.handlingOf(it) === 'registers'))
      verdicts.hooks.push([symbol.parent, symbol.node, REGISTERED]);
    // A local definition that nothing names is there for what making it does, above all in a test.
    const isTried = this.file.role.test && (isType || annotations.length > 0);
    if ((open.length > 0 || isTried) && this.structure.table.at(symbol.parent)?.callable)
      verdicts.hooks.push([symbol.parent, symbol.node, 'defined for the effect of defining it']);
    if (open[0]) verdicts.unknown.push([symbol.node, annotations.indexOf(open[0])]);
    if (isType) this.judgeType(symbol);
  }

  private judgeType(type: LinkedSymbol): void {
    const { matcher, book } = this;
    const bases = has(type, Trait.OutsideBase) ? matcher.outsideBasesOf(type) : [];
    const isInert = (spellings: string): boolean =>
      book.inertBases.some(
        (rule) => book.bases.fitting(spellings).some((it) => it === rule.extends) && matcher.fits(rule, type),
      );
    if (bases.length > 0 && bases.every(isInert)) this.verdicts.closed.push(type.node);

    // A framework also finds what a class inherits from one that it knows nothing of.
    const rules = this.rulesInside(type.node);
    for (const ancestor of rules.length > 0 ? matcher.ancestorsOf(type) : []) {
      matcher.fileOf(ancestor);
      const unmet = rules.filter(({ within }) => within && !matcher.fits(within, ancestor));
      for (const member of unmet.length > 0 ? this.structure.childrenOf(ancestor.node) : [])
        for (const rule of unmet) if (matcher.fitsItself(rule, member)) this.apply(rule, type.node, member);
    }
  }

  private rulesInside(node: number): CompiledRule[] {
    let rules = this.inside.get(node);
    if (!rules) {
      const owner = this.structure.table.at(node);
      rules = this.inner.filter(({ within }) => within && owner && this.matcher.fits(within, owner));
      this.inside.set(node, rules);
    }
    return rules;
  }

  private isInFunction(node: number): boolean {
    const symbol = this.structure.table.at(node);
    return symbol !== undefined && (symbol.callable || this.isInFunction(symbol.parent));
  }

  private apply({ is, reason }: CompiledRule, from: number, { node }: LinkedSymbol): void {
    // What a function defines is registered only when that function runs.
    if (is === 'entry' && !this.isInFunction(from)) this.verdicts.entries.push([node, reason]);
    else if (is === 'entry' || is === 'hook') this.verdicts.hooks.push([from, node, reason]);
    else if (is === 'possible') this.verdicts.possible.push([node, reason]);
  }
}

export function verdictsOf(structure: Structure, book: RuleBook, file: IndexedFile): Verdicts {
  const judge = new Judge(structure, book, file);
  for (const symbol of file.linked.symbols) if (symbol.parent >= 0) judge.judge(symbol);
  for (const [other, node] of judge.matcher.consulted)
    if (other !== file) judge.verdicts.grounds.push([node, other.linked.structure]);
  return { ...judge.verdicts, spells: book.spelled.some(({ spelledIn }) => spelledIn?.(file)) };
}

export function stillHold({ table }: Structure, { grounds }: Verdicts): boolean {
  return grounds.every(
    ([node, structure]) =>
      table.has(node) && table.files[table.fileNumberOf(node)]?.linked.structure === structure,
  );
}
