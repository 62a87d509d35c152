import type { BodySyntax } from '../../server/src/extract/bodies/syntax';
import { enumsOf, failingUnwritten, usualRolesAnd } from '../common/bodies';

export const rustBodies = (): BodySyntax => ({
  roles: usualRolesAnd({
    functions: 'function_item closure_expression',
    ignored: 'mutable_specifier attribute_item',
    shorthands: 'shorthand_field_identifier',
    calls: 'macro_invocation',
    accesses: 'unary_expression reference_expression',
    loops: 'loop_expression',
    jumps: 'break_expression continue_expression try_expression',
    members: 'scoped_identifier.name',
    keys: 'field_initializer.field',
    declares: `let_declaration.pattern let_condition.pattern for_expression.pattern parameter.pattern
      closure_parameters.*`,
    labels: 'match_arm.pattern',
  }),
  unwritten: new RegExp(`^todo!|${failingUnwritten('panic!').source}`, 'i'),
  unwrittenOrAbstract: /^unimplemented!/,
  dictated: /\bextern\b|#\[(?!inline|must_use|doc|cold|track_caller|allow\((?!unused))/,
  dictates: (node) => node.type === 'trait_item' || (node.type === 'impl_item' && node.has('for')),
  namesInStrings: true,
  collection: /\[|\b(?:Mutex|RwLock|Vec|VecDeque|\w+Map|\w+Set|Atomic\w+)\b/,
  enumOf: enumsOf('enum_item', 'enum_variant'),
});
