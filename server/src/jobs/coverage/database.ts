/** coverage.py's data file: https://coverage.readthedocs.io/en/latest/dbschema.html */
import fs from 'node:fs';
import initSqlJs, { type Database, type SqlValue } from 'sql.js';
import { assetPath } from '../../assets';
import type { Reading } from '../../model/readings';
import { UsageError } from '../../model/session';
import { ReadingBuilder } from './reading-builder';

const NO_CONTEXTS =
  'it has no per-test contexts, so it cannot tell which test ran what. Record them with --cov-context=test or ' +
  '"dynamic_context = test_function", or use the script that `callscope coverage capture` writes.';

/** Grouped in the order of the table's own index, so that SQLite need not sort. */
const ARCS = `SELECT file_id, context_id, group_concat(fromno || ',' || tono) FROM arc GROUP BY file_id, context_id`;

function* rowsOf(database: Database, query: string): Generator<SqlValue[]> {
  const statement = database.prepare(query);
  while (statement.step()) yield statement.get();
  statement.free();
}

function linesOfBits(bits: Uint8Array): number[] {
  const lines: number[] = [];
  bits.forEach((byte, at) => {
    for (let bit = 0; byte >> bit; bit++) if ((byte >> bit) & 1) lines.push(8 * at + bit);
  });
  return lines;
}

/** An arc from a negative line enters the code that starts there. One to a negative line leaves it. */
function linesOfArcs(arcs: string): { lines: number[]; starts: number[] | undefined } {
  const [lines, starts] = [new Set<number>(), new Set<number>()];
  arcs.split(',').forEach((end, at) => {
    const line = Number(end);
    if (line > 0) lines.add(line);
    else if (line < 0 && at % 2 === 0) starts.add(-line);
  });
  return { lines: [...lines], starts: starts.size > 0 ? [...starts] : undefined };
}

/** A static context stands before each dynamic one, with a bar between them, and alone for what ran outside them. */
function withoutStaticContext(contexts: readonly string[]): (context: string) => string {
  const all = new Set(contexts);
  const heads = contexts.flatMap((context) => /^[^|[]+(?=\|(?!(?:setup|run|teardown)$))/.exec(context) ?? []);
  const statics = new Set(heads.filter((head) => all.has(head) || !head.includes('::')));
  return (context) => {
    const [head = ''] = context.split('|', 1);
    return statics.has(head) ? context.slice(head.length + 1) : context;
  };
}

function readTables(database: Database): Reading {
  const builder = new ReadingBuilder();
  const files = new Map<SqlValue | undefined, number>();
  for (const [id, path] of rowsOf(database, 'SELECT id, path FROM file'))
    files.set(id, builder.fileAt(String(path)).number);
  const contexts = new Map<SqlValue | undefined, string>();
  for (const [id, name] of rowsOf(database, 'SELECT id, context FROM context'))
    contexts.set(id, String(name));
  const dynamic = withoutStaticContext([...contexts.values()]);
  const rows = new Map([...contexts].map(([id, name]) => [id, builder.row(dynamic(name))]));

  for (const [fileId, context, bits] of rowsOf(
    database,
    'SELECT file_id, context_id, numbits FROM line_bits',
  )) {
    const file = files.get(fileId);
    if (file === undefined || !(bits instanceof Uint8Array)) continue;
    const key = `${file} ${Buffer.from(bits).toString('latin1')}`;
    rows
      .get(context)
      ?.traces.push(builder.trace(key, () => ({ is: 'lines', file, lines: linesOfBits(bits) })));
  }
  for (const [fileId, context, arcs] of rowsOf(database, ARCS)) {
    const file = files.get(fileId);
    const { lines, starts } = linesOfArcs(String(arcs));
    if (file !== undefined) rows.get(context)?.traces.push(builder.lines(file, lines, starts));
  }
  const found = builder.finish();
  if (found.traces.length === 0) throw new UsageError('it records no executed line.');
  const [first, second] = found.rows;
  // One plain word is a static context, which names the whole run.
  if (!first || (!second && !/::|\.\D/.test(first.id))) throw new UsageError(NO_CONTEXTS);
  return { format: 'coverage.py database', exactLines: true, filesStart: true, ...found };
}

export async function readDatabase(file: string): Promise<Reading> {
  const { Database } = await initSqlJs({ locateFile: (name) => assetPath('wasm', name) });
  const database = new Database(fs.readFileSync(file));
  try {
    return readTables(database);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    const { message } = error as Error;
    throw new UsageError(
      message.startsWith('no such ')
        ? `it is a SQLite database, but not one of coverage.py 5 or later (${message}).`
        : `the database is damaged (${message}).`,
    );
  } finally {
    database.close();
  }
}
