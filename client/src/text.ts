import type { Answer, Place } from '../../server/src/model/protocol';

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

/** For what is uncertain, so it never rounds to 0% or 100%. */
export function percent(confidence: number): string {
  return `${Math.min(99, Math.max(1, Math.round(confidence * 100)))}%`;
}

export function lastSegment(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** With several roots, the path starts with its root's folder. */
export function pathOf({ root, file }: Place): string {
  return root ? `${lastSegment(root)}/${file}` : file;
}

export function fullPlace(place: Place): string {
  return `${pathOf(place)}:${place.line}`;
}

/** The file's name, with its folder where the name alone says nothing. */
export function shortPlace({ file, line }: Place): string {
  const segments = /(^|\/)(index|__init__|mod)\.[^/]*$/.test(file) ? 2 : 1;
  return `${file.split('/').slice(-segments).join('/')}:${line}`;
}

/** CommonMark lets every ASCII punctuation mark be escaped, which also keeps addresses from becoming links. */
export function escapeMarkdown(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, '\\$&').replace(/\s+/g, ' ');
}

/** Messages and pickers read `[a](b)` as a link and `$(a)` as an icon; an invisible joiner keeps both text. */
export function inert(text: string): string {
  return text.replace(/([\]$])\(/g, '$1\u2060(');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Why an answer has no result. */
export function reasonOf({ doubts, status }: Answer<unknown>): string {
  return doubts.map(({ message }) => message).join(' ') || `The answer was "${status}".`;
}
