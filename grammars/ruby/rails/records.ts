/** Active Record: models as tables, and what queries give. */
import {
  builtin,
  declared,
  either,
  instance,
  member,
  perhaps,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../../server/src/extract/draft';
import type { SyntaxNode } from '../../../server/src/extract/syntax';
import { UseKind } from '../../../server/src/model/facts';
import { constantKey, Entry } from '../../../server/src/model/open-types';
import { pluralOf } from '../../common/plurals';
import { invoke } from '../calls';
import { isConstant, literalOf, partsOf } from '../nodes';
import { isOnSelf, type Call, type Reader, type Special, type Specials } from '../reader';
import { controllerPath, snakeCase } from './inflections';

const MODEL_BASE = /(?:^|::)(?:ApplicationRecord|ActiveRecord::Base)$/;
const ABSTRACT = /^(?:primary_abstract_class|self\.abstract_class\s*=\s*true)$/;

/** Has the model's records as elements, and answers with its class methods. */
export const relationOf = (model: Draft): Draft => perhaps(builtin('<relation>', [instance(model), model]));

/** Makes a controller known to routes, and a model a table. */
export function describeClass(reader: Reader, part: DraftDeclaration, node: SyntaxNode): void {
  if (part.name.endsWith('Controller'))
    reader.shareDeclaration(constantKey(controllerPath(part.signature ?? '')), part);
  if (!MODEL_BASE.test(node.child('superclass')?.first?.text ?? '')) return;
  const statements = partsOf(node.child('body'));
  if (statements.some((it) => it.type !== 'method' && ABSTRACT.test(it.text))) return;
  // A row's `type` may name any class that derives from its model.
  reader.share({ paths: [part.signature ?? ''], isStatic: false }, Entry.Tracked, UNKNOWN);
  const written = statements.find((it) => it.child('left')?.text === 'self.table_name')?.child('right');
  const name = written ? literalOf(written)?.text : pluralOf(snakeCase(part.name));
  if (name)
    reader.facts.crossings.table({ name, at: written ?? node.child('name') ?? node, model: declared(part) });
}

function isOnClass({ place }: Reader, call: Call): boolean {
  return (
    isConstant(call.receiverNode) ||
    call.receiver.op === 'classOf' ||
    (isOnSelf(call) && place.method?.isStatic === true)
  );
}

/** `result` is what the call probably gives when a model's class is its receiver. */
const query =
  (writes: boolean, result?: (model: Draft) => Draft): Special =>
  (reader, call) => {
    const { receiver, at } = call;
    if (receiver.op !== 'builtin' && receiver !== UNKNOWN)
      reader.facts.crossings.access({ model: receiver, writes, at });
    return result && isOnClass(reader, call)
      ? either([invoke(reader, call), result(receiver), UNKNOWN])
      : undefined;
  };

const readSchemaChange: Special = ({ facts, place }, { name, args: [first], receiverNode }) => {
  const table = receiverNode ? undefined : literalOf(first);
  // The schema file declares each table once, outside any class.
  const migration = name !== 'create_table' || place.part !== undefined || undefined;
  if (table?.text) facts.crossings.table({ name: table.text, at: table, migration });
  return undefined;
};

export const records: Specials = {
  'where all order joins left_joins left_outer_joins includes preload eager_load limit unscoped distinct group':
    query(false, relationOf),
  'find find_by find_by! find_sole_by first first! last last! take find_or_initialize_by': query(
    false,
    instance,
  ),
  'find_each find_in_batches pluck pick exists? count sum minimum maximum reload': query(false),
  'create create! find_or_create_by find_or_create_by! create_or_find_by': query(true, instance),
  [`save save! update update! update_all update_column update_columns update_attribute destroy destroy! destroy_all
    destroy_by delete_all delete_by insert_all insert_all! upsert upsert_all touch increment! decrement! toggle!`]:
    query(true),
  'create_table change_table drop_table add_column remove_column rename_column change_column add_reference':
    readSchemaChange,
  // A job's or a mailer's class, with options.
  'set with': (reader, call) =>
    isConstant(call.receiverNode) ? either([invoke(reader, call), call.receiver, UNKNOWN]) : undefined,
  'perform_later perform_now perform_async perform_in perform_at perform_inline perform_bulk'(
    { facts },
    { receiver, at, name },
  ) {
    facts.use(UseKind.Implicit, member(instance(receiver), 'perform'), at, name);
    return undefined;
  },
};
