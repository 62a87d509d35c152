import { countsTitle, type Relation, RELATION_NOUNS } from '../../analysis/links';
import { count, onLines } from '../../analysis/words';
import type { Link } from '../../model/answer';
import type { LinksResult, PathResult, WhyLiveResult } from '../../model/results';
import { beliefNote, faint, type Line, row, section, strong, type View } from './view';

function linkLines(relation: Relation, link: Link, view: View): Line[] {
  const [site = link.symbol, ...others] = link.sites;
  const otherLines = [...new Set(others.map(({ line }) => line))].filter((line) => line !== site.line);
  const also = otherLines.length > 0 ? `also ${onLines(otherLines)}` : '';
  const source = view.source(site);
  // A callee's sites are in the subject's file, so its own place is the one that tells something new.
  const [place, quoted] =
    relation === 'callees' ? [link.symbol, `line ${site.line}: ${source}`] : [site, source];
  return [
    row(
      1,
      view.name(link.symbol),
      view.place(place),
      beliefNote(link),
      faint(relation === 'callees' ? '' : also),
    ),
    ...(quoted ? [row(3, faint(quoted), faint(relation === 'callees' && also ? `(${also})` : ''))] : []),
  ];
}

export function linksText(relation: Relation, result: LinksResult<Relation>, view: View): Line[] {
  const linesOf = (inTest: boolean) =>
    result[relation].items
      .filter((link) => Boolean(link.symbol.inTest) === inTest)
      .flatMap((link) => linkLines(relation, link, view));
  const production = linesOf(false);
  return [
    view.heading(result.symbol),
    countsTitle(result, RELATION_NOUNS[relation]),
    ...(production.length > 0 ? ['', ...production] : []),
    ...section('In tests', linesOf(true)),
  ];
}

function chainLines(path: readonly Link[], view: View): Line[] {
  return path.flatMap((link) => {
    const [site] = link.sites;
    const named = [view.name(link.symbol), view.place(link.symbol)];
    if (!site) return [row(1, ...named)];
    return [
      row(2, faint(`↓ ${view.place(site)}`), faint(view.source(site)), beliefNote(link)),
      row(1, ...named),
    ];
  });
}

export function pathText(
  { path }: PathResult,
  view: View,
  { from, to }: { from: string; to: string },
): Line[] {
  if (path.length === 0) return [`No known path leads from ${from} to ${to}.`];
  return [strong(`${count(path.length - 1, 'step')} from ${from} to ${to}`), '', ...chainLines(path, view)];
}

export function whyLiveText({ symbol, path, testOnly }: WhyLiveResult, view: View): Line[] {
  const [entry] = path;
  if (!entry) return [view.heading(symbol), 'Not live: no entry point reaches it.'];
  const verdict = testOnly ? 'Live in tests only' : 'Live';
  if (path.length === 1) return [view.heading(symbol), `${verdict}, as an entry point. ${entry.why}`];
  const start = view.nameOfId(entry.symbol.id);
  return [view.heading(symbol), `${verdict}, through ${start}. ${entry.why}`, '', ...chainLines(path, view)];
}
