/** Works out the method and the whole URL of each of a file's requests. */
import { ANY_METHOD, THIS_PAGE, type CrossingsOf } from '../../model/crossings';
import type { TermId } from '../../model/facts';
import { HOLE, type LinkedRequest } from '../../model/joins';
import { valueOf } from '../contents';
import type { Context } from '../context';
import { below } from '../joining/urls';
import type { Unit } from '../unit';
import { keyOfName, noteOn, originsOf, textOf } from './origins';

type RequestFact = NonNullable<CrossingsOf<TermId>['requests']>[number];

/** What is known of the thing that sends a request. */
interface Sender {
  base: string;
  method?: string;
  /** See `LinkedRequest`. */
  shared?: string;
}

const MAX_WRAPPERS = 4;

/** Null for what is known to send nothing; undefined when nothing is known. */
function senderAt(
  context: Context,
  unit: Unit,
  client: TermId | string | undefined,
  position: number | undefined,
  depth = 0,
): Sender | null | undefined {
  if (typeof client !== 'number') return { base: '', shared: client && String(keyOfName(unit, client)) };
  for (const origin of depth < MAX_WRAPPERS ? originsOf(context, unit, client) : []) {
    const note = origin.entity ? noteOn(origin.entity) : origin.note;
    const home = origin.entity ? origin.entity.unit : origin.unit;
    if (note?.is === 'router') return null;
    if (note?.is === 'client') return { base: textOf(context, home, note.text) };
    if (note?.is !== 'sender' || note.position !== position) continue;
    const inner = senderAt(context, home, note.as, 0, depth + 1);
    const base = below(inner?.base ?? HOLE, textOf(context, home, note.text));
    return { base, method: note.method ?? inner?.method, shared: inner?.shared };
  }
  const value = valueOf(context, unit, client);
  return value.is === 'builtin' && context.semantics.containers.has(value.name) ? null : undefined;
}

function senderOf(context: Context, { client, position, doubtful }: RequestFact): Sender | undefined {
  const { unit } = context;
  const term = typeof client === 'number' && position !== undefined ? unit.term(client) : undefined;
  let sender = senderAt(context, unit, client, position);
  // A method that wraps nothing is as good as its object.
  if (sender === undefined && term?.op === 'member' && position === 0)
    sender = senderAt(context, unit, term.of, undefined);
  return sender === undefined && !doubtful ? { base: HOLE } : (sender ?? undefined);
}

export function requestOf(context: Context, fact: RequestFact): LinkedRequest | undefined {
  const { unit } = context;
  const sender = senderOf(context, fact);
  if (!sender) return undefined;
  const own =
    fact.url[0] === THIS_PAGE ? context.semantics.pathOfPage?.(unit.path) : textOf(context, unit, fact.url);
  if (own === undefined || own === HOLE) return undefined;
  const isTold = fact.method !== '' && fact.method !== ANY_METHOD;
  const method = isTold ? fact.method : (sender.method ?? (fact.method || 'GET'));
  const request: LinkedRequest = [
    context.nodeOf(unit.entity(fact.owner)),
    fact.line,
    fact.column,
    method,
    below(sender.base, own),
  ];
  if (sender.shared) request.push(sender.shared);
  return request;
}
