import type { BodySyntax } from '../../server/src/extract/bodies/syntax';
import { failingUnwritten, usualRolesAnd } from '../common/bodies';

export const typescriptBodies = (): BodySyntax => ({
  roles: usualRolesAnd({
    functions:
      'function_expression arrow_function method_definition generator_function generator_function_declaration',
    blocks: 'statement_block',
    wrappers: 'non_null_expression as_expression satisfies_expression required_parameter optional_parameter',
    ignored:
      'type_annotation predefined_type generic_type union_type array_type object_type accessibility_modifier',
    constants: 'number template_string regex undefined jsx_text',
    interpolations: 'template_substitution',
    shorthands: 'shorthand_property_identifier shorthand_property_identifier_pattern',
    calls: 'new_expression',
    loops: 'for_in_statement',
    members: 'member_expression.property',
    keys: 'pair.key pair_pattern.key jsx_attribute.0 method_definition.name',
    declares: `variable_declarator.name formal_parameters.* arrow_function.parameter for_in_statement.left
      catch_clause.parameter`,
    labels: 'switch_case.value',
  }),
  unwrittenOrAbstract: failingUnwritten('throw\\b|return Promise\\.reject'),
  dictated: /\boverride\b|@|^[\w$]+\s*:[^(]+=|^[\w$]+\s*:\s*\([^]*=>[^]*=\s/,
  opaque: /\barguments\b|\beval\(/,
  excusedParameter: (name) => new RegExp(`\\b(?:private|public|protected|readonly)\\s+${name}`),
  collection: /=\s*(?:[[{]|new (?:Weak)?(?:Map|Set|Array)\b)/,
  enumOf(node) {
    const name = node.type === 'enum_declaration' ? node.child('name') : undefined;
    return name && { name, members: node.child('body')?.children.map((it) => it.child('name') ?? it) ?? [] };
  },
});
