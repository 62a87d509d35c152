import type { BodySyntax } from '../../server/src/extract/bodies/syntax';
import { failingUnwritten, usualRolesAnd } from '../common/bodies';

const ENUM_BASE = /(?:Enum|Flag|Choices)\b/;

export const pythonBodies = (): BodySyntax => ({
  roles: usualRolesAnd({
    functions: 'lambda',
    wrappers: 'argument_list',
    tuples: 'tuple expression_list pattern_list tuple_pattern',
    ignored: 'pass_statement',
    constants: 'none ellipsis concatenated_string',
    calls: 'call',
    accesses: 'subscript',
    ifs: 'elif_clause',
    switches: 'match_statement',
    branches: 'except_clause for_in_clause',
    jumps: 'raise_statement assert_statement yield await',
    outers: 'global_statement nonlocal_statement',
    members: 'attribute.attribute dotted_name.1',
    keys: 'keyword_argument.name',
    declares: 'parameters.* lambda_parameters.*',
    assigns: `assignment.left named_expression.name for_statement.left for_in_clause.left as_pattern.alias
      delete_statement.*`,
    labels: 'case_clause.0',
  }),
  assignmentDeclares: true,
  unwrittenOrAbstract: new RegExp(`^raise NotImplemented|${failingUnwritten('raise\\b').source}`, 'i'),
  dictated: /^\s*@(?!staticmethod\b|classmethod\b)|def __(?!init__)\w+__\b/m,
  isAbstract: (node) => /\b(?:Protocol|ABC|ABCMeta|Interface)\b/.test(node.child('superclasses')?.text ?? ''),
  opaque: /\b(?:locals|vars)\(\)|\b(?:eval|exec|currentframe|_getframe)\(|noqa: ?ARG|unused-argument/,
  collection:
    /=\s*(?:[[{]|(?:\w+\.)?(?:dict|list|set|deque|defaultdict|OrderedDict|Counter|Queue|Weak\w+)\()/,
  enumOf(node) {
    const name = node.type === 'class_definition' ? node.child('name') : undefined;
    if (!name || !ENUM_BASE.test(node.child('superclasses')?.text ?? '')) return undefined;
    const assigned = node.child('body')?.children.flatMap(({ first }) => first?.child('left') ?? []) ?? [];
    return { name, members: assigned.filter(({ text }) => !text.startsWith('_')) };
  },
});
