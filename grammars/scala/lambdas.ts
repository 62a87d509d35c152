/** Functions that are written in place: with an arrow, with underscores, or as cases. And blocks, which may be one. */
import { UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import { lambda, lambdaParameter, oneOf } from '../common/sought/calls';
import { nameOf } from '../common/sought/reader';
import { readPattern } from './patterns';
import type { Handlers, Reader } from './reader';

/** An underscore among their parts belongs to the whole expression around them. */
const TRANSPARENT = /^(?:(?:field|call|infix|prefix|postfix|match|ascription)_expression|generic_function)$/;

/** What a block can name before it is defined. */
const AHEAD = /^(?:function|class|object|trait|enum)_definition$/;

function isPlaceholder({ type, first }: SyntaxNode): boolean {
  if (type === 'parenthesized_expression' || type === 'ascription_expression')
    return !!first && isPlaceholder(first);
  return type === 'wildcard';
}

function placeholdersIn(node: SyntaxNode): number {
  let count = 0;
  const pending = [node];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (isPlaceholder(next)) count++;
    else if (TRANSPARENT.test(next.type))
      pending.push(...next.children.filter(({ type }) => !type.endsWith('type')));
    else if (next.type === 'arguments' || next.type === 'tuple_expression')
      count += next.children.filter(isPlaceholder).length;
  }
  return count;
}

/** Reads a whole expression, which is a function if it has underscores of its own. */
export function readExpression(reader: Reader, node: SyntaxNode | undefined, expected?: Draft): Draft {
  const count = node && !isPlaceholder(node) ? placeholdersIn(node) : 0;
  if (count === 0) return reader.read(node, expected);
  return lambda(reader, (declaration) => {
    const parameters = Array.from({ length: count }, (_, position) => {
      const parameter = reader.declareLocal('', 'parameter');
      parameter.values = [lambdaParameter(expected, position)];
      return parameter;
    });
    const { placeholders } = reader;
    declaration.parameters = parameters.map(({ index }) => index);
    reader.placeholders = parameters.map(({ index }) => ({ op: 'declared', at: index }));
    const value = reader.read(node);
    reader.placeholders = placeholders;
    return value;
  });
}

/** Reads them in a scope of their own, and gives the value of the last. */
function readStatements(reader: Reader, statements: readonly SyntaxNode[], expected?: Draft): Draft {
  const [first] = statements;
  // The body of `{ x => a; b }` runs to the end of the block.
  if (first?.type === 'lambda_expression' && statements.length > 1)
    return readLambda(reader, first, expected, statements.slice(1));
  return reader.inside(reader.facts.owner, {}, () => {
    for (const it of statements) if (AHEAD.test(it.type)) reader.ahead(it);
    let value = UNKNOWN;
    for (const it of statements)
      value = readExpression(reader, it, it === statements.at(-1) ? expected : undefined);
    return value;
  });
}

function readLambda(
  reader: Reader,
  node: SyntaxNode,
  expected?: Draft,
  rest: readonly SyntaxNode[] = [],
): Draft {
  const isHead = ({ field }: SyntaxNode): boolean => field === 'parameters' || field === 'lambda_start';
  const head = node.children.find(isHead);
  const body = node.children.filter((it) => !isHead(it) && it.type !== 'type_parameters');
  if (!head) return readStatements(reader, body, expected);
  return lambda(reader, (declaration) => {
    const written = head.type === 'bindings' ? head.children : [head];
    // Several parameters may also take one tuple apart.
    if (written.length > 1 || node.has('?=>')) declaration.traits |= Trait.AnyArity;
    declaration.parameters = written.map((it, position) => {
      const parameter = reader.declareLocal(nameOf(it.child('name') ?? it), 'parameter');
      parameter.type = reader.optionalType(it.child('type'));
      parameter.values = [lambdaParameter(expected, position)];
      return parameter.index;
    });
    return readStatements(reader, [...body, ...rest]);
  });
}

/** Gives the value of whichever case matches. */
export function readCases(
  reader: Reader,
  cases: readonly SyntaxNode[],
  value: Draft,
  expected?: Draft,
): Draft {
  const results = cases.map((clause) =>
    reader.inScope(() => {
      readPattern(reader, clause.child('pattern'), value);
      reader.read(clause.childOfType('guard'));
      return readStatements(
        reader,
        clause.children.filter((it) => it.field !== 'pattern' && it.type !== 'guard'),
        expected,
      );
    }),
  );
  return oneOf(results);
}

function readPartialFunction(reader: Reader, node: SyntaxNode, expected?: Draft): Draft {
  return lambda(reader, (declaration) => {
    declaration.traits |= Trait.AnyArity;
    return readCases(reader, node.children, lambdaParameter(expected, 0));
  });
}

const readBlock = (reader: Reader, node: SyntaxNode, expected?: Draft): Draft =>
  readStatements(reader, node.children, expected);

export const lambdaHandlers: Handlers = {
  lambda_expression: (reader, node, expected) => readLambda(reader, node, expected),
  colon_argument: (reader, node, expected) => readLambda(reader, node, expected),
  case_block: readPartialFunction,
  indented_cases: readPartialFunction,
  block: readBlock,
  indented_block: readBlock,
  wildcard: (reader) => reader.placeholders.shift(),
  parenthesized_expression: (reader, node, expected) => readExpression(reader, node.first, expected),
};
