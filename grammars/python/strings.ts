import type { SyntaxNode } from '../../server/src/extract/syntax';
import type { Reader } from './reader';

const MAX_LENGTH = 200;

/** Offers a string that may name code, as `"app.views.index"` and `"app.cli:main"` do. */
export function noteString({ facts }: Reader, { children }: SyntaxNode): void {
  const content = children[1];
  if (children.length === 3 && content?.type === 'string_content' && content.end - content.start < MAX_LENGTH)
    facts.noteString(content.text, content);
}
