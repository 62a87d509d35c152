import type { BodySyntax } from '../../server/src/extract/bodies/syntax';
import { enumsOf, failingUnwritten, usualRolesAnd } from '../common/bodies';

export const kotlinBodies = (): BodySyntax => ({
  roles: usualRolesAnd({
    functions: 'lambda_literal anonymous_function secondary_constructor',
    wrappers: 'function_body value_argument annotated_lambda when_subject',
    ignored: 'user_type nullable_type function_type modifiers',
    names: 'this_expression',
    constants: 'multiline_string_literal',
    loops: 'do_while_statement',
    switches: 'when_expression',
    branches: 'catch_block',
    members: 'navigation_expression.1',
    declares: 'variable_declaration.0 parameter.0 catch_block.0',
    assigns: 'assignment.left',
    labels: 'when_entry.condition',
  }),
  unwritten: new RegExp(
    `^TODO\\(|^throw NotImplemented|${failingUnwritten('throw\\b|error\\(').source}`,
    'i',
  ),
  unwrittenOrRefused: /^throw (?:new )?UnsupportedOperationException(?:\(\))?;?$/,
  dictated: /\b(?:override|open|operator|actual|external)\b|@(?!Composable|Jvm)/,
  namesInStrings: true,
  singleton: /^(?:\w+ )*object\b/,
  collection: /\b(?:mutable\w+Of|\w*(?:List|Map|Set|Deque))\b/,
  enumOf: enumsOf('class_declaration', 'enum_entry'),
});
