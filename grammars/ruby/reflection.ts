/** Methods and constants that are named by symbols and strings, and methods as values. */
import { instance, member, perhaps, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { typeKey, UseKind } from '../../server/src/model/facts';
import { Entry, TOP_LEVEL } from '../../server/src/model/open-types';
import { doubtedSelf } from './blocks';
import { invoke } from './calls';
import { constantAt, pathsOf } from './constants';
import { takeNames } from './macros';
import { fixedEnds, isConstant, literalOf, setOf } from './nodes';
import { isOnSelf, type Call, type Reader, type Special, type Specials } from './reader';
import { mentionWords } from './words';

const SENDERS = setOf('send public_send __send__ try try!');
const METHOD_NAME = /^(?:[\p{L}_][\p{L}\p{N}_]*[?!=]?|[^\w\s]{1,3})$/u;
/** A shorter fixed part fits too many names to tell anything. */
const TELLING = /\w{2}|=$/;

/** `x.send(:name, …)` as `x.name(…)`. */
export function sentCall(reader: Reader, call: Call): Call | undefined {
  const [first, ...args] = SENDERS.has(call.name) ? call.args : [];
  const name = literalOf(first);
  if (!name || !METHOD_NAME.test(name.text)) return undefined;
  // Sockets and queues send strings too.
  const isDoubtful = call.name === 'send' && first?.type === 'string' && call.receiverNode !== undefined;
  const receiver = isDoubtful ? perhaps(call.receiver) : call.receiver;
  reader.understood.add(name.start);
  return { ...call, name: name.text, at: name, receiver, args };
}

/** Records a name that is put together, by its fixed start or end. False when it has neither. */
function useFixedPart(reader: Reader, on: Draft | undefined, node: SyntaxNode): boolean {
  const { facts } = reader;
  const ends = fixedEnds((node.type === 'identifier' && reader.locals.expressionOf(node.text)) || node);
  const [prefix = '', suffix = ''] = [
    /\w*$/.exec(ends.prefix)?.[0],
    /^[\w?!=]*$/.exec(ends.suffix.replace(/^.*::/, ''))?.[0],
  ];
  const anywhere: Draft = { op: 'global', name: '' };
  if (prefix && (on ?? prefix.length > suffix.length)) facts.useComputed(on ?? anywhere, prefix, node);
  else if (TELLING.test(suffix)) facts.useComputed(anywhere, `*${suffix}`, node);
  else return false;
  return true;
}

const readComputedCall: Special = (reader, { receiver, args: [name] }) => {
  if (name && name.type !== 'block_argument' && !useFixedPart(reader, receiver, name))
    reader.facts.useComputed(receiver, '', name);
  return undefined;
};

const readMethodObject: Special = (reader, call) => {
  const [name] = call.args.length === 1 ? takeNames(reader, call.args) : [];
  const on = call.name.endsWith('instance_method') ? instance(call.receiver) : call.receiver;
  if (!name) return call.args.length === 1 ? readComputedCall(reader, { ...call, receiver: on }) : undefined;
  return reader.facts.use(UseKind.Read, member(on, name.text), name, name.text);
};

/** Says something of the type that is the call's receiver. */
function markType(reader: Reader, call: Call, entry: string): undefined {
  const { receiverNode: on } = call;
  const isOwn = isOnSelf(call) || on?.text === 'self.class';
  const paths = isConstant(on) ? pathsOf(reader, on.text) : isOwn ? reader.place.definee.paths : [];
  reader.share({ paths: paths.filter((it) => it !== TOP_LEVEL), isStatic: false }, entry, UNKNOWN);
}

const readConstantLookup: Special = (reader, call) => {
  const { facts } = reader;
  const written = call.name === 'const_get' ? call.args[0] : call.receiverNode;
  const name = literalOf(written);
  if (!written) return undefined;
  if (name && call.name === 'const_get' && /^\w+$/.test(name.text) && isConstant(call.receiverNode)) {
    // It may also be found at the top level, as any string that spells it says.
    reader.read(written);
    return facts.use(UseKind.Read, member(call.receiver, typeKey(name.text)), name, name.text);
  }
  if (name || useFixedPart(reader, undefined, written)) return undefined;
  if (call.name === 'const_get') markType(reader, call, Entry.Searched);
  facts.reflections.push({ among: 'modules', prefix: '', line: facts.lines.lineAt(written.start) });
  return undefined;
};

const readEval: Special = (reader, call) => {
  const [code] = call.args;
  if (code?.type === 'string') mentionWords(reader, code);
  reader.expectsCode ||= code?.text.startsWith('<<') ?? false;
  if (!call.name.startsWith('instance_') || !call.block) return undefined;
  return invoke(reader, call, { self: perhaps(call.receiver), inBody: false, isInBlock: true });
};

/** A proc or a method object runs whatever it was made of. Any other object has a method called `call`. */
const readInvocation: Special = (reader, { receiver, receiverNode, at }) => {
  const isHeld = receiver.op === 'declared' || receiver.op === 'index' || receiver.op === 'call';
  if (isHeld && receiverNode?.child('method')?.text !== 'new' && !isConstant(receiverNode))
    reader.facts.use(UseKind.Call, { op: 'guarded', of: receiver, args: [] }, at, 'call');
  return undefined;
};

export const reflection: Specials = {
  'send public_send __send__ try try!': readComputedCall,
  'method public_method singleton_method instance_method public_instance_method': readMethodObject,
  'const_get constantize safe_constantize': readConstantLookup,
  'eval instance_eval instance_exec class_eval module_eval': readEval,
  'descendants subclasses': (reader, call) => markType(reader, call, Entry.Tracked),
  constants: (reader, call) => markType(reader, call, Entry.Searched),
  call: readInvocation,
  'lambda proc': (reader, call) =>
    call.receiverNode ? undefined : invoke(reader, call, { self: doubtedSelf(reader), inBody: false }),
  class({ place }, { receiver, receiverNode }) {
    // In a module, it is whichever class takes the module.
    if (receiverNode?.type === 'self' && place.definee.part?.kind === 'namespace') return UNKNOWN;
    return receiverNode ? { op: 'classOf', of: receiver } : undefined;
  },
  // These give their receiver, or one like it.
  'dup clone freeze tap itself presence'(reader, call) {
    invoke(reader, call);
    return call.receiverNode ? (call.name === 'presence' ? perhaps(call.receiver) : call.receiver) : UNKNOWN;
  },
  'raise fail'(reader, call) {
    const [error] = call.args;
    if (call.receiverNode) return undefined;
    invoke(reader, call);
    if (isConstant(error))
      reader.facts.use(
        UseKind.Implicit,
        member(instance(constantAt(reader, error.text)), 'initialize'),
        error,
        '',
      );
    return { op: 'nothing' };
  },
};
