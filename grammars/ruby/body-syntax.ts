import type { BodySyntax } from '../../server/src/extract/bodies/syntax';
import { usualRolesAnd } from '../common/bodies';

export const rubyBodies = (): BodySyntax => ({
  roles: usualRolesAnd({
    functions: 'method singleton_method lambda do_block',
    blocks: 'body_statement block_body then else do',
    wrappers: 'parenthesized_statements pattern',
    names: 'constant instance_variable class_variable global_variable',
    constants:
      'simple_symbol delimited_symbol regex string_array symbol_array heredoc_beginning heredoc_body',
    calls: 'call',
    accesses: 'element_reference',
    ifs: 'if unless elsif if_modifier unless_modifier',
    loops: 'while until for while_modifier until_modifier',
    switches: 'case case_match',
    branches: 'conditional rescue',
    jumps: 'return next break yield',
    members: 'call.method scope_resolution.name',
    keys: 'pair.key',
    declares: 'block_parameters.* lambda_parameters.*',
    assigns: 'assignment.left',
  }),
  assignmentDeclares: true,
  unwrittenOrAbstract: /^(?:raise|fail)\b.*(?:not[ _]?(?:yet )?implemented|\btodo\b)/i,
  // A bare `super` passes every argument on, and `key:` stands for `key: key`.
  opaque: /\b(?:binding|eval|yield|block_given)\b|\bsuper\b(?!\()|\w:\s*[,)}\n][^]*\w:\s*[,)}\n]/,
  unchecked: ['global-loop'],
});
