/** Reads and writes through Prisma's client and through TypeORM. */
import type { Draft } from '../../../server/src/extract/draft';
import type { SyntaxNode } from '../../../server/src/extract/syntax';
import { importsAny, latestValue } from '../../common/crossings';
import type { Call } from '../../common/read-call';
import type { Reader } from '../reader';
import { lastName } from './texts';

const operations = (reads: string, writes: string): Map<string, boolean> =>
  new Map(
    [reads, writes].flatMap((names, at) =>
      names.split(/\s+/).map((name): [string, boolean] => [name, at === 1]),
    ),
  );

/** By name: whether it writes. */
const PRISMA = operations(
  'findMany findUnique findUniqueOrThrow findFirst findFirstOrThrow count aggregate groupBy',
  'create createMany createManyAndReturn update updateMany updateManyAndReturn upsert delete deleteMany',
);
const TYPEORM = operations(
  `find findBy findOne findOneBy findOneOrFail findOneByOrFail findAndCount findAndCountBy findByIds count countBy
   exist exists existsBy sum average minimum maximum preload createQueryBuilder from`,
  'save insert update upsert delete remove softDelete softRemove restore recover increment decrement clear into',
);
const ONLY_PRISMA = /Many|Unique|First/;
const PRISMA_CLIENT = /prisma|^_?(?:db|tx|trx|client|database|transaction)$/i;
const MANAGER = /manager$|^em$|connection$|source$/i;

/** The query builders of this file, each with the model that it was made for, if any, and where. */
const builders = new WeakMap<Draft, { model: Draft | undefined; at: SyntaxNode; writes: boolean }>();

const isClassName = (node: SyntaxNode | undefined): boolean =>
  node?.type === 'identifier' && /^[A-Z]\w*[a-z]/.test(node.text);

function notePrisma({ facts }: Reader, { name, object }: Call): boolean {
  const [writes, model] = [PRISMA.get(name), object?.child('property')];
  if (
    writes === undefined ||
    !model ||
    !(ONLY_PRISMA.test(name) || PRISMA_CLIENT.test(lastName(object?.child('object'))))
  )
    return false;
  facts.crossings.access({ alias: model.text, writes, at: model });
  return true;
}

/** A builder reads until it is told to write. */
function noteBuilder({ facts }: Reader, { name, node, receiver, args, values, result }: Call): boolean {
  const known = receiver && builders.get(latestValue(facts, receiver));
  if (!known && name !== 'createQueryBuilder') return false;
  const named = isClassName(args[0]) && TYPEORM.has(name) ? values[0] : undefined;
  const at = known?.at ?? node.child('function')?.child('property') ?? node;
  const builder = {
    model: named ?? (known ? known.model : receiver),
    at,
    writes: !!known?.writes || !!TYPEORM.get(name),
  };
  builders.set(result, builder);
  if (builder.model && TYPEORM.has(name)) facts.crossings.access(builder);
  return true;
}

export function noteModelUse(reader: Reader, call: Call): void {
  const { facts } = reader;
  const { name, node, object, receiver, args, values, result } = call;
  if (name === 'getRepository' && values[0]) facts.crossings.noteSame(result, values[0]);
  const writes = TYPEORM.get(name);
  const continuesBuilder = receiver?.op === 'call' && builders.has(receiver);
  if (writes === undefined && !PRISMA.has(name) && !continuesBuilder) return;
  if (notePrisma(reader, call) || noteBuilder(reader, call) || writes === undefined || !receiver) return;
  const [owner, at] = [lastName(object), node.child('function')?.child('property') ?? node];
  if (MANAGER.test(owner)) {
    if (values[0]) facts.crossings.access({ model: values[0], writes, at });
    return;
  }
  const isRecord = isClassName(object)
    ? name !== 'from'
    : args.length === 0 && (name === 'save' || name.endsWith('emove'));
  if (isRecord || /repo/i.test(owner) || importsAny(facts, /typeorm$/))
    facts.crossings.access({ model: receiver, writes, at });
}
