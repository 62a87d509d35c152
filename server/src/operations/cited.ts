/** The citations in whatever `verify` was given. */
import * as z from 'zod';
import type { Doubt } from '../model/answer';
import type { Citation } from '../model/review';
import { UsageError } from '../model/session';
import { messageOf } from './failure';
import { checked } from './inputs';

function schemaOf(type: unknown) {
  const [name, amount] = [z.string().min(1), z.int().min(0)];
  const revision = name.optional();
  const place = { root: name.optional(), file: name };
  switch (type) {
    case 'line':
      return z.strictObject({
        type: z.literal(type),
        ...place,
        line: z.int().min(1),
        text: z.string(),
        revision,
      });
    case 'path':
      return z.strictObject({ type: z.literal(type), symbols: z.array(name), revision });
    case 'history':
      return z.strictObject({
        type: z.literal(type),
        ...place,
        with: name,
        together: amount,
        of: amount,
        revision,
      });
    default:
      return undefined;
  }
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** What holds citations, from a finding out to a whole answer. */
const HOLDERS = ['evidence', 'items', 'findings', 'result'];

function entriesIn(value: unknown, onCut: () => void): unknown[] {
  if (Array.isArray(value)) return value.flatMap((it) => entriesIn(it, onCut));
  if (!isObject(value) || 'type' in value) return [value];
  if (value.truncated === true) onCut();
  const holder = HOLDERS.find((key) => isObject(value[key]));
  return holder ? entriesIn(value[holder], onCut) : [value];
}

function citationOf(entry: unknown, at: number): Citation {
  const subject = `Citation ${at + 1}`;
  const schema = schemaOf(isObject(entry) ? entry.type : undefined);
  if (!schema) throw new UsageError(`${subject} must be an object whose "type" is line, path or history.`);
  let citation: Citation;
  try {
    citation = checked(schema, entry);
  } catch (error) {
    throw new UsageError(`${subject}: ${messageOf(error)}`);
  }
  if (citation.type === 'path' && citation.symbols.length < 2)
    throw new UsageError(`${subject}: a path needs two symbols or more.`);
  return citation;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    throw new UsageError(`The evidence is not a finding's id, and not JSON: ${messageOf(error)}`);
  }
}

/** `given` may be JSON text. Throws a `UsageError` that names the first citation that is malformed. */
export function citationsIn(given: unknown): { citations: Citation[]; doubts: Doubt[] } {
  const doubts: Doubt[] = [];
  const message = 'The review holds only a page of its findings. A higher --limit on it gives the rest.';
  const onCut = () => doubts.push({ code: 'partial-review', message });
  const entries = entriesIn(typeof given === 'string' ? parsed(given) : given, onCut);
  return { citations: entries.map(citationOf), doubts };
}
