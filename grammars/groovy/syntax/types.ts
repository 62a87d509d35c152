import type { SyntaxNode } from '../../../server/src/extract/syntax';
import type { Child, Cursor } from './cursor';

const PRIMITIVE = /^(?:void|boolean|byte|short|char|int|long|float|double)$/;

export function parseTypeArguments(cursor: Cursor): Child {
  const { start } = cursor;
  if (!cursor.takes('<')) return undefined;
  const args = cursor.list('>', () => {
    const at = cursor.start;
    if (!cursor.takes('?')) return parseType(cursor);
    return cursor.node('wildcard', at, [
      cursor.takes('extends') || cursor.takes('super') ? parseType(cursor) : undefined,
    ]);
  });
  return cursor.node('type_arguments', start, args);
}

/** Without array brackets. */
export function parseClassType(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  if (PRIMITIVE.test(cursor.peek().text)) return cursor.leaf('integral_type');
  const steps = [cursor.name('type_identifier')];
  while (cursor.is('.') && cursor.peek(1).kind === 'name' && cursor.takes('.'))
    steps.push(cursor.name('type_identifier'));
  const named = cursor.node('scoped_type_identifier', start, steps);
  const args = cursor.goesOn ? cursor.attempt(() => parseTypeArguments(cursor)) : undefined;
  return args ? cursor.node('generic_type', start, [named, args]) : named;
}

export function parseDimensions(cursor: Cursor): Child {
  const { start } = cursor;
  while (cursor.goesOn && cursor.is('[') && cursor.is(']', 1)) cursor.at += 2;
  return cursor.start > start ? cursor.as('dimensions', cursor.node('dimensions', start)) : undefined;
}

export function parseType(cursor: Cursor): SyntaxNode {
  const element = parseClassType(cursor);
  const dimensions = parseDimensions(cursor);
  return dimensions
    ? cursor.node('array_type', element.start, [cursor.as('element', element), dimensions])
    : element;
}

/** As Groovy tells `Shape s` from the call `draw s`. */
export const looksLikeType = ({ type, text }: SyntaxNode): boolean =>
  type !== 'scoped_type_identifier' || /(?:^|\.)[_$]*\p{Lu}[^.]*$/u.test(text);

export function parseTypeParameters(cursor: Cursor): Child {
  const { start } = cursor;
  if (!cursor.takes('<')) return undefined;
  const parameters = cursor.list('>', () => {
    const name = cursor.name('type_identifier');
    const bounds: SyntaxNode[] = [];
    while (cursor.takes('extends') || cursor.takes('&')) bounds.push(parseType(cursor));
    return cursor.node('type_parameter', name.start, [name, cursor.node('type_bound', name.end, bounds)]);
  });
  return cursor.as('type_parameters', cursor.node('type_parameters', start, parameters));
}

/** The types after a keyword such as `implements`, as a node of the given type. */
export function parseTypesAfter(cursor: Cursor, keyword: string, type: string): Child {
  const { start } = cursor;
  if (!cursor.takes(keyword)) return undefined;
  const types = [parseType(cursor)];
  while (cursor.takes(',')) types.push(parseType(cursor));
  return cursor.as(type, cursor.node(type, start, types));
}
