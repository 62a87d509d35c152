/** Whether a symbol fits a rule. */
import { append } from '../../common/collections';
import { Trait } from '../../model/facts';
import type { FileLabels, Handling } from '../../model/labels';
import type { IndexedFile, LinkedSymbol } from '../../model/linked';
import { dotted } from '../../model/name-patterns';
import type { Structure } from '../structure';
import { has } from '../symbol-table';
import type { Pattern, RuleBook, Test } from './rule-book';

export type Annotation = NonNullable<FileLabels['annotations']>[number];

interface SymbolLabels {
  annotations: Map<number, Annotation[]>;
  bases: Map<number, string[]>;
  aliases: Map<number, string[]>;
  decorators: Map<number, Handling>;
}

export const TYPE_KINDS = new Set(['class', 'enum', 'interface']);
/** How far annotations on annotations are followed. */
const MAX_META_DEPTH = 4;
const NONE: never[] = [];
const NO_LABELS: FileLabels = {};
const grouped = new WeakMap<FileLabels, SymbolLabels>();

export function labelsIn({ linked: { labels = NO_LABELS } }: IndexedFile): SymbolLabels {
  let found = grouped.get(labels);
  if (found) return found;
  found = {
    annotations: new Map(),
    bases: new Map(),
    aliases: new Map(),
    decorators: new Map(labels.decorators),
  };
  for (const annotation of labels.annotations ?? []) append(found.annotations, annotation[0], annotation);
  for (const [node, spellings] of labels.bases ?? []) append(found.bases, node, spellings);
  for (const [node, name] of labels.aliases ?? []) append(found.aliases, node, name);
  grouped.set(labels, found);
  return found;
}

const spellings = new WeakMap<LinkedSymbol, string>();

/** A symbol of the workspace as an import would name it: by its file, or by its folder. */
function spellingsOf(symbol: LinkedSymbol, { relativePath }: IndexedFile): string {
  let found = spellings.get(symbol);
  if (found) return found;
  const module = dotted(relativePath.replace(/\.[^./]*$/, '')).replaceAll(/\s/g, '_');
  found = [module + '.', module.slice(0, module.lastIndexOf('.') + 1)]
    .map((it) => it + symbol.qualifiedName)
    .join(' ');
  spellings.set(symbol, found);
  return found;
}

/** Serves one file's symbols, and notes the symbols that it looks at. */
export class Matcher {
  readonly consulted = new Map<LinkedSymbol, 'itself' | 'members'>();
  private readonly annotations = new Map<string, readonly Pattern[]>();
  private readonly lineages = new Map<number, readonly Pattern[]>();

  constructor(
    private readonly structure: Structure,
    private readonly book: RuleBook,
  ) {}

  fits(test: Test, symbol: LinkedSymbol): boolean {
    return this.fitsItself(test, symbol) && this.fitsAround(test, symbol);
  }

  /** Leaves `within` out. */
  fitsItself(test: Test, symbol: LinkedSymbol): boolean {
    const { annotated, base, has: hasMember } = test;
    if (test.named && !test.named(symbol.name)) return false;
    if (test.kind && !this.isOfKind(test.kind, symbol)) return false;
    if (test.outsideBase === !has(symbol, Trait.OutsideBase)) return false;
    if (test.public === has(symbol, Trait.Private)) return false;
    if (test.extends && !this.lineageOf(symbol).includes(test.extends)) return false;
    if (annotated && !this.annotationsOf(symbol).some((it) => this.patternsOf(it).includes(annotated)))
      return false;
    if (test.exported && !this.exportsOf(symbol).some(test.exported)) return false;
    if (test.files && !test.files(this.fileOf(symbol))) return false;
    if (hasMember && !this.book.memberNames(this.structure, symbol).some(hasMember)) return false;
    return !base || this.ancestorsOf(symbol).some((it) => this.fits(base, it));
  }

  annotationsOf(symbol: LinkedSymbol): readonly Annotation[] {
    return labelsIn(this.fileOf(symbol)).annotations.get(symbol.node) ?? NONE;
  }

