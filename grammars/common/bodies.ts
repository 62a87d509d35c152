/** The names that most grammars give their nodes. Each language's `body-syntax.ts` adds its own. */
import type { BodySyntax, NodeRoles } from '../../server/src/extract/bodies/syntax';

const USUAL: NodeRoles = {
  functions:
    'function_declaration function_definition method_declaration constructor_declaration lambda_expression',
  blocks: 'block compound_statement',
  wrappers: 'expression_statement parenthesized_expression',
  ignored: 'type_arguments type_parameters type_identifier empty_statement',
  names: 'identifier this self super',
  constants: `string string_literal raw_string_literal char_literal character_literal integer integer_literal float
    float_literal number_literal true false boolean_literal null nil null_literal`,
  interpolations: 'interpolation',
  shorthands: '',
  tuples: '',
  calls: 'call_expression',
  accesses: 'subscript_expression index_expression',
  ifs: 'if_statement if_expression',
  loops: 'for_statement while_statement do_statement for_expression while_expression',
  switches: 'switch_statement switch_expression match_expression',
  branches: 'conditional_expression ternary_expression catch_clause',
  jumps: `return_statement return_expression break_statement continue_statement throw_statement throw_expression
    goto_statement yield_statement yield_expression await_expression`,
  outers: '',
  members: 'field_expression.field',
  keys: '',
  declares: '',
  assigns: 'assignment_expression.left',
  labels: '',
};

export function usualRolesAnd(own: Partial<NodeRoles>): NodeRoles {
  const roles = { ...USUAL };
  for (const [role, more] of Object.entries(own) as [keyof NodeRoles, string][]) roles[role] += ` ${more}`;
  return roles;
}

/** For enums that have a `name`, and members of one type whose first child is their name. */
export const enumsOf =
  (type: string, memberType: string): NonNullable<BodySyntax['enumOf']> =>
  (node) => {
    const name = node.type === type ? node.child('name') : undefined;
    if (!name) return undefined;
    const members = node.children.flatMap(({ children }) => children.filter((it) => it.type === memberType));
    return { name, members: members.flatMap((it) => it.child('name') ?? it.childOfType('identifier') ?? []) };
  };

/** A statement that starts with `head`, and whose message says that work remains. */
export const failingUnwritten = (head: string): RegExp =>
  new RegExp(`^(?:${head})[^]*(?:not[ _-]?(?:yet )?implemented|unimplemented|implement me|\\btodo\\b)`, 'i');
