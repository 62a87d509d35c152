/** Reads and writes through the models of Django and SQLAlchemy. */
import type { Draft } from '../../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../../server/src/extract/syntax';
import { importsAny, latestValue } from '../../common/crossings';
import { isPath, lastName } from '../nodes';
import type { Reader } from '../reader';
import type { Call } from './call';
import { termOf } from './texts';

const names = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

const MANAGERS = names('objects _default_manager _base_manager query');
const WRITES = names(
  `create update delete save get_or_create update_or_create bulk_create bulk_update create_user create_superuser
   acreate aupdate adelete asave aget_or_create aupdate_or_create abulk_create abulk_update insert`,
);
/** They are given the model, or one of its columns. */
const READS_ARGUMENT = names(
  'select query select_from join outerjoin get get_or_404 get_one get_object_or_404 get_list_or_404',
);
const WRITES_ARGUMENT = names(
  'insert update delete add add_all merge bulk_save_objects bulk_insert_mappings bulk_update_mappings',
);
/** They run the query that they are given. */
const RUNS = names('execute exec scalar scalars first_or_404 one_or_404 paginate');
const SESSION = /session$|^(?:db|s|sess|conn|connection|sa|sqlalchemy|sql)$/i;

interface Query {
  model: Draft;
  at: Span;
}

/** The results of queries: further queries, rows, or lists of rows. */
const results = new WeakMap<Draft, Query>();

const isClassName = (node: SyntaxNode | undefined): boolean =>
  isPath(node) && /^_?[A-Z]/.test(lastName(node));

/** A name may be given a part of itself, so only a few levels are looked through. */
function queryOf(reader: Reader, draft: Draft, levels = 3): Query | undefined {
  const value = latestValue(reader.facts, draft);
  const isPart = value.op === 'element' || value.op === 'index';
  return isPart && levels > 0 ? queryOf(reader, value.of, levels - 1) : results.get(value);
}

/** A row is what a query gave, what a method of its class made, or whatever its type says. */
function modelOfRow(reader: Reader, draft: Draft): Draft {
  const value = latestValue(reader.facts, draft);
  const factory =
    value.op === 'call' &&
    value.of.op === 'member' &&
    /^(?:model_validate|from_orm|parse_obj)$/.test(value.of.name);
  return queryOf(reader, draft)?.model ?? (factory && value.of.op === 'member' ? value.of.of : draft);
}

/** The class in `User` and `User.name`, and the table in `users` and `users.c.name`. */
function modelIn(reader: Reader, node: SyntaxNode): Draft | undefined {
  const object = node.child('object');
  if (node.type === 'call')
    return node.child('arguments')?.first && modelIn(reader, node.child('arguments')?.first ?? node);
  if (!isPath(node)) return undefined;
  if (isClassName(node)) return termOf(reader, node);
  if (isClassName(object) || lastName(object) === 'c')
    return termOf(reader, isClassName(object) ? object : object?.child('object'));
  return importsAny(reader.facts, /^sqlalchemy/) ? termOf(reader, node) : undefined;
}

/** `select(User)`, `session.get(User, id)`, `session.add(user)`. False when the call is none of these. */
function noteByArgument(reader: Reader, { name, object, receiver, args, values, result }: Call): boolean {
  const { crossings } = reader.facts;
  const writes = WRITES_ARGUMENT.has(name);
  if (!writes && !READS_ARGUMENT.has(name)) return false;
  const isJoin = name.endsWith('join') || name === 'select_from';
  if (
    isJoin
      ? receiver?.op !== 'call'
      : object
        ? !SESSION.test(lastName(object))
        : name === 'get' || name === 'add'
  )
    return false;
  const columns = name === 'select' || name === 'query' ? args : args.slice(0, 1);
  const seen = new Set<string>();
  for (const at of columns) {
    const isRow = writes && object !== undefined && values[0] !== undefined;
    const rows = values[0]?.op === 'builtin' ? values[0].args?.[0] : values[0];
    const model = isRow ? rows && modelOfRow(reader, rows) : modelIn(reader, at);
    if (!model || seen.size === seen.add(at.text.split('.')[0] ?? '').size) continue;
    crossings.access({ model, writes, at });
    if (!isJoin && !results.has(result)) results.set(result, { model, at });
  }
  return !isJoin;
}

export function noteQuery(reader: Reader, call: Call): void {
  const { crossings } = reader.facts;
  const { name, node, object, receiver, args, values, result } = call;
  if (noteByArgument(reader, call) || !receiver || !object) return;
  const at = node.child('function')?.child('attribute') ?? node;
  const isManager =
    receiver.op === 'member' &&
    MANAGERS.has(receiver.name) &&
    (receiver.name !== 'query' || isClassName(object.first));
  const writes = WRITES.has(name);
  if (isManager) {
    crossings.access({ model: receiver.of, writes, at });
    results.set(result, { model: receiver.of, at });
    return;
  }
  const ran = RUNS.has(name) && values[0] ? queryOf(reader, values[0]) : undefined;
  const query =
    ran ??
    (receiver.op === 'call'
      ? results.get(receiver)
      : writes || object.type === 'identifier'
        ? queryOf(reader, receiver)
        : undefined);
  if (query) results.set(result, query);
  // In one chain, what began as a read turns out to write.
  if (query && writes)
    crossings.access({ model: query.model, writes, at: receiver.op === 'call' ? query.at : at });
  else if (!query && isOnItself(reader, name, args))
    crossings.access({ model: modelOfRow(reader, receiver), writes, at });
}

/** A row saves or deletes itself, and a table of SQLAlchemy makes its own statements. */
function isOnItself({ facts }: Reader, name: string, args: readonly SyntaxNode[]): boolean {
  if (name === 'save' || name === 'asave' || name === 'delete' || name === 'adelete')
    return args.every(({ type }) => type === 'keyword_argument' || type.endsWith('_splat'));
  return (
    args.length === 0 &&
    (name === 'select' || name === 'insert' || name === 'update') &&
    importsAny(facts, /^sqlalchemy/)
  );
}
