/** RSpec's and Minitest's blocks. Groups and examples are tests, named by their titles. */
import { builtin, instance, perhaps, Scope, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import { readBlock } from './blocks';
import { invoke } from './calls';
import { takeNames } from './macros';
import { isConstant, literalOf, partsOf, setOf } from './nodes';
import {
  EXAMPLE,
  looseDefinee,
  type Call,
  type Group,
  type Place,
  type Reader,
  type Special,
  type Specials,
} from './reader';

const VALUES = setOf('let let! subject subject! let_it_be');
const OUTERMOST = /^(?:[xf]?describe|feature|shared_\w+)$/;
const MAX_TITLE = 120;

/** Reads the call inside a new test. `place` is given the value of the first argument. */
function readTest(
  reader: Reader,
  { args, at, node, block, name }: Call,
  place: (subject: Draft) => Partial<Place>,
): Draft {
  const { facts } = reader;
  const [first] = args;
  const written = literalOf(first) ?? (first?.type === 'pair' ? undefined : first);
  const title = (written ?? block?.child('body'))?.text.replaceAll(/\s+/g, ' ').slice(0, MAX_TITLE) ?? name;
  const test = facts.publish(facts.declare(title || name, 'test', Trait.Handed), written ?? at, node);
  test.parameters = [];
  facts.within(test, new Scope('block', facts.scope), () => {
    takeNames(reader, args);
    const [subject = UNKNOWN] = args.map((it) => reader.read(it));
    if (block) readBlock(reader, block, place(subject));
  });
  return UNKNOWN;
}

/** What a group defines is in scope in all of it. */
function groupOf(
  { facts, place }: Reader,
  body: SyntaxNode | undefined,
  described: Draft | undefined,
): Group {
  const group: Group = {
    outer: place.group,
    values: new Map(),
    helpers: new Map(),
    described: described ?? place.group?.described,
  };
  const addValue = (name: string, value: Draft): void => {
    group.values.set(name, Object.assign(facts.declare(name, 'variable'), { values: [perhaps(value)] }));
  };
  if (described) addValue('subject', instance(described));
  for (const statement of partsOf(body)) {
    if (statement.type === 'method') group.helpers.set(statement.child('name')?.text ?? '', []);
    const macro = statement.child('method')?.text ?? '';
    if (!VALUES.has(macro) || statement.child('receiver')) continue;
    const name = literalOf(statement.child('arguments')?.first);
    if (name) addValue(name.text, UNKNOWN);
    if (macro.startsWith('subject')) addValue('subject', UNKNOWN);
  }
  return group;
}

const readGroup: Special = (reader, call) => {
  const { group, method, inBody, definee } = reader.place;
  const { name, receiverNode, block, args } = call;
  const isOutermost = receiverNode
    ? /^(?:::)?RSpec$/.test(receiverNode.text)
    : OUTERMOST.test(name) && !method;
  if (
    !block ||
    !(isOutermost || (!receiverNode && (group ?? (inBody && name === 'context' && isTestClass(reader)))))
  )
    return undefined;
  const self = group
    ? reader.place.self
    : inBody && isTestClass(reader)
      ? perhaps(definee.instanceSelf)
      : builtin(EXAMPLE);
  return readTest(reader, call, (subject) => ({
    group: groupOf(reader, block.child('body'), isConstant(args[0]) ? subject : undefined),
    self,
    definee: { ...looseDefinee(), instanceSelf: self },
    inBody: false,
    isInBlock: false,
  }));
};

const isTestClass = ({ place }: Reader): boolean => /Test|Spec/.test(place.definee.paths[0] ?? '');

const readExample: Special = (reader, call) => {
  const { group, inBody, definee } = reader.place;
  if (!call.block || call.receiverNode || !(group ?? (inBody && isTestClass(reader)))) return undefined;
  const isClass = definee.part?.kind === 'class';
  const self = group ? reader.place.self : isClass ? definee.instanceSelf : perhaps(definee.instanceSelf);
  return readTest(reader, call, () => ({ self, inBody: false, isInBlock: true }));
};

const readValue: Special = (reader, call) => {
  const { group } = reader.place;
  if (!group || !call.block || call.receiverNode) return undefined;
  const names = takeNames(reader, call.args).map(({ text }) => text);
  const value = readBlock(reader, call.block, { isInBlock: true });
  for (const name of call.name.startsWith('subject') ? [...names, 'subject'] : names)
    group.values.get(name)?.values?.push(value);
  return UNKNOWN;
};

export const specs: Specials = {
  [`describe xdescribe fdescribe context xcontext fcontext feature shared_examples shared_examples_for
    shared_context`]: readGroup,
  'it xit fit specify example scenario its test should': readExample,
  [[...VALUES].join(' ')]: readValue,
  // These blocks add to the group.
  'it_behaves_like include_examples include_context'(reader, call) {
    const { group } = reader.place;
    return (
      group &&
      call.block &&
      invoke(reader, call, { group: groupOf(reader, call.block.child('body'), undefined) })
    );
  },
  described_class({ place: { group } }, { receiverNode }) {
    return receiverNode ? undefined : group?.described;
  },
};
