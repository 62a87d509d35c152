import type { BodySyntax } from '../../server/src/extract/bodies/syntax';
import { enumsOf, failingUnwritten, usualRolesAnd } from '../common/bodies';

export const csharpBodies = (): BodySyntax => ({
  roles: usualRolesAnd({
    functions: 'local_function_statement operator_declaration anonymous_method_expression',
    wrappers: 'argument arrow_expression_clause constant_pattern',
    ignored: 'modifier type_argument_list attribute_list interpolation_brace',
    names: 'implicit_parameter',
    constants: 'real_literal verbatim_string_literal interpolated_string_expression',
    calls: 'invocation_expression object_creation_expression',
    accesses: 'element_access_expression',
    loops: 'foreach_statement',
    members: 'member_access_expression.name member_binding_expression.name',
    keys: 'argument.name',
    declares: `variable_declarator.name parameter.name foreach_statement.left catch_declaration.name
      declaration_expression.name declaration_pattern.name lambda_expression.parameters`,
    labels: 'constant_pattern.0',
  }),
  unwritten: new RegExp(
    `^throw new (?:System\\.)?NotImplemented|${failingUnwritten('throw\\b').source}`,
    'i',
  ),
  dictated: /\b(?:override|virtual|partial|operator|extern)\b|^\s*\[|EventArgs\b|\w\.\w+\s*\($/m,
  excusedParameter: (name) => new RegExp(`(?:\\bthis [^,]*|\\][^,]*|CancellationToken )\\b${name}\\b`),
  collection: /\[]|\b\w*(?:List|Dictionary|Set|Queue|Stack|Bag)\b/,
  enumOf: enumsOf('enum_declaration', 'enum_member_declaration'),
});
