/** Valid TypeScript that the grammar rejects, rewritten to the same length as something that it accepts. */

const blank = (text: string): string => text.replaceAll(/[^\n]/g, ' ');

/** What cannot end a member, so that a `<` after it starts no new one. */
const CONTINUES = /(?:[=(,:?{[|&;<]|=>|\breturn)$/;
const TRAILING_COMMENTS = /(?:\s*(?:\/\/[^\n]*|\/\*(?:[^*]|\*(?!\/))*\*\/))*\s*$/;
const LOOK_BACK = 4000;

function opensSignature(text: string, at: number): boolean {
  let depth = 0;
  for (let index = at; index < Math.min(text.length, at + LOOK_BACK); index++) {
    if (text[index] === '<') depth++;
    else if (text[index] === '>' && text[index - 1] !== '=' && --depth === 0) return text[index + 1] === '(';
  }
  return false;
}

function codeBefore(text: string, at: number): string {
  const lines = text.slice(Math.max(0, at - LOOK_BACK), at).split('\n');
  const code = lines.findLast((line) => !/^\s*(?:$|\/\/|\/?\*)/.test(line)) ?? '';
  return code.slice(-200).replace(TRAILING_COMMENTS, '');
}

/** Generic call signatures that follow one another without semicolons. */
function separateSignatures(text: string): string {
  return text.replaceAll(/^[ \t]+(?=<)/gm, (indent, start: number) => {
    const at = start + indent.length;
    const separate = opensSignature(text, at) && !CONTINUES.test(codeBefore(text, at));
    return separate ? `${indent.slice(1)};` : indent;
  });
}

/**
 * Each pattern has two groups: what comes before, and what is rewritten. None looks behind, which would be tried
 * at every offset and take quadratic time over a run of spaces.
 */
const REWRITES: readonly [pattern: RegExp, rewrite: (found: string) => string][] = [
  [/(\bexport\s+)(type)(?=\s*\*)/g, blank],
  [/(\bimport\s+)(defer)(?=\s*\*)/g, blank],
  // Variance, as in `<in out T>`.
  [
    /([<,]\s*(?:\/\*[^]{0,300}?\*\/\s*|\/\/[^\n]{0,300}\n\s*)?)(in\s+out|in|out)(?=\s+[A-Z]\w*\s*(?:[,>=]|extends\b))/g,
    blank,
  ],
  // `import('x').A<B>` and `import('x').A[]` in a type.
  [/()(\bimport\((?:'[^'\n]*'|"[^"\n]*")\))(?=(?:\.\w+)+[<[])/g, (found) => '_'.repeat(found.length)],
  [/(\bexport\b[^;'"]{1,2000}\bfrom\s*(?:'[^'\n]*'|"[^"\n]*")\s*)(with\s*\{[^{}]*\})/g, blank],
  [/(\b(?:static|override|abstract)\s+)(accessor)(?=\s+[\w#$])/g, blank],
  [
    /(\bfor\s*(?:await\s*)?\(\s*)((?:await\s+)?using)(?=\s+[\w$]+\s*(?:of\s|[=:]))/g,
    (found) => 'const'.padEnd(found.length),
  ],
];

export function repair(text: string): string {
  return REWRITES.reduce(
    (repaired, [pattern, rewrite]) =>
      repaired.replaceAll(pattern, (_, before: string, found: string) => before + rewrite(found)),
    separateSignatures(text),
  );
}
