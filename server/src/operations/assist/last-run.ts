/** The last run on each base, so that its findings can be paged, verified and marked without asking again. */
import fs from 'node:fs';
import path from 'node:path';
import type { ReviewContext } from '../../analysis/review/context';
import { replaceFile } from '../../common/replace-file';
import type { Doubt } from '../../model/answer';
import type { AssistSummary } from '../../model/assist';
import { version } from '../version';
import type { Standing } from './claims';
import type { Cited } from './prompts';
import { digestOf } from './run-folder';

interface LastRun {
  summary: AssistSummary;
  claims: Standing[];
  doubts: Doubt[];
}

interface Kept extends LastRun {
  /** Of the change as it then was. */
  digest: string;
  /** By `twinKey`. */
  twins: Record<string, number[]>;
}

const twinKey = ({ file, text }: Cited): string => JSON.stringify([file, text]);

/** The lines that now start with the cited text. */
const twinsOf = ({ file, text }: Cited, { texts }: ReviewContext): number[] =>
  texts.after.of(file).flatMap((it, at) => (it.trim().startsWith(text) ? at + 1 : []));

const currentLinesOf = ({ citations, edits }: Standing): Cited[] => [
  ...citations,
  ...edits.filter(({ side }) => side === 'after'),
];

function fileOf(cacheFolder: string, { change, staged }: ReviewContext): string {
  return path.join(cacheFolder, 'assist', 'runs', `${digestOf([version, [...change.bases], staged])}.json`);
}

const changeDigest = ({ change, texts }: ReviewContext): string =>
  digestOf(change.files.map(({ before, after }) => [before, after, after && texts.after.of(after)]));

/** Throws when the cache cannot be written. */
export function keepRun(cacheFolder: string, context: ReviewContext, last: LastRun): void {
  const twins = last.claims.flatMap(currentLinesOf).map((it) => [twinKey(it), twinsOf(it, context)] as const);
  const run: Kept = { ...last, digest: changeDigest(context), twins: Object.fromEntries(twins) };
  replaceFile(fileOf(cacheFolder, context), JSON.stringify({ run, checksum: digestOf(run) }), 0o600);
}

function keptIn(file: string): Kept | undefined {
  try {
    const { run, checksum } = JSON.parse(fs.readFileSync(file, 'utf8')) as { run: Kept; checksum: string };
    return checksum === digestOf(run) ? run : undefined;
  } catch {
    return undefined;
  }
}

/** A citation follows its line, while the file has as many like it. Undefined when there is no run, or it is damaged. */
export function lastRun(
  cacheFolder: string,
  context: ReviewContext,
): (LastRun & { isOutdated: boolean }) | undefined {
  const run = keptIn(fileOf(cacheFolder, context));
  if (!run) return undefined;
  for (const cited of run.claims.flatMap(currentLinesOf)) {
    const [then = [], now] = [run.twins[twinKey(cited)], twinsOf(cited, context)];
    if (then.length === now.length) cited.line = now[then.indexOf(cited.line)] ?? cited.line;
  }
  return { ...run, isOutdated: run.digest !== changeDigest(context) };
}
