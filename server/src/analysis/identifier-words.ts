/** Tried in order: an acronym's plural, an acronym, a word, letters that have no case, a number. */
const WORD =
  /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?![\p{Ll}\p{M}])\d*|\p{Lu}?[\p{Ll}\p{M}]+\d*|[\p{Lo}\p{Lm}\p{Lt}\p{M}]+|\d+/gu;

/**
 * The lower-case words of an identifier, a path or a sentence, in order and with repeats.
 * Digits stay with the word before them: `parseHTTPHeader_utf8URLs` is parse, http, header, utf8, urls.
 */
export function identifierWords(text: string): string[] {
  return (text.match(WORD) ?? []).map((word) => word.toLowerCase());
}
