import { count, grouped } from '../../analysis/words';
import type { Page, Scope } from '../../model/answer';
import {
  type Clone,
  type CloneDifference,
  type CloneGroup,
  type Problem,
  PROBLEM_KINDS,
  type ProblemKind,
  type ScanResult,
  type SimilarResult,
  URGENCIES,
} from '../../model/scan';
import { beliefNote, faint, type Line, row, section, strong, type View } from './view';

const TITLES = { high: 'High urgency', medium: 'Medium urgency', low: 'Low urgency' };
const MOST_SHOWN = { related: 3, members: 6 };
const DIFFERENCES: Record<CloneDifference, string> = {
  statements: 'statements',
  order: 'order',
  names: 'local names',
  constants: 'constants',
  vocabulary: 'outside names',
};

const codeIn = (scope: Scope): string => (scope === 'all' ? 'all code' : 'production code');

function someRows<T>(
  { items, total }: Page<T>,
  most: number,
  indent: number,
  rowOf: (item: T) => Line,
): Line[] {
  const shown = items.slice(0, total === most + 1 ? total : most);
  const rest = total - shown.length;
  return [...shown.map(rowOf), ...(rest > 0 ? [row(indent, faint(`and ${grouped(rest)} more`))] : [])];
}

function problemRows(problem: Problem, view: View, mostRelated: number): Line[] {
  return [
    row(1, strong(problem.kind), view.place(problem), beliefNote(problem)),
    row(2, problem.message),
    ...someRows(problem.related, mostRelated, 3, (it) => row(3, view.place(it), faint(it.note))),
  ];
}

export function scanText(
  { problems, kinds }: ScanResult,
  view: View,
  { scope, kind }: { scope: Scope; kind?: ProblemKind },
): Line[] {
  if (problems.total === 0) return [`No ${kind ? `${kind} ` : ''}problems were found in ${codeIn(scope)}.`];
  const tally = PROBLEM_KINDS.flatMap((it) => (kinds[it] > 0 ? `${grouped(kinds[it])} ${it}` : []));
  const rowsOf = (problem: Problem): Line[] =>
    problemRows(problem, view, kind ? Infinity : MOST_SHOWN.related);
  return [
    strong(`${count(problems.total, 'problem')} in ${codeIn(scope)}: ${tally.join(', ')}`),
    ...URGENCIES.flatMap((urgency) =>
      section(TITLES[urgency], problems.items.filter((it) => it.urgency === urgency).flatMap(rowsOf)),
    ),
  ];
}

const percent = (score: number): string => `${Math.floor(score * 100)}%`;

function cloneRow({ symbol, exact, score, differs }: Clone, view: View, isFirst = false): Line {
  const others = differs.map((it) => DIFFERENCES[it]);
  const same = others.length > 0 ? `the same but for ${others.join(', ')}` : 'the same';
  return row(
    1,
    view.name(symbol),
    view.place(symbol),
    faint(isFirst ? '' : exact ? same : `${percent(score)} alike`),
  );
}

function groupRows({ exact, score, repeatedLines, members }: CloneGroup, view: View): Line[] {
  const kind = exact ? 'exact clones' : `near clones, at least ${percent(score)} alike`;
  return section(
    `${grouped(members.total)} ${kind}; ${count(repeatedLines, 'line')} repeated`,
    someRows(members, MOST_SHOWN.members, 1, (it) => cloneRow(it, view, it === members.items[0])),
  );
}

export function similarText(result: SimilarResult, view: View, { scope }: { scope: Scope }): Line[] {
  if ('groups' in result) {
    const { total, items } = result.groups;
    if (total === 0) return [`No clones were found in ${codeIn(scope)}.`];
    return [
      strong(`${count(total, 'group')} of clones in ${codeIn(scope)}`),
      ...items.flatMap((it) => groupRows(it, view)),
    ];
  }
  const { total, items } = result.similar;
  return [
    view.heading(result.symbol),
    total === 0
      ? `Nothing in ${codeIn(scope)} is like it.`
      : `${count(total, 'function')} in ${codeIn(scope)} ${total === 1 ? 'is' : 'are'} like it:`,
    ...items.map((it) => cloneRow(it, view)),
  ];
}
