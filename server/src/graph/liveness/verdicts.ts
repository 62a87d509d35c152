/** What the rules say of one file's symbols. */
import { Trait } from '../../model/facts';
import type { IndexedFile, LinkedSymbol } from '../../model/linked';
import type { Structure } from '../structure';
import { has } from '../symbol-table';
import { groundsOf, type Ground } from './grounds';
import { labelsIn, Matcher, TYPE_KINDS, type Annotation } from './matcher';
import type { CompiledRule, RuleBook } from './rule-book';

export interface Verdicts {
  entries: [node: number, reason: string][];
  /** `node` runs whenever `from` is in use. */
  hooks: [from: number, node: number, reason: string][];
  possible: Map<number, string>;
  /** Symbols with an annotation whose effect is not known, each with that one's position among its annotations. */
  unknown: Map<number, number>;
  /** Classes whose bases from outside the workspace call only what rules name. */
  closed: number[];
  /** Whether some rule goes by the file's strings. */
  spells?: boolean;
  grounds: Ground[];
}

const REGISTERED = 'handed to a decorator that registers it';

class Judge {
  readonly verdicts: Verdicts = {
    entries: [],
    hooks: [],
    possible: new Map(),
    unknown: new Map(),
    closed: [],
    grounds: [],
  };
  readonly matcher: Matcher;
  private readonly outer: CompiledRule[];
  /** Those of `outer` that can fit a function without annotations, as most symbols are. */
  private readonly plain: CompiledRule[];
  private readonly annotations: ReadonlyMap<number, Annotation[]>;
  private readonly inner: CompiledRule[];
  /** The rules for members, by the symbol around them. */
  private readonly inside = new Map<number, CompiledRule[]>();

  constructor(
    private readonly structure: Structure,
    private readonly book: RuleBook,
    private readonly file: IndexedFile,
  ) {
    this.matcher = new Matcher(structure, book);
    this.annotations = labelsIn(file).annotations;
    // Those that are left need not look at the path again.
    const inFile = (rules: readonly CompiledRule[]): CompiledRule[] =>
      rules
        .filter(({ files }) => files?.(file) ?? true)
        .map((it) => (it.files ? { ...it, files: undefined } : it));
    this.outer = inFile(book.outer);
    this.inner = inFile(book.inner);
    this.plain = this.outer.filter((it) => !it.annotated && !it.extends && it.kind !== 'class');
  }

  judge(symbol: LinkedSymbol): void {
    const { matcher } = this;
    const annotations = this.annotations.get(symbol.node);
    const isType = TYPE_KINDS.has(symbol.kind);
    const patterns = annotations?.flatMap((it) => matcher.patternsOf(it));
    const fitting: CompiledRule[] = [];
    const inner = symbol.callable || isType || annotations ? this.rulesInside(symbol.parent) : [];
    for (const rules of [annotations || isType ? this.outer : this.plain, inner]) {
      for (const rule of rules) {
        if (rule.annotated && !patterns?.includes(rule.annotated)) continue;
        if (matcher.fitsItself(rule, symbol)) fitting.push(rule);
      }
    }
    for (const rule of fitting) this.apply(rule, symbol.parent, symbol);
    if (annotations || isType) this.judgeAnnotations(symbol, annotations ?? [], fitting);
    if (isType) this.judgeType(symbol);
  }

  private judgeAnnotations(symbol: LinkedSymbol, annotations: Annotation[], fitting: CompiledRule[]): void {
    const { matcher, verdicts } = this;
    const isType = TYPE_KINDS.has(symbol.kind);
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
    if ((open.length > 0 || this.file.role.test) && this.structure.table.at(symbol.parent)?.callable)
      verdicts.hooks.push([symbol.parent, symbol.node, 'defined for the effect of defining it']);
    // An annotation that runs nothing is there for a scan, which finds a class by its members too.
    const isScanned = open.length > 0 && !has(symbol, Trait.Decorated) && !isType;
    if (isScanned && TYPE_KINDS.has(this.structure.table.at(symbol.parent)?.kind ?? ''))
      this.allow(symbol.parent, 'a class that a scan may find by the annotation of a member');
    if (open[0]) verdicts.unknown.set(symbol.node, annotations.indexOf(open[0]));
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
      const unmet = rules.filter(({ within }) => within && !matcher.fits(within, ancestor));
      for (const member of unmet.length > 0 ? matcher.membersOf(ancestor) : [])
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

  private allow(node: number, reason: string): void {
    if (!this.verdicts.possible.has(node)) this.verdicts.possible.set(node, reason);
  }

  private isInFunction(node: number): boolean {
    const symbol = this.structure.table.at(node);
    return symbol !== undefined && (symbol.callable || this.isInFunction(symbol.parent));
  }

  private apply({ is, reason }: CompiledRule, from: number, { node }: LinkedSymbol): void {
    // What a function defines is registered only when that function runs.
    if (is === 'entry' && !this.isInFunction(from)) this.verdicts.entries.push([node, reason]);
    else if (is === 'entry' || is === 'hook') this.verdicts.hooks.push([from, node, reason]);
    else if (is === 'possible') this.allow(node, reason);
  }
}

export function verdictsOf(structure: Structure, book: RuleBook, file: IndexedFile): Verdicts {
  const judge = new Judge(structure, book, file);
  for (const symbol of file.linked.symbols) if (symbol.parent >= 0) judge.judge(symbol);
  const grounds = groundsOf(structure, book, judge.matcher, file.path);
  return { ...judge.verdicts, grounds, spells: book.spelled.some(({ spelledIn }) => spelledIn?.(file)) };
}
