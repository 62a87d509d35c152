import type { BodySyntax } from '../../server/src/extract/bodies/syntax';
import { enumsOf, failingUnwritten, usualRolesAnd } from '../common/bodies';

export const phpBodies = (): BodySyntax => ({
  roles: usualRolesAnd({
    functions: 'arrow_function anonymous_function',
    wrappers: 'argument',
    names: 'variable_name name relative_scope qualified_name',
    constants: 'encapsed_string boolean heredoc nowdoc',
    interpolations: 'variable_name member_access_expression member_call_expression subscript_expression',
    calls: `function_call_expression member_call_expression nullsafe_member_call_expression scoped_call_expression
      object_creation_expression`,
    ifs: 'else_if_clause',
    loops: 'foreach_statement',
    outers: 'global_declaration',
    members: `member_access_expression.name member_call_expression.name nullsafe_member_access_expression.name
      nullsafe_member_call_expression.name scoped_call_expression.name scoped_property_access_expression.name
      class_constant_access_expression.1`,
    keys: 'argument.name',
    declares: 'simple_parameter.name',
    assigns: 'foreach_statement.1 catch_clause.name',
    labels: 'case_statement.value match_condition_list.*',
  }),
  assignmentDeclares: true,
  unwrittenOrAbstract: failingUnwritten('throw\\b'),
  dictated: /#\[|function __(?!construct)/,
  opaque: /\b(?:func_get_args?|get_defined_vars|compact|eval|include|require)(?:_once)?\b|\$\$/,
  excusedParameter: (name) => new RegExp(`\\b(?:private|public|protected|readonly)\\b[^,]*${name}`),
  namesInStrings: true,
  collection: /\[|\barray\b/,
  enumOf: enumsOf('enum_declaration', 'enum_case'),
});
