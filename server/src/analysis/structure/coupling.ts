/** Strength × distance × churn: much use of something far away that often changes is what costs. */
import type { Doubt } from '../../model/answer';
import type { History } from '../../model/history';
import type { Coupling, Grouping } from '../../model/structure';
import type { Histories } from '../coverage/risk';
import { folderOf, stepsBetween } from './folder-steps';
import { type Arrow, type Module, symbolsUsed } from './module-graph';

const hasCommits = (history: History | Doubt | undefined): history is History =>
  history !== undefined && 'commits' in history && history.commits.length > 0;

function churnOf({ files }: Module, histories: Histories): number | undefined {
  const history = histories.get(files[0]?.root.path ?? '');
  if (!hasCommits(history)) return undefined;
  return Math.max(
    1,
    new Set(files.flatMap(({ relativePath }) => history.changes.get(relativePath) ?? [])).size,
  );
}

function distanceOf({ from, to }: Arrow, by: Grouping): number {
  // A folder stands beside its siblings as a file does, and next to its own parent.
  const isNested = by !== 'file' && (folderOf(from.name) === to.name || folderOf(to.name) === from.name);
  return isNested ? 1 : 1 + stepsBetween(folderOf(from.name), folderOf(to.name));
}

/** The highest first. */
export function couplingOf(arrows: readonly Arrow[], by: Grouping, histories: Histories): Coupling[] {
  const churns = new Map([...new Set(arrows.map(({ to }) => to))].map((it) => [it, churnOf(it, histories)]));
  return arrows
    .map((arrow) => {
      const [strength, distance, churn] = [
        Math.max(1, symbolsUsed(arrow, 1)),
        distanceOf(arrow, by),
        churns.get(arrow.to),
      ];
      const score = strength * distance * (churn ?? 1);
      return { from: arrow.from.name, to: arrow.to.name, strength, distance, ...(churn && { churn }), score };
    })
    .sort((a, b) => b.score - a.score);
}

export function churnDoubts(histories: Histories): Doubt[] {
  return [...histories].flatMap(([root, history]) => {
    if (hasCommits(history)) return history.doubts;
    const cause = 'commits' in history ? `${root} has no commits yet.` : history.message;
    return { code: 'no-history', message: `There is no history, so coupling leaves churn out. ${cause}` };
  });
}
