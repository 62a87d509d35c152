import type { BodySyntax } from '../../server/src/extract/bodies/syntax';
import { enumsOf, failingUnwritten, usualRolesAnd } from '../common/bodies';

export const javaBodies = (): BodySyntax => ({
  roles: usualRolesAnd({
    functions: 'compact_constructor_declaration',
    blocks: 'constructor_body',
    ignored: 'modifiers catch_type',
    constants: `decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal
      decimal_floating_point_literal class_literal`,
    calls: 'method_invocation object_creation_expression explicit_constructor_invocation',
    accesses: 'array_access',
    loops: 'enhanced_for_statement',
    members: 'field_access.field method_invocation.name',
    declares: `variable_declarator.name formal_parameter.name enhanced_for_statement.name catch_formal_parameter.name
      lambda_expression.parameters resource.name`,
    labels: 'switch_label.*',
  }),
  unwritten: new RegExp(`^throw new NotImplemented|${failingUnwritten('throw\\b').source}`, 'i'),
  unwrittenOrRefused: /^throw (?:new )?UnsupportedOperationException(?:\(\))?;?$/,
  dictated: /@(?!Nullable|NonNull|Nonnull|NotNull|SafeVarargs)|\b(?:default|protected)\b/,
  collection: /\[]|\b\w*(?:List|Map|Set|Queue|Deque|Stack)\b|\bAtomic\w+/,
  enumOf: enumsOf('enum_declaration', 'enum_constant'),
});