  /** The patterns that an annotation fits: by its names, or by what its own declaration bears or derives from. */
  patternsOf(annotation: Annotation): readonly Pattern[] {
    const key = `${annotation[3]} ${annotation[1]}`;
    const patterns = this.annotations.get(key) ?? this.findPatterns(annotation, 0);
    this.annotations.set(key, patterns);
    return patterns;
  }

  private findPatterns([, written, , node]: Annotation, depth: number): readonly Pattern[] {
    const { annotations } = this.book;
    const own = annotations.fitting(written);
    const target = this.structure.table.at(node);
    if (!target || depth > MAX_META_DEPTH) return own;
    const types = [target, ...this.ancestorsOf(target)];
    return own.concat(
      ...types.map((it) => annotations.fitting(spellingsOf(it, this.fileOf(it)))),
      ...this.outsideBasesOf(target).flatMap((it) => [
        annotations.fitting(it),
        annotations.fitting(shortened(it)),
      ]),
      ...(target.callable ? [] : this.annotationsOf(target).map((it) => this.findPatterns(it, depth + 1))),
    );
  }

  handlingOf([, , , node]: Annotation): Handling | undefined {
    const target = this.structure.table.at(node);
    return target && labelsIn(this.fileOf(target)).decorators.get(node);
  }

  /** The spellings of each base from outside the workspace, its ancestors' too. */
  outsideBasesOf(symbol: LinkedSymbol): string[] {
    return [symbol, ...this.ancestorsOf(symbol)].flatMap(
      (it): string[] => labelsIn(this.fileOf(it)).bases.get(it.node) ?? NONE,
    );
  }

  ancestorsOf({ ancestors = NONE }: LinkedSymbol): readonly LinkedSymbol[] {
    const found: LinkedSymbol[] = [];
    for (const node of ancestors) {
      const ancestor = this.structure.table.at(node);
      if (ancestor) found.push(this.consult(ancestor));
    }
    return found;
  }

  membersOf(symbol: LinkedSymbol): LinkedSymbol[] {
    this.consulted.set(symbol, 'members');
    return this.structure.childrenOf(symbol.node);
  }

  private consult(symbol: LinkedSymbol): LinkedSymbol {
    if (!this.consulted.has(symbol)) this.consulted.set(symbol, 'itself');
    return symbol;
  }

  private fileOf(symbol: LinkedSymbol): IndexedFile {
    return this.structure.table.fileOf(this.consult(symbol));
  }

  private fitsAround({ within }: Test, symbol: LinkedSymbol): boolean {
    const parent = this.structure.table.at(symbol.parent);
    return !within || (parent !== undefined && this.fits(within, this.consult(parent)));
  }

  private lineageOf(symbol: LinkedSymbol): readonly Pattern[] {
    if (!TYPE_KINDS.has(symbol.kind)) return NONE;
    let patterns = this.lineages.get(symbol.node);
    if (!patterns) {
      const inside = this.ancestorsOf(symbol).map((it) => spellingsOf(it, this.fileOf(it)));
      patterns = [...inside, ...this.outsideBasesOf(symbol)].flatMap((it) => this.book.bases.fitting(it));
      this.lineages.set(symbol.node, patterns);
    }
    return patterns;
  }

  private isOfKind(kind: Test['kind'], symbol: LinkedSymbol): boolean {
    if (kind === 'class') return TYPE_KINDS.has(symbol.kind);
    if (kind === 'property') return has(symbol, Trait.Getter);
    return symbol.callable && this.structure.isMember(symbol) === (kind === 'method');
  }

  private exportsOf(symbol: LinkedSymbol): string[] {
    const aliases = labelsIn(this.fileOf(symbol)).aliases.get(symbol.node) ?? [];
    if (has(symbol, Trait.DefaultExport)) return ['default', symbol.name, ...aliases];
    return has(symbol, Trait.Exported) && !this.structure.isMember(symbol)
      ? [symbol.name, ...aliases]
      : aliases;
  }
}

/** A class called `FactAttribute` may be written `Fact` when it annotates. */
const shortened = (spellings: string): string => spellings.replaceAll(/\BAttribute(?= |$)/g, '');
