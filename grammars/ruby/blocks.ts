/** Blocks belong to the method around them. What they call on `self` is certain only while `self` is. */
import { either, perhaps, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { MAIN } from '../../server/src/model/open-types';
import { isConstant, setOf } from './nodes';
import { readBlockParameters } from './parameters';
import { ANY_OBJECT, type Call, type Place, type Reader } from './reader';

/** Methods that give their block the receiver's elements. */
const ITERATORS = setOf(`
  each each_with_index each_with_object each_entry reverse_each map map! flat_map filter_map collect collect! select
  select! filter filter! reject reject! find detect find_all find_index any? all? none? one? count sum min_by max_by
  sort_by sort_by! group_by partition take_while drop_while delete_if keep_if uniq uniq! to_h tally_by index_by find_each
`);
const WITH_RECEIVER = setOf('tap then yield_self');
/** Other methods of Ruby and its libraries that are known to leave their block's `self` alone. */
const YIELDING = setOf(`
  each_pair each_key each_value each_line each_char each_byte each_slice each_cons each_index with_index with_object
  inject reduce sort sort! min max zip grep index chunk_while slice_when cycle times upto downto step loop catch fetch
  transform_values transform_values! transform_keys merge merge! gsub gsub! sub sub! scan synchronize fork at_exit trap
  chdir glob foreach popen mktmpdir timeout transaction with_lock respond_to find_in_batches
  assert_raises assert_raise assert_nothing_raised assert_difference assert_no_difference assert_output assert_throws
`);
/** Libraries have these too, and run a block without parameters for an object of their own. */
const SHARED_NAMES = setOf('map select filter find count sum min max sort index step merge');
/** Rake runs these as they are written. */
const TASKS = setOf('task multitask namespace file directory rule');
const PLAIN_RECEIVERS = setOf('File IO Dir Thread Hash Array Tempfile Benchmark CSV Enumerator OptionParser');

export function elementGivenBy({ name, receiver }: Call): Draft | undefined {
  if (ITERATORS.has(name)) return { op: 'element', of: receiver };
  return WITH_RECEIVER.has(name) ? receiver : undefined;
}

function keepsSelf({ place }: Reader, { name, receiverNode, block }: Call): boolean {
  if (SHARED_NAMES.has(name) && !block?.child('parameters')) return false;
  if (ITERATORS.has(name) || WITH_RECEIVER.has(name) || YIELDING.has(name)) return true;
  if (!receiverNode) return TASKS.has(name) && !place.part;
  return isConstant(receiverNode) && PLAIN_RECEIVERS.has(receiverNode.text);
}

/** `self` in a block or lambda that unknown code may run as it likes. */
export function doubtedSelf({ place: { self, inBody, definee } }: Reader): Draft {
  // What a class's body hands to a macro mostly runs on an instance.
  if (inBody) return either([definee.instanceSelf, definee.staticSelf, UNKNOWN]);
  if (self.op !== 'builtin') return self.op === 'either' ? self : perhaps(self);
  return self.name === MAIN ? either([self, ANY_OBJECT()]) : self;
}

/** What changes inside the block of a call of `callee`. */
export function placeInBlock(reader: Reader, call: Call, callee: Draft): Partial<Place> {
  const { self, inBody } = reader.place;
  if (keepsSelf(reader, call)) return {};
  const inside = { inBody: false, isInBlock: true };
  if (isConstant(call.receiverNode) && self.op === 'builtin') return { ...inside, self: perhaps(self) };
  const isWritten = !inBody && self.op !== 'builtin' && self.op !== 'either' && self.op !== 'unknown';
  return { ...inside, self: isWritten ? { op: 'guarded', of: self, args: [callee] } : doubtedSelf(reader) };
}

const IMPLICIT_PARAMETER = /\b(?:it|_1)\./;

function bindImplicitParameter({ facts }: Reader, given: Draft): void {
  const parameter = facts.declare('it', 'parameter');
  parameter.values = [perhaps(given)];
  for (const name of ['it', '_1']) if (!facts.scope.lookUp(name)) facts.bind(name, parameter);
}

/** Reads a block or a lambda, and gives its value. */
export function readBlock(reader: Reader, block: SyntaxNode, change: Partial<Place>, given?: Draft): Draft {
  return reader.facts.inBlock(() =>
    reader.at(change, () => {
      const parameters = block.child('parameters');
      readBlockParameters(reader, parameters, given);
      if (!parameters && given && IMPLICIT_PARAMETER.test(block.text)) bindImplicitParameter(reader, given);
      return reader.read(block.type === 'lambda' ? block.child('body')?.child('body') : block.child('body'));
    }),
  );
}
