/** Valid TypeScript that the grammar rejects, rewritten to the same length as something that it accepts. */

const blank = (text: string): string => text.replaceAll(/[^\n]/g, ' ');

const underscores = (text: string): string => '_'.repeat(text.length);

/** What cannot end a member, so that a `<` after it starts no new one. */
const CONTINUES = /(?:[=(,:?{[|&;<]|=>|\breturn)$/;
const TRAILING_COMMENTS = /(?:\s*(?:\/\/[^\n]*|\/\*(?:[^*]|\*(?!\/))*\*\/))*\s*$/;
const MAX_SIGNATURE_LENGTH = 4000;
const MAX_COMMENT_LINES = 1000;

function opensSignature(text: string, at: number): boolean {
  let depth = 0;
  for (let index = at; index < Math.min(text.length, at + MAX_SIGNATURE_LENGTH); index++) {
    if (text[index] === '<') depth++;
    else if (text[index] === '>' && text[index - 1] !== '=' && --depth === 0) return text[index + 1] === '(';
  }
  return false;
}

/** The last line of code before the line at `at`. */
function codeBefore(text: string, at: number): string {
  let end = text.lastIndexOf('\n', at);
  for (let lines = 0; end > 0 && lines < MAX_COMMENT_LINES; lines++) {
    const start = text.lastIndexOf('\n', end - 1);
    const line = text.slice(start + 1, end);
    if (!/^\s*(?:$|\/\/|\/?\*)/.test(line)) return line.slice(-200).replace(TRAILING_COMMENTS, '');
    end = start;
  }
  return '';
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
  // Type arguments of a tagged template, as in sql<Row>`…`.
  [/([\w$])(<(?:[^<>`]|<[^<>`]{0,300}>){1,300}>)(?=`)/g, blank],
  // Escapes in template literal types. No other escape matters to the shape of the tree.
  [/()(\\[`\\$nt])/g, underscores],
  // Operators' names as a member after a line without a semicolon, and as a variable.
  [/(^[ \t]+(?:readonly )?)(in|instanceof|as|satisfies)(?=\??:)/gm, underscores],
  [/(\b(?:let|const|var) )(as|satisfies)(?=\s*[=:])/g, underscores],
  // Words that JavaScript's grammar reserves, as a JSX attribute; and `using` as a function.
  [
    /(\s)(class|for|default|in|if|switch|case|new|delete|export|import|const|function)(?==["'{])/g,
    underscores,
  ],
  [/()(\busing)(?=\()/g, underscores],
  [/(^[ \t]+)(in)(?=[_$\d][\w$]*\??[:(])/gm, underscores],
  // `f<typeof import('x')>()`.
  [/(<typeof )(import\((?:'[^'\n]*'|"[^"\n]*")\))(?=[>.[])/g, underscores],
  // Variance, as in `<in out T>`.
  [
    /([<,]\s*(?:\/\*[^]{0,300}?\*\/\s*|\/\/[^\n]{0,300}\n\s*)?)(in\s+out|in|out)(?=\s+[A-Z]\w*\s*(?:[,>=]|extends\b))/g,
    blank,
  ],
  // `import('x').A<B>` and `import('x').A[]` in a type.
  [/()(\bimport\((?:'[^'\n]*'|"[^"\n]*")\))(?=(?:\.\w+)+[<[])/g, underscores],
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
