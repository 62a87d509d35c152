/** The file that lists the dead code which a project has accepted. */
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import type { BaselineEntry } from '../../analysis/baseline';
import { DEAD_TIERS } from '../../analysis/dead-code';
import { workspacePath } from '../../analysis/refs';
import { compareText } from '../../analysis/words';
import { decodeText } from '../../extract/text';
import type { DeadCodeResult } from '../../model/results';
import { UsageError } from '../../model/session';
import type { Snapshot } from '../../model/snapshot';

/** Users commit these files. A change needs a migration, and a new sample in the fixtures. */
const FORMAT = 'callscope-baseline-1';

/** One finding a line, in an order that edits do not change, so that branches merge. */
export function baselineText({ dead }: DeadCodeResult, snapshot: Snapshot): string {
  const rows = dead.items
    .map(({ symbol, tier }) => ({ file: workspacePath(snapshot, symbol), name: symbol.qualifiedName, tier }))
    .sort((a, b) => compareText(a.file, b.file) || compareText(a.name, b.name))
    .map((entry) => `\n    ${JSON.stringify(entry)}`);
  return `{\n  "format": "${FORMAT}",\n  "dead": [${rows.join(',')}\n  ]\n}`;
}

function jsonIn(file: string): unknown {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new UsageError(`There is no baseline at ${file}. --write-baseline makes one.`);
  if (!stats.isFile()) throw new UsageError(`The baseline ${file} is not a file.`);
  const text = decodeText(fs.readFileSync(file));
  try {
    return JSON.parse(text);
  } catch {
    const cause = /^<{7} /m.test(text) ? 'has a merge conflict' : 'is not valid JSON';
    throw new UsageError(`The baseline ${file} ${cause}. --write-baseline makes a new one.`);
  }
}

/** A relative path counts from the first root. Throws a UsageError that names what is wrong. */
export function readBaseline(typed: string, { roots }: Snapshot): BaselineEntry[] {
  const file = path.resolve(roots[0]?.path ?? '', typed);
  const json = jsonIn(file);
  const { format } = z.object({ format: z.string() }).safeParse(json).data ?? {};
  if (format !== FORMAT) {
    throw new UsageError(
      format?.startsWith('callscope-baseline-')
        ? `The baseline ${file} was written by a later Callscope. Upgrade to read it.`
        : `${file} is not a baseline: it lacks "format": "${FORMAT}".`,
    );
  }
  const entry = z.object({ file: z.string(), name: z.string(), tier: z.enum(DEAD_TIERS) });
  const parsed = z.object({ dead: z.array(entry) }).safeParse(json);
  if (parsed.success) return parsed.data.dead;
  const [issue] = parsed.error.issues;
  throw new UsageError(`The baseline ${file} is wrong at ${issue?.path.join('.')}: ${issue?.message}.`);
}
