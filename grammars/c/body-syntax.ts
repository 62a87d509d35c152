import type { BodySyntax } from '../../server/src/extract/bodies/syntax';
import { enumsOf, failingUnwritten, usualRolesAnd } from '../common/bodies';

export const cBodies = (): BodySyntax => ({
  roles: usualRolesAnd({
    wrappers: 'condition_clause',
    ignored: 'type_qualifier storage_class_specifier template_argument_list',
    names: 'namespace_identifier',
    constants: 'concatenated_string nullptr',
    calls: 'new_expression',
    accesses: 'pointer_expression',
    loops: 'for_range_loop',
    members: 'qualified_identifier.name',
    declares: `declaration.declarator parameter_declaration.declarator for_range_loop.declarator`,
    labels: 'case_statement.value',
  }),
  unwritten: failingUnwritten('throw\\b|assert\\b'),
  dictated: /\b(?:override|virtual|final|operator|extern|template)\b/,
  // A macro may name a parameter, and another build may take another branch.
  opaque: /\b[A-Z][A-Z\d_]{2,}\s*\(|^\s*[A-Z][A-Z\d_]{2,};?$|^\s*#|\bva_start\b|\b(?:__)?asm/m,
  excusedParameter: (name) => new RegExp(`unused[^,]*\\b${name}\\b|\\b${name}\\b[^,]*unused`, 'i'),
  collection: /[[*]|\b(?:vector|deque|list|queue|stack|\w*map|\w*set)\s*</,
  enumOf(node) {
    const listed = node.type === 'type_definition' ? node.childOfType('enum_specifier') : undefined;
    const name = listed && !listed.child('name') ? node.child('declarator') : undefined;
    const members = listed?.child('body')?.children.flatMap((it) => it.child('name') ?? []);
    return name && members ? { name, members } : enumsOf('enum_specifier', 'enumerator')(node);
  },
});
