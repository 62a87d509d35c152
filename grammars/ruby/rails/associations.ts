/** The macros of a model that define methods, and name other classes by convention. */
import { instance, perhaps, UNKNOWN, type Draft } from '../../../server/src/extract/draft';
import type { SyntaxNode } from '../../../server/src/extract/syntax';
import { Trait } from '../../../server/src/model/facts';
import { readBlock } from '../blocks';
import { invoke } from '../calls';
import { suggestConstant } from '../constants';
import { declareMethod, generateMethod } from '../definitions';
import { inBody, takeNames } from '../macros';
import { readMethodCode } from '../methods';
import { literalOf, optionOf, pairsIn, setOf, textOption } from '../nodes';
import type { Special, Specials } from '../reader';
import { camelCase, singularOf } from './inflections';
import { relationOf } from './records';

const OWN_VALIDATIONS = setOf(`
  presence absence length format inclusion exclusion numericality uniqueness acceptance confirmation comparison
  if unless on allow_nil allow_blank strict message
`);

const readAssociation: Special = (reader, call) => {
  const { args } = call;
  const [name] = takeNames(reader, args.slice(0, 1));
  if (!name) return undefined;
  const isMany = call.name.endsWith('_many');
  const source = textOption(args, 'source') ?? name.text;
  const className = textOption(args, 'class_name') ?? camelCase(isMany ? singularOf(source) : source);
  const model = optionOf(args, 'polymorphic') ? UNKNOWN : suggestConstant(reader, className, name);
  generateMethod(reader, name, isMany ? relationOf(model) : perhaps(instance(model)));
  // Its scope runs on a relation of the other model.
  const scope = args[1]?.type === 'lambda' ? args[1] : undefined;
  if (scope) readBlock(reader, scope, { self: perhaps(model), inBody: false });
  return invoke(reader, { ...call, args: args.filter((it) => it !== scope) });
};

function codeIn(node: SyntaxNode | undefined): SyntaxNode | undefined {
  if (node?.type === 'lambda') return node;
  return /^(?:lambda|proc)$/.test(node?.child('method')?.text ?? '') ? node?.child('block') : undefined;
}

/** A scope is a singleton method, whose code runs on a relation of its class. */
const readScope: Special = (reader, { args, node, block }): Draft | undefined => {
  const code = codeIn(args[1]);
  const [name] = code ? takeNames(reader, args.slice(0, 1)) : [];
  if (!name || !code) return undefined;
  const { definee, isForIncluder } = reader.place;
  const scoped = { ...definee, isStatic: true, mode: undefined, staticSelf: perhaps(definee.staticSelf) };
  const method = declareMethod(reader, name, node, scoped);
  readMethodCode(reader, method, code, scoped);
  method.traits |= Trait.Guard;
  method.results = isForIncluder ? undefined : [relationOf(definee.staticSelf)];
  if (block) readBlock(reader, block, { self: UNKNOWN, inBody: false, isInBlock: true });
  return UNKNOWN;
};

export const associations: Specials = {
  'belongs_to has_one has_many has_and_belongs_to_many': inBody(readAssociation),
  scope: inBody(readScope),
  // `email: true` is checked by an `EmailValidator`.
  'validates validates!': inBody((reader, { args }) => {
    for (const pair of pairsIn(args)) {
      const key = literalOf(pair.first);
      if (key && !OWN_VALIDATIONS.has(key.text))
        suggestConstant(reader, `${camelCase(key.text)}Validator`, key);
    }
    return undefined;
  }),
};
