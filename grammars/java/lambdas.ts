/** Functions as values: lambdas and method references. */
import { declared, member, resultOf, Scope, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { ANY_COUNT, Trait, UseKind } from '../../server/src/model/facts';
import { Label } from '../../server/src/model/nominal';
import { readOwner } from './names';
import { parametersIn, readParameters } from './parameters';
import type { Handlers, Reader } from './reader';

/** Reads a lambda, whose parameters take their types from the interface that it stands for. */
export function readLambda(reader: Reader, node: SyntaxNode, expected?: Draft): Draft {
  const { facts } = reader;
  const lambda = facts.declare('', 'function');
  facts.within(lambda, new Scope('function', facts.scope), () => {
    const typeAt = (at: number): Draft | undefined => expected && { op: 'parameter', of: expected, at };
    readParameters(reader, lambda, parametersIn(node.child('parameters')), typeAt);
    const body = node.child('body');
    const result = reader.inFunction({ declaration: lambda, returns: typeAt(-1) }, () =>
      reader.read(body, typeAt(-1)),
    );
    if (body?.type !== 'block') lambda.results = [result];
  });
  return declared(lambda);
}

/** It counts as a call. As an argument, it is a function of its own, so that the two calls choose their overloads apart. */
function readMethodReference(reader: Reader, node: SyntaxNode, expected = UNKNOWN): Draft {
  const { facts } = reader;
  const [source] = node.children;
  const isType = source !== undefined && source.type.endsWith('_type');
  const written = isType ? reader.type(source) : readOwner(reader, source);
  const owner = isType && written.op === 'instance' ? written.of : written;
  const name = node.has('new') ? undefined : node.children.at(-1);
  const target: Draft = {
    op: 'chosen',
    of: name ? member(owner, name.text) : { op: 'classOf', of: owner },
    args: [expected],
    name: Label.Reference,
  };
  if (name) facts.use(UseKind.Call, target, name, name.text);
  else if (owner.op !== 'builtin')
    facts.use(UseKind.New, target, { start: node.end - 3, end: node.end }, 'new');
  const wrapper = facts.declare('', 'function', Trait.AnyArity);
  wrapper.parameters = [];
  wrapper.results = [name ? resultOf(target) : { op: 'new', of: target, at: ANY_COUNT }];
  const value = declared(wrapper);
  reader.referenced.set(value, target);
  return value;
}

export const lambdaHandlers: Handlers = {
  lambda_expression: readLambda,
  method_reference: readMethodReference,
};
