import type { Language } from './language';

const SHEBANG = /^\uFEFF?#!([^\r\n]*)/;
/** An option of `env`, or a variable that it sets. */
const ENV_ARGUMENT = /^-|=/;

const programOf = (word = ''): string => word.slice(word.lastIndexOf('/') + 1);

/** The extension that a script would have, going by the start of its text. Undefined if not in this language. */
export function scriptExtension(language: Language, head: string): string | undefined {
  let words = SHEBANG.exec(head)?.[1]?.trim().split(/\s+/) ?? [];
  if (programOf(words[0]) === 'env') words = words.slice(1).filter((word) => !ENV_ARGUMENT.test(word));
  const command = [programOf(words[0]), ...words.slice(1)].join(' ');
  return language.interpreters.find((interpreter) => interpreter.command.test(command))?.extension;
}
