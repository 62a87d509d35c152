/**
 * Copies a tree out of WebAssembly by reading tree-sitter's own structs (`subtree.h`, `parser.h`). Its cursor
 * takes five calls a node, and makes the walk as slow as the parse. The runtime's version is pinned, and a test
 * holds this copy to the public API for every grammar.
 */
import type { Language, Tree } from 'web-tree-sitter';
import { FILE_LIMITS } from '../model/limits';
import { Refusal, SyntaxNode, type SyntaxTree } from './syntax';

/** Positions in `TSLanguage` and `SubtreeHeapData`, in 32-bit words. */
const Grammar = {
  FieldCount: 8,
  AliasWidth: 9,
  FieldSlices: 16,
  FieldEntries: 17,
  PublicSymbols: 19,
  Aliases: 21,
} as const;
const Heap = { Padding: 1, Size: 4, ChildCount: 9, Symbol: 10, Flags: 11, Production: 16 } as const;
const HeapFlag = { Visible: 1, Extra: 4, Missing: 512 } as const;
/** A small leaf is stored in place of its pointer. */
const InlineFlag = { IsInline: 1, Visible: 2, Extra: 8, Missing: 32 } as const;
const WORDS_A_SUBTREE = 2;

const Role = { Node: 0, Token: 1, Punctuation: 2, Comment: 3 } as const;
const PUNCTUATION = /^[()[\]{},;.:"'`]$/;
const ERROR_SYMBOL = 0xffff;

function roleOf(language: Language, symbol: number): number {
  const type = language.types[symbol] ?? '';
  if (!language.nodeTypeIsNamed(symbol)) return PUNCTUATION.test(type) ? Role.Punctuation : Role.Token;
  return type.endsWith('comment') || type === 'line_continuation' ? Role.Comment : Role.Node;
}

const addressOf = (object: Language | Tree): number => (object as unknown as { 0: number })[0];

export class TreeCopier {
  private readonly types: string[] = [];
  private readonly roles: number[] = [];
  /** By production, then by the child's position among those that are not extras. */
  private readonly aliases: (readonly number[] | undefined)[] = [];
  private readonly fields: (readonly (string | undefined)[] | undefined)[] = [];
  private words = new Int32Array(0);
  private copied!: SyntaxTree;
  private depth = 0;

  /** `memory` gives the runtime's memory as it is now: growing replaces it. */
  constructor(
    private readonly language: Language,
    private readonly memory: () => ArrayBuffer,
  ) {
    this.words = new Int32Array(memory());
    for (let symbol = 0; symbol < language.nodeTypeCount; symbol++) {
      const shown = this.halfWord(this.grammar(Grammar.PublicSymbols), symbol);
      this.types.push(language.types[shown] ?? 'ERROR');
      this.roles.push(roleOf(language, shown));
    }
  }

  copy(tree: Tree, text: string): SyntaxTree {
    const { hasError, endIndex } = tree.rootNode;
    const root = new SyntaxNode('root', undefined, 0, endIndex, text);
    const copied: SyntaxTree = (this.copied = { text, root, comments: [], errors: [] });
    this.words = new Int32Array(this.memory());
    this.depth = 0;
    const top = this.words[addressOf(tree) >> 2] ?? 1;
    if (!(top & InlineFlag.IsInline)) this.copyChildren(top >>> 2, 0, root, undefined);
    return hasError && copied.errors.length === 0 ? { ...copied, errors: [root] } : copied;
  }

  /** `from` is where the subtree's padding starts, in bytes of UTF-16. Children of a hidden node go to its parent. */
  private copyChildren(
    subtree: number,
    from: number,
    parent: SyntaxNode,
    outerField: string | undefined,
  ): void {
    const { words, copied } = this;
    const production = (words[subtree + Heap.Production] ?? 0) >>> 16;
    const aliases = this.aliases[production] ?? this.readAliases(production);
    const fields = this.fields[production] ?? this.readFields(production);
    let end = from;
    let position = 0;
    for (
      let at = subtree - WORDS_A_SUBTREE * (words[subtree + Heap.ChildCount] ?? 0);
      at < subtree;
      at += WORDS_A_SUBTREE
    ) {
      const word = words[at] ?? 0;
      const child = word >>> 2;
      const before = end;
      let start: number, symbol: number, visible: number, extra: number, missing: number;
      let hasChildren = false;
      if (word & InlineFlag.IsInline) {
        const sizes = words[at + 1] ?? 0;
        start = before + ((sizes >>> 16) & 0xff);
        end = start + (sizes >>> 24);
        symbol = (word >>> 8) & 0xff;
        visible = word & InlineFlag.Visible;
        extra = word & InlineFlag.Extra;
        missing = word & InlineFlag.Missing;
      } else {
        const flags = words[child + Heap.Flags] ?? 0;
        start = before + (words[child + Heap.Padding] ?? 0);
        end = start + (words[child + Heap.Size] ?? 0);
        symbol = (words[child + Heap.Symbol] ?? 0) & 0xffff;
        visible = flags & HeapFlag.Visible;
        extra = flags & HeapFlag.Extra;
        missing = flags & HeapFlag.Missing;
        hasChildren = words[child + Heap.ChildCount] !== 0;
      }
      const alias = extra || position >= aliases.length ? 0 : (aliases[position] ?? 0);
      const field = extra
        ? undefined
        : ((position < fields.length ? fields[position] : undefined) ?? outerField);
      if (!extra) position++;
      if (!visible && !alias) {
        if (hasChildren) this.copyChildren(child, before, parent, field);
        continue;
      }
      symbol = alias || symbol;
      const isError = symbol === ERROR_SYMBOL;
      if (isError || missing) copied.errors.push({ start: start >> 1, end: end >> 1 });
      const role = isError ? Role.Node : this.roles[symbol];
      if (role === Role.Token) {
        (parent.tokens ??= []).push(this.types[symbol] ?? '');
      } else if (role === Role.Comment) {
        copied.comments.push({ start: start >> 1, end: end >> 1 });
      } else if (role === Role.Node) {
        const type = isError ? 'ERROR' : (this.types[symbol] ?? '');
        const node = new SyntaxNode(type, field, start >> 1, end >> 1, copied.text);
        if (parent.children.length === 0) parent.children = [node];
        else (parent.children as SyntaxNode[]).push(node);
        if (hasChildren) this.copyInto(node, child, before);
      }
    }
  }

  private copyInto(node: SyntaxNode, subtree: number, from: number): void {
    if (++this.depth > FILE_LIMITS.nesting)
      throw new Refusal(`it nests more than ${FILE_LIMITS.nesting} levels deep`);
    this.copyChildren(subtree, from, node, undefined);
    this.depth--;
  }

  private readAliases(production: number): readonly number[] {
    const width = this.grammar(Grammar.AliasWidth) & 0xffff;
    const aliases = Array.from({ length: production === 0 ? 0 : width }, (_, position) =>
      this.halfWord(this.grammar(Grammar.Aliases), production * width + position),
    );
    return (this.aliases[production] = aliases);
  }

  private readFields(production: number): readonly (string | undefined)[] {
    const fields: (string | undefined)[] = [];
    const slices = this.grammar(Grammar.FieldSlices);
    const count = this.grammar(Grammar.FieldCount) === 0 ? 0 : this.halfWord(slices, 2 * production + 1);
    for (let at = 0; at < count; at++) {
      const entry = 2 * (this.halfWord(slices, 2 * production) + at);
      const positionAndInherited = this.halfWord(this.grammar(Grammar.FieldEntries), entry + 1);
      const name = this.language.fields[this.halfWord(this.grammar(Grammar.FieldEntries), entry)];
      if (positionAndInherited <= 0xff) fields[positionAndInherited] ??= name ?? undefined;
    }
    return (this.fields[production] = Array.from(fields));
  }

  private grammar(word: number): number {
    return this.words[(addressOf(this.language) >> 2) + word] ?? 0;
  }

  private halfWord(address: number, index: number): number {
    const at = address + 2 * index;
    return ((this.words[at >> 2] ?? 0) >>> (at & 2 ? 16 : 0)) & 0xffff;
  }
}
