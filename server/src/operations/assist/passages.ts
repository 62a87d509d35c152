/** The documentation that may describe a changed definition. */
import { identifierWords } from '../../analysis/identifier-words';
import type { ReviewContext } from '../../analysis/review/context';
import { docCommentOf } from '../../analysis/review/docs/comments';
import { wordsIn } from '../../analysis/review/docs/parameter-changes';
import { isPastDocument, isPastHeading } from '../../analysis/review/docs/past';
import { type DocLink, topicOf } from '../../model/learned';
import type { GraphSymbol } from '../../model/snapshot';
import { digestOf } from './run-folder';

export interface Passage {
  path: string;
  from: number;
  to: number;
  /** Present when nothing yet says that it is about the definition. */
  link?: Omit<DocLink, 'verdict'>;
}

interface Section {
  path: string;
  line: number;
  hash: string;
  lines: readonly string[];
  names: ReadonlySet<string>;
  stems: ReadonlySet<string>;
}

const SHOWN = { above: 12, below: 28 };
const SHORTEST_WORD = 3;
/** Enough to take "rounds" and "rounding" for one word. */
const STEM_LENGTH = 5;

const stemsOf = (text: string): string[] =>
  identifierWords(text).flatMap((word) =>
    word.length < SHORTEST_WORD ? [] : word.replace(/s$/, '').slice(0, STEM_LENGTH),
  );

/** Of a document as it is after the change. */
export const documentHash = (context: ReviewContext, path: string): string =>
  digestOf(context.texts.after.of(path));

function sectionsOf(context: ReviewContext, path: string): Section[] {
  const all = context.texts.after.of(path);
  const hash = documentHash(context, path);
  let inFence = false;
  const starts = all.flatMap((text, at) => {
    if (/^\s*(?:```|~~~)/.test(text)) inFence = !inFence;
    return at === 0 || (!inFence && /^#{1,6} /.test(text)) ? at : [];
  });
  return starts.flatMap((start, at) => {
    const lines = all.slice(start, starts[at + 1]);
    const text = lines.join('\n');
    if (isPastHeading(lines[0]?.replace(/^#+ /, '') ?? '')) return [];
    return {
      path,
      line: start + 1,
      hash,
      lines,
      names: new Set(wordsIn(text)),
      stems: new Set(stemsOf(text)),
    };
  });
}

export class Passages {
  private readonly sections: Section[];
  private readonly settled: ReadonlyMap<string, DocLink>;

  /** `links` are confirmed, and have not lapsed. */
  constructor(
    private readonly context: ReviewContext,
    documents: readonly string[],
    links: readonly DocLink[],
  ) {
    this.sections = documents.flatMap((path) => (isPastDocument(path) ? [] : sectionsOf(context, path)));
    this.settled = new Map(links.map((link) => [topicOf(link), link]));
  }

  /** Its own comment, the sections that name it or were learned to describe it, then those that share its words. */
  about(symbol: GraphSymbol): Passage[] {
    const { after, texts } = this.context;
    const { name } = (symbol.kind === 'constructor' && after.graph.parentOf(symbol)) || symbol;
    const stems = [...new Set(stemsOf(name))];
    const ownerStems = stemsOf(symbol.qualifiedName);
    const scored = this.sections.flatMap((section) => {
      const { path, line, hash, lines } = section;
      const link = { about: 'doc', section: { path, line, hash }, symbol: symbol.id } as const;
      const learned = this.settled.get(topicOf({ ...link, verdict: 'right' }))?.verdict;
      const sharesWords = stems.length > 0 && stems.every((stem) => section.stems.has(stem));
      if (learned === 'wrong' || !(learned || sharesWords || section.names.has(name))) return [];
      const asCode = lines.findIndex((text) =>
        [`\`${name}`, `.${name}`, `${name}(`].some((it) => text.includes(it)),
      );
      const isLinked = learned === 'right' || asCode >= 0;
      const at =
        asCode >= 0
          ? asCode
          : Math.max(
              0,
              lines.findIndex((text) => stemsOf(text).some((it) => stems.includes(it))),
            );
      const score = Number(isLinked) * 100 + ownerStems.filter((stem) => section.stems.has(stem)).length;
      const [from, to] = [Math.max(0, at - SHOWN.above), Math.min(lines.length - 1, at + SHOWN.below)];
      return { score, passage: { path, from: line + from, to: line + to, ...(!isLinked && { link }) } };
    });
    const comment = docCommentOf(texts.after.of(symbol.path), symbol)?.lines ?? [];
    const [first, last] = [comment[0], comment.at(-1)];
    return [
      ...(first && last ? [{ path: symbol.path, from: first.line, to: last.line }] : []),
      ...scored.sort((a, b) => b.score - a.score).map(({ passage }) => passage),
    ];
  }
}
