import type { BodySyntax } from '../../server/src/extract/bodies/syntax';
import { failingUnwritten, usualRolesAnd } from '../common/bodies';

export const goBodies = (): BodySyntax => ({
  roles: usualRolesAnd({
    functions: 'func_literal',
    blocks: 'statement_list',
    wrappers: 'expression_list literal_element',
    constants: 'int_literal interpreted_string_literal rune_literal imaginary_literal',
    accesses: 'unary_expression',
    switches: 'expression_switch_statement type_switch_statement select_statement',
    jumps: 'defer_statement go_statement send_statement',
    members: 'selector_expression.field',
    keys: 'keyed_element.key',
    declares: `short_var_declaration.left var_spec.name const_spec.name range_clause.left parameter_declaration.name
      type_switch_statement.alias`,
    assigns: 'assignment_statement.left',
    labels: 'expression_case.value',
  }),
  unwritten: failingUnwritten('panic\\(|return\\b.*(?:errors\\.New|Errorf)\\('),
  excusedParameter: (name) => new RegExp(`\\b${name} (?:context\\.Context|\\*testing\\.)`),
  collection: /\[|\batomic\./,
  enumOf(node) {
    const name = node.type === 'const_declaration' ? node.first?.child('type') : undefined;
    if (name?.type !== 'type_identifier') return undefined;
    // A constant with neither a type nor a value repeats the one before it.
    const specs = node.children.filter(
      (it) => (it.child('type') ?? it.child('value') ?? name).text === name.text,
    );
    const members = specs.flatMap((it) => it.child('name') ?? []).filter(({ text }) => text !== '_');
    return { name, members, isApart: true };
  },
});
