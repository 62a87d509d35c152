/**
 * Uses by name at run time. Reflection alone, or a string alone, only lowers a tier. Where both point at one symbol,
 * it is taken to be in use.
 */
import { Trait } from '../../model/facts';
import { NO_NODE, type IndexedFile, type LinkedSymbol } from '../../model/linked';
import { callKey, fieldKey } from '../../model/texts';
import type { Structure } from '../structure';
import { has, type SymbolTable } from '../symbol-table';
import { isReportable } from './entries';
import type { Reach } from './reach';
import { folderOf, type Reflections } from './reflections';
import { linesOf, stringsIn, type StringIndex, type Strings } from './strings';

/** A name of several words is seldom in a string by chance. */
const COMPOUND = /_|[a-z][A-Z]/;
/** With this many members that nothing else uses, a type that is picked from is a table of handlers. */
const TABLE_SIZE = 5;

const partsByFile = new WeakMap<Strings, string[]>();

/** A string of the file such as `"check_"` or `"_total"`, by which code may build or sift the symbol's name. */
function partOf({ name }: LinkedSymbol, file: IndexedFile): string | undefined {
  const strings = stringsIn(file);
  if (!strings) return undefined;
  const parts =
    partsByFile.get(strings) ?? strings.texts.match(/(?<!\S)(?:_?[a-z]\w*_|_[a-z]\w+)(?!\S)/gi) ?? [];
  partsByFile.set(strings, parts);
  return parts.find((it) => it !== name && (it.endsWith('_') ? name.startsWith(it) : name.endsWith(it)));
}

/** A string in the class that spells its member's name. */
function placeInside(type: LinkedSymbol, member: LinkedSymbol, file: IndexedFile): string | undefined {
  const isIn = ({ startLine, endLine }: LinkedSymbol, line: number): boolean =>
    startLine <= line && line <= endLine;
  const strings = stringsIn(file);
  const line = strings && linesOf(strings, member.name).find((it) => isIn(type, it) && !isIn(member, it));
  return line && type.path === file.path ? `${file.path}:${line}` : undefined;
}

export class UsesByName {
  /** Each completes "It is …". */
  readonly reasons = new Map<number, string>();
  private fromTests = false;
  private readonly tables = new Map<number, boolean>();

  constructor(
    private readonly table: SymbolTable,
    private readonly structure: Structure,
    private readonly reach: Reach,
    private readonly known: { reportable: Int32Array; reflections: Reflections; strings: StringIndex },
  ) {}

  /** Goes on with a round of `reach` until it finds no more. */
  spread(mark: number, fromTests: boolean): void {
    const { marks } = this.reach;
    const { parents } = this.table;
    const tried = new Uint8Array(marks.length);
    this.fromTests = fromTests;
    this.tables.clear();
    const left = this.known.reportable.slice();
    let count = left.length;
    const round = (reasonFor: (node: number) => string | undefined): boolean => {
      const found: number[] = [];
      let kept = 0;
      for (let at = 0; at < count; at++) {
        const node = left[at] ?? 0;
        if (marks[node] !== 0) continue;
        left[kept++] = node;
        const reason = marks[parents[node] ?? 0] === 0 ? undefined : reasonFor(node);
        if (!reason) continue;
        found.push(node);
        this.reasons.set(node, reason);
      }
      count = kept;
      this.reach.spread(mark, [], found);
      return found.length > 0;
    };
    const once = (node: number): string | undefined => {
      if (tried[node] || !this.counts(node)) return undefined;
      tried[node] = 1;
      return this.byString(this.table.get(node));
    };
    // The first is cheap, and leaves little for the second.
    while (round(this.askedOfModules()) || round(once));
  }

  private counts(node: number): boolean {
    return this.fromTests || !this.table.files[this.table.fileNumberOf(node)]?.role.test;
  }

  /** For what code asks of an object of unknown type, which may be a module that it loaded. */
  private askedOfModules(): (node: number) => string | undefined {
    const { structure, reach, table } = this;
    const asked = new Map<number, boolean>();
    const isAsked = (name: number): boolean => {
      if (reach.guessedNames[name]) return true;
      const isUsedShape = (node: number): boolean =>
        reach.marks[node] !== 0 && structure.isStructural(table.get(node));
      if (!asked.has(name)) asked.set(name, structure.nodesNamed(name).some(isUsedShape));
      return asked.get(name) ?? false;
    };
    const sentences = new Map<string, string>();
    return (node) => {
      if (table.parents[table.parents[node] ?? 0] !== NO_NODE || !this.counts(node)) return undefined;
      const symbol = table.get(node);
      const loader = has(symbol, Trait.Private) ? undefined : this.loaderOf(symbol);
      if (!loader || !isAsked(symbol.nameNode)) return undefined;
      if (!sentences.has(loader))
        sentences.set(loader, `asked for by its name of a module that ${loader} may load`);
      return sentences.get(loader);
    };
  }

