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
  return text.replaceAll(/(?<=^[ \t]*)[ \t](?=<)/gm, (space, at: number) =>
    opensSignature(text, at + 1) && !CONTINUES.test(codeBefore(text, at)) ? ';' : space,
  );
}

export function repair(text: string): string {
  return (
    separateSignatures(text)
      .replaceAll(/(?<=\bexport\s+)type(?=\s*\*)/g, blank)
      .replaceAll(/(?<=\bimport\s+)defer(?=\s*\*)/g, blank)
      // Variance, as in `<in out T>`.
      .replaceAll(
        /(?<=[<,]\s*(?:\/\*[^]{0,300}?\*\/\s*|\/\/[^\n]*\s*)?)(?:in\s+out|in|out)(?=\s+[A-Z]\w*\s*(?:[,>=]|extends\b))/g,
        blank,
      )
      // `import('x').A<B>` and `import('x').A[]` in a type.
      .replaceAll(/\bimport\((['"])[^'"\n]*\1\)(?=(?:\.\w+)+[<[])/g, (found) => '_'.repeat(found.length))
      .replaceAll(/(?<=\bexport\b[^;'"]{1,2000}\bfrom\s*(['"])[^'"\n]*\1\s*)with\s*\{[^}]*\}/g, blank)
      .replaceAll(/(?<=\b(?:static|override|abstract)\s+)accessor(?=\s+[\w#$])/g, blank)
      .replaceAll(/(?<=\bfor\s*(?:await\s*)?\(\s*)(?:await\s+)?using(?=\s+\w)/g, (found) =>
        'const'.padEnd(found.length),
      )
  );
}
