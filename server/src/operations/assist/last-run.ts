/** The last run on each base, so that its findings can be paged, verified and marked without asking again. */
import fs from 'node:fs';
import path from 'node:path';
import type { ReviewContext } from '../../analysis/review/context';
import { replaceFile } from '../../common/replace-file';
import type { Doubt } from '../../model/answer';
import type { AssistSummary } from '../../model/assist';
import { version } from '../version';
import type { Standing } from './claims';
import { digestOf } from './run-folder';

export interface LastRun {
  summary: AssistSummary;
  claims: Standing[];
  doubts: Doubt[];
  /** Of the change as it then was. */
  digest: string;
}

function fileOf(cacheFolder: string, { change, staged }: ReviewContext): string {
  return path.join(cacheFolder, 'assist', 'runs', `${digestOf([version, [...change.bases], staged])}.json`);
}

export const changeDigest = ({ change, texts }: ReviewContext): string =>
  digestOf(change.files.map(({ before, after }) => [before, after, after && texts.after.of(after)]));

/** Throws when the cache cannot be written. */
export function keepRun(cacheFolder: string, context: ReviewContext, run: LastRun): void {
  replaceFile(fileOf(cacheFolder, context), JSON.stringify({ run, checksum: digestOf(run) }), 0o600);
}

/** Undefined when there is none, or it is damaged. */
export function lastRun(cacheFolder: string, context: ReviewContext): LastRun | undefined {
  try {
    const text = fs.readFileSync(fileOf(cacheFolder, context), 'utf8');
    const { run, checksum } = JSON.parse(text) as { run: LastRun; checksum: string };
    return checksum === digestOf(run) ? run : undefined;
  } catch {
    return undefined;
  }
}
