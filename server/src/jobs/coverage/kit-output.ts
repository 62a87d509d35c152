/** What the capture kits write: see `model/capture.ts`. */
import * as z from 'zod';
import type { Doubt } from '../../model/answer';
import { CAPTURE_FORMAT } from '../../model/capture';
import type { Reading } from '../../model/readings';
import { UsageError } from '../../model/session';
import { ReadingBuilder } from './reading-builder';

const path = z.string().min(1);
const line = z.int().min(0);
/** Checked against the section's functions one by one, which is faster than a schema. */
const functions = z.custom<unknown[]>(Array.isArray);
const RECORDS = [
  z.object({
    type: z.literal('capture'),
    format: z.literal(CAPTURE_FORMAT),
    runner: z.string().min(1),
    startedAt: z.string().optional(),
    arguments: z.array(z.string()).default([]),
  }),
  z.object({
    type: z.literal('file'),
    path,
    hash: z.string().optional(),
    measured: z.boolean().default(true),
  }),
  z.object({
    type: z.literal('function'),
    id: z.int(),
    path,
    line,
    column: z.int().optional(),
    endLine: line.optional(),
    name: z.string().optional(),
    inBody: z.literal(true).optional(),
  }),
  z.object({
    type: z.literal('test'),
    id: z.string().min(1),
    path,
    line: line.optional(),
    declaredAt: z.object({ path, line }).optional(),
    perFile: z.literal(true).optional(),
    outcome: z.string().optional(),
    seconds: z.number().optional(),
    functions,
  }),
  z.object({ type: z.literal('outside'), path: path.optional(), functions }),
  z.object({ type: z.literal('note'), code: z.string(), message: z.string() }),
  z.object({ type: z.literal('end') }),
] as const;
const recordSchema = z.discriminatedUnion('type', RECORDS);
const KNOWN_TYPES = new Set<unknown>(RECORDS.map(({ shape }) => shape.type.value));
type KitRecord = z.output<typeof recordSchema>;

/** The sections of one runner. */
class RunnerSections {
  private readonly builder = new ReadingBuilder();
  private readonly outside: NonNullable<Reading['outside']> = [];
  private readonly doubts: Doubt[] = [];
  private readonly narrowings = new Set<string>();
  private readonly outcomes = new Map<string, Set<string | undefined>>();
  private traces = new Map<unknown, number>();
  private startedAt: number | undefined;

  constructor(private readonly runner: string) {}

  take(record: KitRecord): void {
    const { builder } = this;
    if (record.type === 'capture') {
      this.traces = new Map();
      this.startedAt ??= Date.parse(record.startedAt ?? '') || undefined;
      if (record.arguments.length > 0) this.narrowings.add(record.arguments.join(' '));
    } else if (record.type === 'file') {
      const isNew = builder.files.length === builder.fileAt(record.path).number;
      const { file } = builder.fileAt(record.path);
      file.hash = file.hash === undefined || file.hash === record.hash ? record.hash : '';
      file.measured = record.measured || (!isNew && file.measured);
    } else if (record.type === 'function') {
      const { line, column, endLine, name, inBody } = record;
      const place = { file: builder.fileAt(record.path).number, line, column, endLine, name, inBody };
      this.traces.set(
        record.id,
        builder.trace(JSON.stringify(place), () => ({ is: 'place', ...place })),
      );
    } else if (record.type === 'test') {
      this.takeTest(record);
    } else if (record.type === 'outside') {
      this.outside.push({ path: record.path, traces: this.tracesOf(record.functions) });
    } else if (record.type === 'note') {
      this.doubts.push({ code: record.code, message: record.message });
    }
  }

  finish(): Reading {
    const { runner, startedAt, outside } = this;
    const found = this.builder.finish();
    if (found.rows.length === 0)
      throw new UsageError(
        `${runner} ran no tests. ${this.doubts[0]?.message ?? 'Its own output says why.'}`,
      );
    const doubts = [...this.narrowings].map((words) => ({
      code: 'partial-capture',
      message: `The capture ran ${runner} with "${words}", so it may hold only part of the suite.`,
    }));
    return {
      format: 'capture kit',
      runner,
      startedAt,
      ...found,
      outside,
      doubts: [...doubts, ...this.doubts],
    };
  }

  private takeTest(test: Extract<KitRecord, { type: 'test' }>): void {
    const { id, path, line, declaredAt, perFile } = test;
    const row = this.builder.exactRow(id);
    const outcomes = (this.outcomes.get(id) ?? new Set<string | undefined>()).add(test.outcome);
    this.outcomes.set(id, outcomes);
    const isSkipped = outcomes.size === 1 && outcomes.has('skipped');
    Object.assign(row, { path, line, declaredAt, perFile });
    row.outcome = outcomes.has('failed') ? 'failed' : isSkipped ? 'skipped' : undefined;
    if (test.seconds !== undefined) row.seconds = (row.seconds ?? 0) + test.seconds;
    row.traces = row.traces.concat(this.tracesOf(test.functions));
  }

  private tracesOf(ids: readonly unknown[]): number[] {
    return ids.map((id) => {
      const trace = this.traces.get(id);
      if (trace === undefined) throw new SyntaxError('it names a function that its section has not listed');
      return trace;
    });
  }
}

function recordOn(text: string): KitRecord | undefined {
  let value: { type?: unknown } | null;
  try {
    value = JSON.parse(text) as typeof value;
  } catch {
    throw new SyntaxError('it is not JSON');
  }
  if (!KNOWN_TYPES.has(value?.type)) return undefined;
  const { data, error } = recordSchema.safeParse(value);
  if (error) throw new SyntaxError(`its "${error.issues[0]?.path.join('.') ?? ''}" is missing or wrong`);
  return data;
}

const CUT_SHORT = 'the capture was cut short, so it lacks tests. Run the kit again.';

export async function readKitOutput(lines: AsyncIterable<string>): Promise<Reading[]> {
  const runners = new Map<string, RunnerSections>();
  let open: RunnerSections | undefined;
  let number = 0;
  for await (const written of lines) {
    const text = written.trim();
    number++;
    try {
      const record = text ? recordOn(text) : undefined;
      if (!record) continue;
      if (record.type === 'capture') {
        if (open) throw new UsageError(CUT_SHORT);
        open = runners.get(record.runner) ?? new RunnerSections(record.runner);
        runners.set(record.runner, open);
      }
      if (!open) throw new SyntaxError('it stands outside a section');
      open.take(record);
      if (record.type === 'end') open = undefined;
    } catch (error) {
      if (error instanceof SyntaxError) throw new UsageError(`line ${number} is damaged: ${error.message}.`);
      throw error;
    }
  }
  if (open) throw new UsageError(CUT_SHORT);
  return [...runners.values()].map((sections) => sections.finish());
}
