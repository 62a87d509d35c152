import { builtin, type Draft } from '../../server/src/extract/draft';
import { SyntaxNode } from '../../server/src/extract/syntax';
import { numberType } from '../common/sought/primitives';
import type { Handlers, Reader } from './reader';

const NAME = /^[\p{L}_][\p{L}\p{N}_]*/u;

/** The grammar sees no name in `"$name"`, only a dollar and more text. */
function readString(reader: Reader, node: SyntaxNode): Draft {
  const parts: (string | Draft)[] = [];
  const readName = (start: number, name: string): Draft => {
    const type = name === 'this' ? 'this_expression' : 'identifier';
    return reader.read(new SyntaxNode(type, undefined, start, start + name.length, reader.facts.tree.text));
  };
  for (const part of node.children) {
    const name =
      parts.at(-1) === '$' && part.type === 'string_content' ? NAME.exec(part.text)?.[0] : undefined;
    if (name) parts.splice(-1, 1, readName(part.start, name), part.text.slice(name.length));
    else if (part.type === 'interpolation') parts.push(reader.read(part.first));
    else
      parts.push(part.type === 'escape_sequence' ? part.text.replace(/^\\[nrt]/, ' ').slice(-1) : part.text);
  }
  return reader.string(parts, node);
}

const readNumber = (_: Reader, node: SyntaxNode): Draft => builtin(numberType(node.text));

export const literalHandlers: Handlers = {
  string_literal: readString,
  multiline_string_literal: readString,
  number_literal: readNumber,
  float_literal: readNumber,
  character_literal: () => builtin('char'),
};
