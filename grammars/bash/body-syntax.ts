import type { BodySyntax } from '../../server/src/extract/bodies/syntax';
import { usualRolesAnd } from '../common/bodies';

export const bashBodies = (): BodySyntax => ({
  roles: usualRolesAnd({
    blocks: 'do_group',
    wrappers: 'simple_expansion',
    names: 'variable_name command_name',
    constants: 'word number raw_string heredoc_body regex',
    interpolations: 'simple_expansion expansion command_substitution',
    calls: 'command',
    // Any command may depend on what the one before it did.
    jumps: 'command',
    ifs: 'elif_clause',
    loops: 'c_style_for_statement',
    switches: 'case_statement',
    assigns: 'variable_assignment.name for_statement.variable',
  }),
  assignmentDeclares: true,
  unchecked: ['stub', 'unused-parameter', 'global-loop'],
});
