/** Functions that are named by an argument, by a variable, or inside a string of code. */
import { declared, either, member, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { functionNamed, type Reader } from './reader';
import { DOUBT, HOLE, literalOf, textOf } from './texts';

const FUNCTION_NAME = /^[A-Za-z_][\w:.@+-]*$/;
/** The first word of each command in a string of code, with whatever expansion follows it. */
const COMMAND_WORD =
  /(?<=(?:^|[;&|({`\n!]|\b(?:then|do|else|if|while))[\s"']*)(?<!\$\{)[A-Za-z_][\w:.@+-]*(?![\w:.@+=-])(\$)?/g;
const KEYWORD = /^(?:if|then|else|elif|fi|for|while|do|done|case|esac)$/;

function expandedName(word: SyntaxNode | undefined): string | undefined {
  if (word?.type === 'command_name' || (word?.type === 'string' && word.children.length === 1))
    return expandedName(word.first);
  if (word?.type !== 'simple_expansion' && word?.type !== 'expansion') return undefined;
  return (word.first?.child('name') ?? word.first)?.text;
}

const isArgument = (name: string): boolean => /^(?:[1-9]\d*|[@*])$/.test(name);

/** `main` is taken to be given the script's own arguments. */
export function isScriptArgument({ frame }: Reader, word: SyntaxNode): boolean {
  return (!frame || frame.declaration.name === 'main') && isArgument(expandedName(word) ?? '');
}

/** What a word holds, if it is one variable or argument. */
function heldBy(reader: Reader, word: SyntaxNode): Draft | undefined {
  const name = expandedName(word);
  if (name === undefined) return undefined;
  return isArgument(name) ? reader.arguments : declared(reader.variable(name).declaration);
}

/** The function that a word may name. */
export function readValue(reader: Reader, word: SyntaxNode): Draft {
  if (word.type === 'array') return either(word.children.map((it) => readValue(reader, it)));
  // As in `[start]=do_start`.
  const entry =
    word.type === 'concatenation' ? /^\[.*\]=["']?([\w:-]+)["']?$/.exec(word.text)?.[1] : undefined;
  const name = entry
    ? { text: entry, start: word.start + word.text.lastIndexOf(entry), end: word.end }
    : literalOf(word);
  if (name && FUNCTION_NAME.test(name.text))
    return reader.facts.use(UseKind.Read, functionNamed(name.text), name, name.text);
  reader.read(word);
  return heldBy(reader, word) ?? UNKNOWN;
}

/** Records a name that is put together, by its fixed start or end. False when it has neither. */
export function useFixedPart({ facts }: Reader, text: string, at: Span): boolean {
  const [word = ''] = text.replaceAll(DOUBT, '').trim().split(/\s/, 1);
  const parts = word.split(HOLE);
  const [prefix = '', suffix = ''] = [parts[0], parts.at(-1)];
  const pattern = FUNCTION_NAME.test(prefix)
    ? prefix
    : /^[\w:.-]{2,}$/.test(suffix)
      ? `*${suffix}`
      : undefined;
  if (parts.length < 2 || !pattern) return false;
  facts.useComputed(functionNamed(''), pattern, at);
  return true;
}

/** The word as it is written, with a hole for each expansion, since a variable may get other values later. */
export const shapeOf = (word: SyntaxNode): string =>
  /^(?:command_name|string|concatenation)$/.test(word.type)
    ? word.children.map(shapeOf).join('')
    : (literalOf(word)?.text ?? HOLE);

/** A command whose name is not written out. */
export function readComputedCommand(reader: Reader, word: SyntaxNode): void {
  const { facts } = reader;
  const held = heldBy(reader, word);
  const name = expandedName(word);
  if (!held || name === undefined) {
    if (!useFixedPart(reader, shapeOf(word), word)) reader.doubt(word);
    return;
  }
  facts.use(UseKind.Call, held, word, '');
  reader.doubt(word);
  const variable = isArgument(name) ? undefined : reader.variable(name);
  // The script's own arguments choose any of its functions.
  if (variable?.isArgument ?? isScriptArgument(reader, word))
    facts.use(UseKind.Computed, member(declared(facts.module), ''), word, '');
  reader.defer(() => {
    for (const shape of new Set(variable?.shapes)) useFixedPart(reader, shape, word);
  });
}

/** Records a call that the shell makes later, as for a signal. */
export function callLater(reader: Reader, name: string, at: Span): void {
  reader.defer(() => {
    // Only a written call may be guessed at by its name.
    reader.facts.use(
      reader.functions.has(name) ? UseKind.Implicit : UseKind.Call,
      functionNamed(name),
      at,
      name,
    );
  });
}

/** A word that holds commands, as for `eval` or `trap`. */
export function readCode(reader: Reader, word: SyntaxNode): void {
  const { start, text } = word;
  const substitutions = word.children.filter(({ type }) => type === 'command_substitution');
  for (const { 0: found, 1: goesOn, index } of text.matchAll(COMMAND_WORD)) {
    const at = { start: start + index, end: start + index + found.length };
    if (KEYWORD.test(found) || substitutions.some((it) => it.start <= at.start && at.start < it.end))
      continue;
    if (goesOn) useFixedPart(reader, found.replace('$', HOLE), at);
    else callLater(reader, found, at);
  }
  if (/^["']?\$/.test(text) && !textOf(reader, word).includes('='))
    readComputedCommand(reader, word.type === 'string' ? (word.first ?? word) : word);
  reader.read(word);
}
