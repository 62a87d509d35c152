import { declared, Scope, UNKNOWN, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import { OVERRIDE } from '../../server/src/model/nominal';
import { CONSTRUCTOR } from '../jvm/packages';
import { noteMethod } from '../jvm/framework-declarations';
import { annotationNames, readAnnotations } from './annotations';
import { hasModifier, traitsOf } from './modifiers';
import { parametersIn, readParameters, signatureOf } from './parameters';
import type { Reader } from './reader';
import { isTest, useFactories } from './tests';
import { readTypeParameters, withDimensions } from './types';

/** By name and parameters: what the runtime calls on any object, what serialization calls, and Lombok's `equals`. */
const CALLED_BY_RUNTIME = new Set([
  ...['toString()', 'hashCode()', 'equals(Object)', 'clone()', 'finalize()', 'canEqual(Object)'],
  ...['writeObject(ObjectOutputStream)', 'readObject(ObjectInputStream)', 'readObjectNoData()'],
  ...['writeReplace()', 'readResolve()'],
]);

export const isConstructor = ({ type }: SyntaxNode): boolean => type.endsWith('constructor_declaration');

/** Adds a method or a constructor to `container`. Its types and its body are read later. */
export function declareMethod(
  reader: Reader,
  node: SyntaxNode,
  container: DraftDeclaration,
): DraftDeclaration | undefined {
  const { facts } = reader;
  const name = node.child('name');
  if (!name) return undefined;
  const annotations = annotationNames(node);
  const signature = signatureOf(parametersIn(node.child('parameters')));
  let traits = traitsOf(reader, node);
  if (!node.child('body')) traits |= Trait.Bodyless;
  if (CALLED_BY_RUNTIME.has(`${name.text}(${signature})`)) traits |= Trait.Implicit;
  if (isTest(reader, node, name.text, annotations)) traits |= Trait.TestCase;
  // Whatever is given an unnamed class's object may call its overrides.
  const isUnnamed = container.kind === 'class' && !(container.traits & Trait.Symbol);
  if (isUnnamed && !(traits & Trait.Private)) traits |= Trait.Handed;
  const kind = isConstructor(node) ? 'constructor' : reader.ownClass ? 'method' : 'function';
  const method = facts.publish(facts.declare(name.text, kind, traits, container), name, node);
  method.signature = annotations.includes('Override') ? `${OVERRIDE} ${signature}` : signature;
  // A script's functions are its own.
  if (kind === 'function') facts.scope.bind(name.text, declared(method));
  else facts.addAlternative(container, kind === 'constructor' ? CONSTRUCTOR : name.text, declared(method));
  return method;
}

export function readMethod(reader: Reader, node: SyntaxNode, method: DraftDeclaration): void {
  const { facts, ownClass } = reader;
  facts.within(method, new Scope('function', facts.scope), () => {
    const annotations = readAnnotations(reader, node, method);
    readTypeParameters(reader, node, method);
    const returns = reader.optionalType(node.child('type'));
    method.returns = returns ? withDimensions(returns, node.child('dimensions')) : UNKNOWN;
    // A compact constructor has its record's components.
    const list = node.type === 'compact_constructor_declaration' ? ownClass?.node : node;
    readParameters(reader, method, parametersIn(list?.child('parameters')));
    reader.type(node.childOfType('throws'));
    reader.read(node.child('value'));
    if (ownClass) {
      useFactories(reader, ownClass, annotations, method.name);
      noteMethod(
        facts,
        { declaration: method, annotations, whole: node, at: node.child('name') ?? node },
        ownClass,
      );
      // Native code can call any method of its class by name.
      if (hasModifier(node, 'native')) facts.useComputed(ownClass.self, '', node);
    }
    const body = node.child('body');
    if (!body) return;
    reader.inFunction({ declaration: method, returns: method.returns }, () => reader.readAll(body.children));
    facts.hidden.push(body);
  });
}
