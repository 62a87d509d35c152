/** Literals. A symbol may name a method, and a string a class or a table. */
import {
  builtin,
  either,
  mayHoldFunction,
  perhaps,
  UNKNOWN,
  type Draft,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Entry } from '../../server/src/model/open-types';
import { pathsOf, suggestConstant } from './constants';
import { readName } from './dispatch';
import { fixedEnds, literalOf, partsOf, textOf } from './nodes';
import type { Handlers, Reader } from './reader';
import { mentionTags, mentionWords } from './words';

const CLASS_NAME = /^(?:::)?[A-Z](?=.*[a-z])[A-Za-z\d]*(?:::[A-Z]\w*)*$/;
const METHOD_NAME = /^[a-z_]\w*[?!=]?$/;
/** Past this many elements, a literal is data. */
const MAX_ELEMENTS = 32;

/** `"Agents::#{name}"` may be any class in that module. */
function readInterpolated(reader: Reader, node: SyntaxNode): void {
  const path = /^((?:::)?[A-Z][\w:]*)::$/.exec(fixedEnds(node).prefix)?.[1];
  if (path) reader.share({ paths: pathsOf(reader, path), isStatic: false }, Entry.Searched, UNKNOWN);
  reader.readAll(node.children);
}

function readText(reader: Reader, node: SyntaxNode): Draft {
  const { facts } = reader;
  const isSymbol = node.type.endsWith('symbol');
  const literal = literalOf(node);
  if (!isSymbol) facts.crossings.sql(literal?.text ?? textOf(node), node);
  if (node.type === 'string') mentionTags(reader, node);
  if (!literal) readInterpolated(reader, node);
  else if (reader.understood.has(literal.start)) return builtin(isSymbol ? 'Symbol' : 'String');
  else if (CLASS_NAME.test(literal.text)) suggestConstant(reader, literal.text, literal);
  else if (node.type !== 'string' && METHOD_NAME.test(literal.text)) reader.mention(literal.text, literal);
  else facts.noteString(literal.text, literal);
  return builtin(isSymbol ? 'Symbol' : 'String');
}

/** Anything may be put in later, so no element is certain. */
function collection(type: string, values: readonly Draft[]): Draft {
  const telling = values.filter((it) => mayHoldFunction(it) || it.op === 'self').slice(0, MAX_ELEMENTS);
  return builtin(type, [perhaps(either(telling))]);
}

function readPair(reader: Reader, node: SyntaxNode): Draft {
  const [key, value] = [node.child('key'), node.child('value')];
  if (key?.type !== 'simple_symbol') reader.read(key);
  // `f(x:)` stands for `f(x: x)`.
  return value ? reader.read(value) : key?.type === 'hash_key_symbol' ? readName(reader, key) : UNKNOWN;
}

const readList = (reader: Reader, node: SyntaxNode): Draft =>
  collection(
    node.type === 'hash' ? 'Hash' : 'Array',
    node.children.map((it) => reader.read(it)),
  );

const plain =
  (type: string) =>
  (reader: Reader, node: SyntaxNode): Draft => {
    reader.readAll(node.children);
    return builtin(type);
  };

export const literalHandlers: Handlers = {
  string: readText,
  bare_string: readText,
  simple_symbol: readText,
  delimited_symbol: readText,
  bare_symbol: readText,
  heredoc_body(reader, node) {
    const isCode = reader.expectsCode || node.children.at(-1)?.text.trim() === 'RUBY';
    reader.expectsCode = false;
    mentionTags(reader, node);
    reader.facts.crossings.sql(textOf(node), node);
    for (const part of partsOf(node))
      if (isCode && part.type === 'heredoc_content') mentionWords(reader, part);
    reader.readAll(node.children);
    return undefined;
  },
  // What follows `__END__`, where Sinatra keeps its views.
  uninterpreted(reader, node) {
    mentionTags(reader, node);
    return undefined;
  },
  pair: readPair,
  array: readList,
  hash: readList,
  string_array: plain('Array'),
  symbol_array: plain('Array'),
  chained_string: plain('String'),
  heredoc_beginning: plain('String'),
  subshell: plain('String'),
  regex: plain('Regexp'),
  range: plain('Range'),
  integer: plain('Integer'),
  float: plain('Float'),
  true: plain('TrueClass'),
  false: plain('FalseClass'),
};
