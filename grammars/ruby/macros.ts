/** Calls in the body of a class that define its methods, or change who may call them. */
import {
  member,
  perhaps,
  resultOf,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import { ANY_COUNT, Trait, UseKind } from '../../server/src/model/facts';
import { constantKey, pathBelow } from '../../server/src/model/open-types';
import { invoke } from './calls';
import { constantAt } from './constants';
import {
  addToTable,
  declareMethod,
  defineAttribute,
  generateMethod,
  methodsNamed,
  renamed,
} from './definitions';
import { defineAlias, readMethodCode, selfIn } from './methods';
import { isConstant, literalOf, literalsIn, optionOf, pairsIn, type Literal } from './nodes';
import { isOnSelf, type Call, type Definee, type Reader, type Special, type Specials } from './reader';

/** Makes a reader of calls that count only in the body of a class or module. */
export const inBody =
  (special: Special): Special =>
  (reader, call) =>
    reader.place.inBody && isOnSelf(call) ? special(reader, call) : undefined;

/** The names among the call's arguments, which then count as no mention of a method. */
export function takeNames(reader: Reader, nodes: Parameters<typeof literalsIn>[0]): Literal[] {
  const names = literalsIn(nodes);
  for (const { start } of names) reader.understood.add(start);
  return names;
}

/** The methods that a call such as `private` is about: those that it names, and those that its arguments define. */
function methodsGivenTo(reader: Reader, { args }: Call, definee: Definee): DraftDeclaration[] {
  const named = takeNames(reader, args).flatMap(({ text }) => methodsNamed(reader, definee, text));
  const { declarations } = reader.facts;
  const before = declarations.length;
  reader.readAll(args);
  return [...named, ...declarations.slice(before).filter((it) => it.parameters)];
}

const readVisibility: Special = (reader, call) => {
  const { definee } = reader.place;
  const mode = call.name.startsWith('public')
    ? undefined
    : call.name === 'module_function'
      ? call.name
      : 'private';
  const isStatic = definee.isStatic || call.name.endsWith('_class_method');
  if (call.args.length === 0 && isStatic === definee.isStatic) definee.mode = mode;
  for (const method of methodsGivenTo(reader, call, { ...definee, isStatic })) {
    method.traits = mode === 'private' ? method.traits | Trait.Private : method.traits & ~Trait.Private;
    if (mode === 'module_function') addToTable(reader, { ...definee, isStatic: true }, method);
  }
  return UNKNOWN;
};

const readAttributes: Special = (reader, { name, args }) => {
  const has = { reads: !name.endsWith('_writer'), writes: /_(?:writer|accessor)$|_attribute$/.test(name) };
  const { definee } = reader.place;
  for (const attribute of takeNames(reader, args)) {
    if (name.startsWith('attr')) defineAttribute(reader, attribute, has);
    else
      reader.at({ definee: { ...definee, isStatic: true } }, () => defineAttribute(reader, attribute, has));
  }
  reader.readAll(args);
  return UNKNOWN;
};

const readDefinition: Special = (reader, call) => {
  const { place } = reader;
  const isStatic = call.name === 'define_singleton_method';
  const definee = isStatic ? { ...place.definee, isStatic } : place.definee;
  const isOwn = isOnSelf(call) && place.inBody;
  const [name] = isOwn ? takeNames(reader, call.args.slice(0, 1)) : [];
  const code = call.block ?? (call.args[1]?.type === 'lambda' ? call.args[1] : undefined);
  if (name && code) {
    readMethodCode(reader, declareMethod(reader, name, call.node, definee), code, definee);
    return UNKNOWN;
  }
  if (name) generateMethod(reader, name, undefined, definee);
  // In a singleton method, as in the body, `self` is the class that gets the method.
  const isClass = isOnSelf(call) && (place.inBody || place.method?.isStatic);
  const self = isClass
    ? perhaps(isStatic ? definee.staticSelf : isOwn ? selfIn(definee) : definee.instanceSelf)
    : UNKNOWN;
  return invoke(reader, call, { self, inBody: false, isInBlock: true, method: undefined });
};

/** Declares `name` as a method that calls `method` on what `target` names: a method, a variable or a constant. */
function forward(reader: Reader, name: Literal, target: Literal, method: Literal): void {
  const { facts, place } = reader;
  const { text } = target;
  const forwarder = generateMethod(reader, name);
  facts.within(forwarder, undefined, () => {
    let object: Draft;
    if (text.startsWith('@'))
      object = { op: 'declared', at: reader.variable(text, place.definee.isStatic).index };
    else if (/^(?:::)?[A-Z][\w:]*$/.test(text))
      object = facts.use(UseKind.Mention, constantAt(reader, text), target, text);
    else if (/^(?:self\.)?class$/.test(text)) object = place.definee.staticSelf;
    else
      object = text
        .split('.')
        .reduce(
          (on, step) => resultOf(facts.use(UseKind.Call, member(on, step), target, step, 0), 0),
          selfIn(place.definee),
        );
    facts.use(UseKind.Call, member(perhaps(object), method.text), method, method.text, ANY_COUNT);
  });
}

function targetOf(reader: Reader, node: Call['block']): Literal | undefined {
  return isConstant(node) ? node : takeNames(reader, [node])[0];
}

const readDelegate: Special = (reader, { args }) => {
  const target = targetOf(reader, optionOf(args, 'to'));
  if (!target) return undefined;
  const written = optionOf(args, 'prefix');
  const prefix = written?.type === 'true' ? target.text : literalOf(written)?.text;
  for (const method of takeNames(reader, args))
    forward(reader, prefix ? renamed(method, `${prefix}_${method.text}`) : method, target, method);
  return undefined;
};

/** `def_delegators`, and `delegate [:a, :b] => :target`, of Forwardable. */
const readForwarding: Special = (reader, { name, args }) => {
  const pair = name === 'delegate' && !optionOf(args, 'to') ? pairsIn(args)[0] : undefined;
  if (name === 'delegate' && !pair) return undefined;
  const target = targetOf(reader, pair ? pair.child('value') : args[0]);
  if (!target) return undefined;
  const methods = takeNames(reader, pair ? [pair.first] : args.slice(1));
  const [method, alias = method] = methods;
  if (!name.endsWith('delegator')) for (const it of methods) forward(reader, it, target, it);
  else if (method && alias) forward(reader, alias, target, method);
  return undefined;
};

export const macros: Specials = {
  'private protected public module_function private_class_method public_class_method': inBody(readVisibility),
  [`attr attr_reader attr_writer attr_accessor cattr_reader cattr_writer cattr_accessor mattr_reader mattr_writer
    mattr_accessor class_attribute`]: inBody(readAttributes),
  'define_method define_singleton_method': readDefinition,
  delegate: inBody(readDelegate),
  'delegate def_delegator def_delegators def_instance_delegator def_instance_delegators':
    inBody(readForwarding),
  alias_method: inBody((reader, { args }) => {
    const [name, old] = args.map(literalOf);
    if (!name || !old) return undefined;
    defineAlias(reader, name, old);
    return UNKNOWN;
  }),
  private_constant: inBody((reader, { args }) => {
    const { facts, place } = reader;
    for (const { text } of takeNames(reader, args)) {
      const key = constantKey(pathBelow(place.part?.signature ?? '', text));
      const constant = facts.declarationOf(facts.module.members?.get(key));
      if (constant) constant.traits |= Trait.Private;
    }
    return UNKNOWN;
  }),
  // Sinatra's, whose block adds to the application.
  helpers: (reader, call) =>
    call.block && !call.receiverNode ? invoke(reader, call, { inBody: false }) : undefined,
};
