/** The `callscope-ignore` comment, which keeps a definition from being reported as dead. */
import { Trait, type FileFacts } from '../model/facts';
import type { FactsBuilder } from './builder';

const WORD = 'callscope-ignore';
/** It starts a line of the comment, or follows another tool's remark. Prose that only mentions it does not count. */
const MARKER = /(?:^|[#;]|\/\/|\/\*|<!--)[^\w\n`'"]*callscope-ignore(-file)?(?![\w-])/m;
/** What may stand between the comment and its definition, besides other comments. */
const ATTRIBUTE_LINE = /^\s*(?:@|#\[|\[)/;

export function ignoredLines(builder: FactsBuilder): FileFacts['ignored'] {
  const { tree, lines, declarations } = builder;
  if (!tree.text.includes(WORD)) return undefined;
  const texts = tree.text.split('\n');
  const places = declarations.flatMap(({ place, traits, parent }) =>
    place && parent >= 0 && traits & Trait.Symbol ? [place] : [],
  );
  const comments = tree.comments.map(({ start, end }) => {
    const first = lines.lineAt(start);
    const isAlone = texts[first - 1]?.slice(0, lines.columnAt(start, first) - 1).trim() === '';
    return { first, last: lines.lineAt(end - 1), isAlone, marker: MARKER.exec(tree.text.slice(start, end)) };
  });
  if (comments.some(({ marker }) => marker?.[1])) return [[1, texts.length]];

  const lastLines = new Map(comments.flatMap((it) => (it.isAlone ? [[it.first, it.last] as const] : [])));
  // Declarations come outermost first.
  const headedAt = (line: number) => places.find(([name, , start]) => start <= line && line <= name);
  const firstFrom = (line: number): (typeof places)[number] | undefined => {
    for (let at = line; at <= texts.length; at = (lastLines.get(at) ?? at) + 1) {
      const place = headedAt(at);
      if (place || !(lastLines.has(at) || ATTRIBUTE_LINE.test(texts[at - 1] ?? ''))) return place;
    }
    return undefined;
  };
  const ranges = comments.flatMap(({ first, isAlone, marker }): [number, number][] => {
    const place = marker && (isAlone ? firstFrom(first) : headedAt(first));
    return place ? [[place[0], place[3]]] : [];
  });
  return ranges.length > 0 ? ranges : undefined;
}
