/**
 * The grammars know no preprocessor, and a file's facts may not depend on the headers that define its macros. So
 * the text is rewritten, at the same length, into what they can parse. What is taken out is read token by token.
 */
import { removeAttributes } from './attributes';
import { joinBranches } from './branches';
import { Declarations } from './declarations';
import { repairGaps } from './gaps';
import { Source } from './source';
import { tokenize } from './tokens';

export function prepare(text: string, isC: boolean): Source {
  const source = new Source(text, isC);
  const { code, directives } = tokenize(text);
  source.tokens = code;
  source.directives = directives;
  joinBranches(source);
  removeAttributes(source);
  repairGaps(source);
  new Declarations(source).scan(0, source.tokens.length);
  return source;
}
