/** Methods, local functions, auxiliary constructors and extension methods. */
import { builtin, declared, NOTHING, UNKNOWN, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { setterKey, Trait } from '../../server/src/model/facts';
import { wrapperKey } from '../../server/src/model/implicit';
import { OVERRIDE } from '../../server/src/model/nominal';
import { nameOf } from '../common/sought/reader';
import { noteMethod } from '../jvm/framework-declarations';
import { CONSTRUCTOR } from '../jvm/packages';
import { isTestAnnotation } from '../jvm/tests';
import { readExpression } from './lambdas';
import { readAnnotations, says, traitsOf } from './modifiers';
import { curried, isContextual, readParameterLists, signatureOf } from './parameters';
import type { Handlers, Reader } from './reader';
import { readTypeParameters } from './types';

/** Syntax calls these on values whose types are often not written. */
const UNNAMED =
  /^(?:apply|update|unapply(?:Seq)?|unary_.|(?:apply|select|update)Dynamic(?:Named)?|map|flatMap|withFilter|foreach|derived|_\d+|readResolve|writeReplace|readObject|writeObject)$/;

const listsOf = (node: SyntaxNode | undefined, type: string): SyntaxNode[] =>
  node?.children.filter((it) => it.type === type) ?? [];

/** `extension` is the clause that gives it a receiver. */
export function declareFunction(
  reader: Reader,
  node: SyntaxNode,
  extension?: SyntaxNode,
): DraftDeclaration | undefined {
  const { facts, home } = reader;
  const at = node.child('name');
  if (!at) return undefined;
  const name = nameOf(at);
  const isMember = home.container !== undefined && home.container === home.type;
  const kind = name === 'this' ? 'constructor' : isMember ? 'method' : 'function';
  let traits = traitsOf(reader, node) | (node.child('body') ? 0 : Trait.Bodyless);
  if (listsOf(node, 'parameters').every(isContextual)) traits |= Trait.Getter;
  if (extension) traits |= Trait.TakesReceiver;
  if ((isMember || extension) && UNNAMED.test(name)) traits |= Trait.Implicit;
  // The compiler also finds one beside its receiver's type, without an import.
  if (extension && !isMember && facts.tree.text.includes('opaque type')) traits |= Trait.Implicit;
  const declaration = facts.publish(facts.declare(name, kind, traits), at, node);
  declaration.parameters = [];
  reader.define(kind === 'constructor' ? CONSTRUCTOR : name, declaration);
  if (name.endsWith('_=')) reader.define(setterKey(name.slice(0, -2)), declaration);
  const wrapper = isMember && !(traits & Trait.Private) ? reader.wrappers.get(home.type) : undefined;
  if (wrapper && home.type) facts.addAlternative(wrapper, wrapperKey(name), declared(home.type));
  return declaration;
}

/** Gives the receiver. The other lists of an extension are contextual. */
function readExtensionClause(
  reader: Reader,
  owner: DraftDeclaration,
  extension: SyntaxNode | undefined,
): DraftDeclaration[] {
  readTypeParameters(reader, owner, extension?.child('type_parameters'));
  const [receiver = []] = readParameterLists(reader, listsOf(extension, 'parameters'));
  // The methods of one clause call each other without naming it.
  const siblings =
    extension?.children.flatMap((it) => (it.type.startsWith('function_') && it.child('name')) || []) ?? [];
  if (receiver[0]) for (const it of siblings) reader.siblings.set(nameOf(it), declared(receiver[0]));
  return receiver;
}

function readFunction(reader: Reader, node: SyntaxNode, extension?: SyntaxNode): undefined {
  const { facts, home } = reader;
  const declaration = reader.declaredAhead.get(node.start) ?? declareFunction(reader, node, extension);
  if (!declaration) return;
  const { siblings } = reader;
  if (extension) reader.siblings = new Map();
  reader.inside(declaration, { returning: declaration }, () => {
    const annotations = readAnnotations(reader, node, declaration);
    if (annotations.some((it) => isTestAnnotation(it.name))) declaration.traits |= Trait.TestCase;
    const receiver = readExtensionClause(reader, declaration, extension);
    for (const list of listsOf(node, 'type_parameters')) readTypeParameters(reader, declaration, list);
    const written = listsOf(node, 'parameters');
    const [first = [], ...later] = readParameterLists(reader, written);
    declaration.parameters = [...receiver, ...first].map(({ index }) => index);
    declaration.signature =
      (says(node, 'override') ? OVERRIDE : '') +
      signatureOf([...listsOf(extension, 'parameters'), ...written]);
    const body = node.child('body');
    // Without `=`, it is a procedure.
    const returns =
      reader.optionalType(node.child('return_type')) ?? (node.has('=') ? undefined : builtin('void'));
    if (returns && body && !says(node, 'inline')) facts.hidden.push(body);
    const value = readExpression(reader, body, returns);
    const result = value === NOTHING ? UNKNOWN : value;
    if (returns ?? later.length > 0) declaration.returns = curried(returns ?? result, later);
    if (body && later.length === 0 && (!returns || (returns.op === 'builtin' && returns.name === '()')))
      declaration.results = [result];
    const around = reader.templates.at(-1);
    if (around && home.container === home.type)
      noteMethod(facts, { declaration, annotations, at: node.child('name') ?? node, whole: node }, around);
  });
  reader.siblings = siblings;
}

export const functionHandlers: Handlers = {
  function_definition: (reader, node) => readFunction(reader, node),
  function_declaration: (reader, node) => readFunction(reader, node),
  extension_definition(reader, node) {
    reader.holdImplicits.add(reader.home.container);
    for (const part of node.children.filter(({ field }) => field === 'body')) {
      if (part.type.startsWith('function_')) readFunction(reader, part, node);
      else reader.read(part);
    }
    return undefined;
  },
};
