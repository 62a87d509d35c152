/** The members that the compiler writes for records and enumerations. They are no symbols, as they have no code. */
import { declared, instance, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import type { FactsBuilder } from '../../server/src/extract/builder';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import { CONSTRUCTOR } from '../jvm/packages';
import { readAnnotations } from './annotations';
import { addField } from './fields';
import { parametersIn, signatureOf, typeOfParameter } from './parameters';
import type { Reader } from './reader';
import { arrayOf } from './types';

interface Signature {
  name: string;
  parameters?: readonly (Draft | undefined)[];
  returns?: Draft;
  traits?: number;
}

export function generate(
  facts: FactsBuilder,
  owner: DraftDeclaration,
  signature: Signature,
): DraftDeclaration {
  const { name, parameters = [], returns, traits = 0 } = signature;
  const method = facts.declare(name, name === CONSTRUCTOR ? 'constructor' : 'method', traits, owner);
  method.returns = returns;
  method.signature = '';
  method.parameters = parameters.map(
    (type) => Object.assign(facts.declare('', 'parameter', 0, method), { type }).index,
  );
  facts.addAlternative(owner, name, declared(method));
  return method;
}

/** The methods that the class's own text declares under the key. */
function writtenMethods(facts: FactsBuilder, owner: DraftDeclaration, key: string): DraftDeclaration[] {
  const known = owner.members?.get(key);
  const all = (known?.op === 'either' ? known.args : [known]).flatMap((it) => facts.declarationOf(it) ?? []);
  return all.filter(({ traits }) => traits & Trait.Symbol);
}

export function generateUnlessWritten(
  { facts }: Reader,
  owner: DraftDeclaration,
  signature: Signature,
): void {
  if (writtenMethods(facts, owner, signature.name).length === 0) generate(facts, owner, signature);
}

/** Without the mark of an override. */
const parametersText = ({ signature = '' }: DraftDeclaration): string => signature.replace(/^\w+ /, '');

export function generateForEnum(reader: Reader, owner: DraftDeclaration): void {
  const [own, traits] = [instance(declared(owner)), Trait.Static];
  generate(reader.facts, owner, { name: 'values', returns: arrayOf(own), traits });
  generate(reader.facts, owner, {
    name: 'valueOf',
    parameters: [reader.builtin('String')],
    returns: own,
    traits,
  });
}

/** A component is the symbol of its accessor, unless that is written out. */
export function generateForRecord(reader: Reader, node: SyntaxNode, owner: DraftDeclaration): void {
  const { facts } = reader;
  const components = parametersIn(node.child('parameters'));
  const types = components.map((component) => {
    const { name } = component;
    readAnnotations(reader, component.node, undefined);
    const type = typeOfParameter(reader, component);
    if (!name) return type;
    addField(reader, Object.assign(facts.declare(name.text, 'property', Trait.Private), { type }));
    const written = writtenMethods(facts, owner, name.text).find((it) => parametersText(it) === '');
    // Patterns and serialization call it.
    if (written) written.traits |= Trait.Implicit;
    else
      facts.publish(
        generate(facts, owner, { name: name.text, returns: type, traits: Trait.Bodyless | Trait.Exported }),
        name,
        component.node,
      );
    return type;
  });
  const hasCanonical =
    node.child('body')?.childOfType('compact_constructor_declaration') ??
    writtenMethods(facts, owner, CONSTRUCTOR).find((it) => it.signature === signatureOf(components));
  if (hasCanonical) return;
  const { parameters = [] } = generate(facts, owner, { name: CONSTRUCTOR, parameters: types });
  const last = facts.declarations[parameters.at(-1) ?? -1];
  if (last && components.at(-1)?.isRest) last.traits |= Trait.Rest;
}
