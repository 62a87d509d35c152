/** Test and suite callbacks, which are symbols named by their titles. */
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import { readFunction } from './functions';
import { isFunction } from './nodes';
import type { Reader } from './reader';

const RUNNERS = /^(?:[xf]?(?:it|describe|test)|suite|context|specify)$/;
const MODIFIERS =
  /^(?:only|skip|todo|each|for|concurrent|sequential|serial|parallel|fails|failing|fixme|skipIf|runIf|if|describe|ignore)$/;

function isRunner(node: SyntaxNode | undefined): boolean {
  if (node?.type === 'call_expression') return isRunner(node.child('function'));
  if (node?.type !== 'member_expression') return node?.type === 'identifier' && RUNNERS.test(node.text);
  return MODIFIERS.test(node.child('property')?.text ?? '')
    ? isRunner(node.child('object'))
    : node.text === 'Deno.test';
}

/** The title's node, when `call` declares a test or a suite. */
export function testTitleOf({ facts }: Reader, call: SyntaxNode): SyntaxNode | undefined {
  const [title, callee] = [call.child('arguments')?.first, call.child('function')];
  if (!title || !callee || isFunction(title) || !isRunner(callee)) return undefined;
  const ownFunction = facts.declarationOf(facts.scope.lookUp(callee.text)?.[0]);
  return ownFunction?.kind === 'function' || ownFunction?.kind === 'parameter' ? undefined : title;
}

/** Returns false when `argument` is not the callback. */
export function readTestCallback(
  reader: Reader,
  argument: SyntaxNode,
  title: SyntaxNode,
  call: SyntaxNode,
): boolean {
  if (!isFunction(argument)) return false;
  const quoted = title.type === 'string' || title.type === 'template_string';
  const name = (quoted ? title.text.slice(1, -1) : title.text)
    .replaceAll(/\\(['"`])/g, '$1')
    .replaceAll(/\s+/g, ' ');
  const test = reader.facts.declare(name, 'test', Trait.Handed);
  reader.facts.publish(test, { start: title.start + (quoted ? 1 : 0), end: title.end }, call);
  readFunction(reader, argument, test);
  return true;
}
