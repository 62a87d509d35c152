/** Signs that something outside the graph means a symbol: an annotation, a rule, or its name in a string or a template. */
import { Trait } from '../../model/facts';
import type { IndexedFile, LinkedSymbol } from '../../model/linked';
import { qualifiedKey, type TextWords } from '../../model/texts';
import { has, type SymbolTable } from '../symbol-table';
import type { Judgement } from './judgement';
import { labelsIn, type Annotation } from './matcher';
import type { StringIndex } from './strings';

const descriptions = new WeakMap<Annotation, string>();

export class Hints {
  /** Symbols that a `possible` rule found by a string. */
  readonly spelled = new Map<number, string>();

  constructor(
    private readonly table: SymbolTable,
    private readonly judgement: Judgement,
    private readonly texts: TextWords,
    private readonly strings: StringIndex,
  ) {}

  /** Completes "Nothing reaches it, but …". */
  about(symbol: LinkedSymbol, parent: LinkedSymbol, file: IndexedFile): string | undefined {
    const possible = this.judgement.possible(symbol.node) ?? this.spelled.get(symbol.node);
    if (possible) return `it is ${possible}`;
    const annotation = this.unknownOn(symbol);
    if (annotation) return `${annotation} may hand it to a framework`;
    // No string reaches into a function.
    if (parent.callable || symbol.name.startsWith('#')) return undefined;
    const isFilePrivate = parent.parent < 0 && has(symbol, Trait.Private) && !has(symbol, Trait.Exported);
    const word = isFilePrivate ? qualifiedKey(symbol.name) : symbol.name;
    const spelled = this.strings.find(word, symbol)?.place;
    if (spelled) return `a string at ${spelled} names it`;
    const mentioned = this.texts.placeOf(word, file.languageId);
    return mentioned && `${mentioned} mentions it`;
  }

  /** Its first annotation whose effect is not known, with the place. */
  unknownOn(symbol: LinkedSymbol): string | undefined {
    const position = this.judgement.unknown(symbol.node);
    if (position === undefined) return undefined;
    const file = this.table.fileOf(symbol);
    const annotation = labelsIn(file).annotations.get(symbol.node)?.[position];
    if (!annotation) return undefined;
    const [, spellings, line] = annotation;
    const text =
      descriptions.get(annotation) ?? `${spellings.split(' ')[0] || 'the decorator'} at ${file.path}:${line}`;
    descriptions.set(annotation, text);
    return text;
  }
}
