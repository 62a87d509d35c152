/** `include`, `extend` and `prepend`, concerns, and blocks that run as the body of a class. */
import { perhaps, Scope, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Entry, substanceKey, TOP_LEVEL, WHOLE_TYPE } from '../../server/src/model/open-types';
import { invoke } from './calls';
import { constantIn, pathsOf, readConstant } from './constants';
import { renamed } from './definitions';
import { inBody } from './macros';
import { isConstant } from './nodes';
import {
  EXAMPLE,
  isOnSelf,
  looseDefinee,
  type Call,
  type Definee,
  type Reader,
  type Special,
  type Specials,
} from './reader';
import { defineeNamed, makerOf, openPart, readBody } from './types';

const CONCERN = /(?:^|::)Concern$/;
const CLASS_METHODS = 'ClassMethods';

type Tables = Pick<Definee, 'paths' | 'isStatic' | 'part'>;

/** Whether the node is the `base` of `def self.included(base)`. */
function isIncluder(reader: Reader, node: SyntaxNode | undefined): boolean {
  const { declaration, isStatic } = reader.place.method ?? {};
  if (!isStatic || node?.type !== 'identifier' || !/^(?:included|prepended)$/.test(declaration?.name ?? ''))
    return false;
  return reader.local(node.text)?.index === declaration?.parameters?.[0];
}

/** The tables that a call of `include` or its kin changes, where they can be told. */
function tablesOf(reader: Reader, call: Call): Tables | undefined {
  const { definee, inBody, isInBlock, group } = reader.place;
  const { receiverNode: on } = call;
  if (isOnSelf(call)) {
    if (group) return call.name === 'include' ? { paths: [EXAMPLE], isStatic: false } : undefined;
    const isTopLevel = definee.paths[0] === TOP_LEVEL && !isInBlock && call.name === 'include';
    return inBody || isTopLevel ? definee : undefined;
  }
  if (isConstant(on)) return { paths: pathsOf(reader, on.text), isStatic: false };
  if (on?.text === 'singleton_class' && inBody) return { ...definee, isStatic: true };
  if (on?.text === 'config' && call.name === 'include') return { paths: [EXAMPLE], isStatic: false };
  return isIncluder(reader, on) ? { ...definee, isStatic: false } : undefined;
}

function readModule(reader: Reader, node: SyntaxNode): Draft {
  const { part } = reader.place.definee;
  if (isConstant(node)) return readConstant(reader, node);
  if (node.type === 'self' && part)
    return { op: 'member', of: { op: 'declared', at: part.index }, name: WHOLE_TYPE };
  reader.read(node);
  return UNKNOWN;
}

const readMixins: Special = (reader, call) => {
  const { name, args, receiverNode } = call;
  const tables = tablesOf(reader, call);
  const modules = args.filter(({ type }) => type !== 'pair');
  // `prepend` is also a method of lists and strings, and `include` a matcher.
  if (
    !tables ||
    (!reader.place.inBody && !modules.every(isConstant)) ||
    (name === 'extend' && tables.isStatic)
  ) {
    if (name === 'extend' && receiverNode?.type === 'identifier')
      reader.local(receiverNode.text)?.values?.push(UNKNOWN);
    return undefined;
  }
  const isPassedOn =
    name === 'extend' && (isIncluder(reader, receiverNode) || (isOnSelf(call) && reader.place.isForIncluder));
  const entry = isPassedOn ? Entry.PassedOn : name === 'prepend' ? Entry.Before : Entry.After;
  const isStatic = tables.isStatic || (name === 'extend' && !isPassedOn);
  // Of several, the first is searched first, as if it were added last.
  for (const node of modules.toReversed()) {
    reader.share({ ...tables, isStatic }, entry, readModule(reader, node));
    if (name === 'extend' && CONCERN.test(node.text)) passOnClassMethods(reader);
  }
  if (tables.part) reader.shareDeclaration(substanceKey(tables.part.signature ?? ''), tables.part);
  return UNKNOWN;
};

function passOnClassMethods(reader: Reader): void {
  const { part, definee } = reader.place;
  reader.defer(() => {
    if (reader.parts.has(`${part?.signature ?? ''}::${CLASS_METHODS}`))
      reader.share(definee, Entry.PassedOn, constantIn(part, CLASS_METHODS));
  });
}

/** The block runs as the body of each class that takes the module, so what it declares is the module's to give. */
function invokeForIncluder(reader: Reader, call: Call): Draft {
  const definee = { ...reader.place.definee, isStatic: false, mode: undefined };
  const self = perhaps(definee.staticSelf);
  return invoke(reader, call, {
    self,
    definee,
    inBody: true,
    isInBlock: false,
    isForIncluder: true,
    method: undefined,
  });
}

const readClassEval: Special = (reader, call) => {
  const { receiverNode, receiver, block } = call;
  if (!block) return undefined;
  if (isIncluder(reader, receiverNode)) return invokeForIncluder(reader, call);
  if (isOnSelf(call) && reader.place.inBody) return invoke(reader, call, {});
  const definee = isConstant(receiverNode)
    ? defineeNamed(reader, receiverNode, receiver, false)
    : looseDefinee();
  return invoke(reader, call, {
    self: perhaps(receiver),
    definee,
    inBody: true,
    isInBlock: false,
    method: undefined,
  });
};

export const mixins: Specials = {
  'include extend prepend': readMixins,
  'class_eval class_exec module_eval module_exec': readClassEval,
  'included prepended': inBody((reader, call) => call.block && invokeForIncluder(reader, call)),
  with_options: inBody((reader, call) => invoke(reader, call, { self: perhaps(reader.place.self) })),
  class_methods: inBody((reader, { at, node, block }) => {
    if (!block) return undefined;
    const part = openPart(reader, renamed(at, CLASS_METHODS), 'namespace', node);
    readBody(reader, part, block.child('body'), new Scope('block', reader.facts.scope));
    return UNKNOWN;
  }),
  // A class or a module without a name.
  'new define refine'(reader, call) {
    if (!call.block || !(makerOf(call.node) ?? (call.name === 'refine' && reader.place.inBody)))
      return undefined;
    return invoke(reader, call, {
      self: UNKNOWN,
      definee: looseDefinee(),
      inBody: true,
      isInBlock: false,
      method: undefined,
    });
  },
};
