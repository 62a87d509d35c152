import type { BodySyntax } from '../../server/src/extract/bodies/syntax';
import { failingUnwritten, usualRolesAnd } from '../common/bodies';

export const scalaBodies = (): BodySyntax => ({
  roles: usualRolesAnd({
    blocks: 'indented_block',
    ignored: 'modifiers',
    constants: 'floating_point_literal interpolated_string_expression unit',
    calls: 'instance_expression',
    declares: 'val_definition.pattern var_definition.pattern lambda_expression.parameters enumerator.0',
  }),
  unwritten: new RegExp(`^\\?\\?\\?$|^throw new NotImplemented|${failingUnwritten('throw\\b').source}`, 'i'),
  unwrittenOrRefused: /^throw (?:new )?UnsupportedOperationException(?:\(\))?;?$/,
  dictated: /\b(?:override|implicit|using|inline|macro)\b|@/,
  namesInStrings: true,
  singleton: /^(?:\w+ )*object\b/,
  collection: /\bmutable\.|Buffer\b/,
  unchecked: ['enum-switch'],
});
