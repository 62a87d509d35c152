/** Conditions, matches, comprehensions and jumps. */
import { NOTHING, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import { lambda, lambdaParameter, oneOf, operate, type Passed } from '../common/sought/calls';
import { readCases, readExpression } from './lambdas';
import { readPattern } from './patterns';
import type { Handlers, Reader } from './reader';

function taking(reader: Reader, read: (item: Draft) => Draft): Passed {
  return {
    read: (expected) =>
      lambda(reader, (declaration) => {
        declaration.traits |= Trait.AnyArity;
        return read(lambdaParameter(expected, 0));
      }),
  };
}

/** As the compiler writes it: each generator calls `flatMap`, `map` or `foreach` with all that follows. */
function readEnumerators(reader: Reader, loop: SyntaxNode, [first, ...rest]: readonly SyntaxNode[]): Draft {
  if (!first) return readExpression(reader, loop.child('body'));
  const [pattern, written] = first.children;
  const value = written ? readExpression(reader, written) : reader.read(pattern);
  if (!first.has('<-') || !written) {
    if (written) readPattern(reader, pattern, value);
    return readEnumerators(reader, loop, rest);
  }
  if (first.childOfType('guard') ?? rest[0]?.childOfType('guard'))
    operate(reader, value, 'withFilter', written, [taking(reader, () => UNKNOWN)]);
  const name = !loop.has('yield') ? 'foreach' : rest.some((it) => it.has('<-')) ? 'flatMap' : 'map';
  const body = taking(reader, (item) => {
    readPattern(reader, pattern, item);
    reader.readAll(first.children.slice(2));
    return readEnumerators(reader, loop, rest);
  });
  return operate(reader, value, name, written, [body]);
}

function readCatch(reader: Reader, node: SyntaxNode): Draft {
  const cases = node.children.find(({ type }) => type === 'case_block' || type === 'indented_cases');
  if (cases ?? node.child('pattern')) return readCases(reader, cases?.children ?? [node], UNKNOWN);
  reader.readAll(node.children);
  return UNKNOWN;
}

export const controlHandlers: Handlers = {
  if_expression(reader, node, expected) {
    reader.readAll(node.children.filter(({ field }) => field === 'condition'));
    const [then, otherwise] = [node.child('consequence'), node.child('alternative')];
    const values = [then, otherwise].map((it) => readExpression(reader, it, expected));
    return otherwise ? oneOf(values) : UNKNOWN;
  },
  match_expression(reader, node, expected) {
    const value = reader.read(node.child('value'));
    return readCases(reader, node.child('body')?.children ?? [], value, expected);
  },
  for_expression(reader, node) {
    const enumerators = node.children.flatMap((it) => (it.type === 'enumerators' ? it.children : []));
    return reader.inScope(() => readEnumerators(reader, node, enumerators));
  },
  try_expression(reader, node, expected) {
    const [value, handler] = [reader.read(node.child('body'), expected), node.childOfType('catch_clause')];
    const handled = handler ? readCatch(reader, handler) : NOTHING;
    reader.read(node.childOfType('finally_clause'));
    return oneOf([value, handled]);
  },
  return_expression: (reader, node) => (
    readExpression(reader, node.first, reader.home.returning?.returns),
    NOTHING
  ),
  throw_expression: (reader, node) => (reader.read(node.first), NOTHING),
  ascription_expression(reader, { children: [inner, written] }) {
    const type = written?.type === 'annotation' ? undefined : reader.optionalType(written);
    const value = reader.read(inner, type);
    return type ? { op: 'cast', of: value, args: [type] } : value;
  },
};