  private loaderOf(symbol: LinkedSymbol): string | undefined {
    return this.known.reflections.loaderOf(this.table.fileOf(symbol)) ?? this.pickerOf(symbol.parent);
  }

  private pickerOf(type: number): string | undefined {
    const { byType, pages } = this.known.reflections;
    const place = byType.get(type);
    return place && pages.has(place) ? undefined : place;
  }

  private byString(symbol: LinkedSymbol): string | undefined {
    const parent = this.table.get(symbol.parent);
    const file = this.table.fileOf(symbol);
    const { evaluations, byFamily } = this.known.reflections;
    const isPicked = this.structure.isMember(symbol)
      ? this.pickerOf(parent.node) !== undefined || (byFamily.has(file.family) && !has(symbol, Trait.Private))
      : this.pickerOf(parent.node) !== undefined ||
        file.linked.reflections.some(({ among }) => among === 'file');
    const part = isPicked && partOf(symbol, file);
    if (part) return `among the names that its file builds with "${part}"`;
    if (parent.callable || symbol.name.startsWith('#')) return undefined;
    const runsText = (it: IndexedFile): boolean => it.family === file.family && evaluations.has(folderOf(it));
    const generated = evaluations.size > 0 && this.placeOf(callKey(symbol.name), symbol, runsText);
    if (generated) return `called by the code in a string at ${generated}`;
    const picker = this.pickerOf(parent.node);
    if (picker && !has(symbol, Trait.Private) && this.isTable(parent))
      return `one of those that ${picker} picks from`;
    if (parent.parent >= 0) return this.asMember(symbol, file, picker);

    const listed = runsText(file) && this.placeOf(symbol.name, symbol, (it) => it === file);
    if (listed) return `offered to generated code by a string at ${listed}`;
    const loader = has(symbol, Trait.Private) ? undefined : this.loaderOf(symbol);
    const place =
      loader &&
      COMPOUND.test(symbol.name) &&
      this.placeOf(symbol.name, symbol, (it) => it.family === file.family);
    return place ? `named by a string at ${place}, in a module that ${loader} may load` : undefined;
  }

  private asMember(symbol: LinkedSymbol, file: IndexedFile, typed: string | undefined): string | undefined {
    const { byFamily, handed } = this.known.reflections;
    const isPrivate = has(symbol, Trait.Private);
    const sameFamily = (it: IndexedFile): boolean => it.family === file.family;
    const template = this.placeOf(fieldKey(symbol.name), symbol, sameFamily);
    if (template) return `used by the template in a string at ${template}`;
    const receiver =
      file.role.test && !isPrivate && has(symbol, Trait.Unchecked) && handed.get(symbol.parent);
    if (receiver) return `a method of a stand-in that ${receiver} hands on`;
    const picker = typed ?? byFamily.get(file.family);
    if (!picker) return undefined;
    const place = COMPOUND.test(symbol.name)
      ? this.placeOf(symbol.name, symbol, isPrivate && !typed ? (it) => it === file : sameFamily)
      : typed && placeInside(this.table.get(symbol.parent), symbol, file);
    return place && `named by a string at ${place}, and ${picker} picks a member by a computed name`;
  }

  private placeOf(
    key: string,
    symbol: LinkedSymbol,
    counts: (file: IndexedFile) => boolean,
  ): string | undefined {
    return this.known.strings.find(key, symbol, (file) => (this.fromTests || !file.role.test) && counts(file))
      ?.place;
  }

  private isTable({ node }: LinkedSymbol): boolean {
    const isSpare = (it: LinkedSymbol): boolean =>
      this.reach.marks[it.node] === 0 && it.callable && isReportable(it) && !has(it, Trait.Private);
    if (!this.tables.has(node))
      this.tables.set(node, this.structure.childrenOf(node).filter(isSpare).length >= TABLE_SIZE);
    return this.tables.get(node) ?? false;
  }
}
