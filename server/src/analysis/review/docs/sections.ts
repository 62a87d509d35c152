/** A Markdown document as sections, each a list of the passages in which a symbol can be named. */
import type { Nodes, Root } from 'mdast';

export interface Passage {
  kind: 'span' | 'block' | 'prose';
  inHeading: boolean;
  /** As it is written, but a span without its backticks. */
  text: string;
  line: number;
  column: number;
}

export interface Section {
  /** Its own heading last. */
  headings: string[];
  text: string;
  passages: Passage[];
}

export type SectionReader = (text: string) => Section[];

function passagesOf(top: Nodes, source: string): Passage[] {
  const passages: Passage[] = [];
  // Not by recursion: quotes and lists can nest deeper than the stack.
  for (let waiting = [top], node = waiting.pop(); node; node = waiting.pop()) {
    if ('children' in node) for (const child of node.children.toReversed()) waiting.push(child);
    const { start, end } = node.position ?? {};
    const isBlock = node.type === 'code' && node.lang !== 'diff';
    if (!start || !end || !(isBlock || node.type === 'text' || node.type === 'inlineCode')) continue;
    const written = source.slice(start.offset, end.offset);
    const ticks = node.type === 'inlineCode' ? written.search(/[^`]/) : 0;
    passages.push({
      kind: isBlock ? 'block' : ticks > 0 ? 'span' : 'prose',
      inHeading: top.type === 'heading',
      text: written.slice(ticks, written.length - ticks),
      line: start.line,
      column: start.column + ticks,
    });
  }
  return passages;
}

function sectionsOf({ children }: Root, source: string): Section[] {
  const sections: Section[] = [];
  let open: { depth: number; title: string }[] = [];
  for (const node of children) {
    const passages = passagesOf(node, source);
    if (node.type === 'heading') {
      const title = passages.map(({ text }) => text).join('');
      open = [...open.filter(({ depth }) => depth < node.depth), { depth: node.depth, title }];
    }
    let section = node.type === 'heading' ? undefined : sections.at(-1);
    if (!section)
      sections.push((section = { headings: open.map(({ title }) => title), text: '', passages: [] }));
    section.text += `${source.slice(node.position?.start.offset, node.position?.end.offset)}\n`;
    for (const passage of passages) section.passages.push(passage);
  }
  return sections;
}

/** By their text. An editor reviews after every save, and the documents are mostly the same each time. */
const parsed = new Map<string, Section[]>();
const MOST_KEPT_CHARACTERS = 2_000_000;
let keptCharacters = 0;

/** Loads the parser, which most reviews never need. */
export async function sectionReader(): Promise<SectionReader> {
  const { fromMarkdown } = await import('mdast-util-from-markdown');
  return (source) => {
    const known = parsed.get(source);
    if (known) return known;
    if ((keptCharacters += source.length) > MOST_KEPT_CHARACTERS) {
      parsed.clear();
      keptCharacters = source.length;
    }
    const sections = sectionsOf(fromMarkdown(source), source);
    parsed.set(source, sections);
    return sections;
  };
}
