/** Docblocks and their tags. */
import type { Span, SyntaxNode, SyntaxTree } from '../../server/src/extract/syntax';

export interface Tag {
  /** Without `@`, and without an analyser's prefix. */
  name: string;
  at: Span;
  /** The rest of its line, and where that starts. */
  text: string;
  offset: number;
}

const TAG = /(?<=^\/\*\*?[ \t]*|\n[ \t]*\*?[ \t]*)(@(?:psalm-|phpstan-)?)([A-Za-z][\w\\-]*)([ \t]*)([^\n]*)/g;
const SPACE = /\s*/y;
const NO_TAGS: readonly Tag[] = [];

export class Docblocks {
  /** By the offset of the code that follows each. */
  private readonly before = new Map<number, Span>();

  constructor(private readonly tree: SyntaxTree) {
    const { text, comments } = tree;
    for (const comment of comments) {
      const isDocblock = text.startsWith('/**', comment.start) || text.startsWith('/* @', comment.start);
      // A plain comment may stand between a docblock and its code.
      const block = isDocblock ? comment : this.before.get(comment.start);
      if (!block) continue;
      SPACE.lastIndex = comment.end;
      SPACE.test(text);
      this.before.set(SPACE.lastIndex, block);
    }
  }

  /** The docblock stands before the node's attributes, or after them. */
  tagsOf(node: SyntaxNode): readonly Tag[] {
    const second = node.first?.type === 'attribute_list' ? node.children[1] : undefined;
    const block = this.before.get(node.start) ?? (second && this.before.get(second.start));
    if (!block) return NO_TAGS;
    const matches = this.tree.text.slice(block.start, block.end - 2).matchAll(TAG);
    return Array.from(matches, ({ 1: prefix = '', 2: name = '', 3: gap = '', 4: text = '', index }) => {
      const start = block.start + index + prefix.length;
      const end = start + name.length;
      return { name, at: { start, end }, text, offset: end + gap.length };
    });
  }
}

export const hasTag = (tags: readonly Tag[], name: string): boolean => tags.some((tag) => tag.name === name);
