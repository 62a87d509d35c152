/** Valid Kotlin that the grammar fails on or misreads, rewritten to text of the same length that it reads. */
import type { Span, SyntaxNode } from '../../../server/src/extract/syntax';

const blank = (text: string): string => text.replaceAll(/[^\n]/g, ' ');

/** The last name in `f<A, B>(x)`, `f<B> { }` and `List<B>::size`. */
const LAST_TYPE_ARGUMENT = /(?<=[<,] ?)[A-Za-z][\w.]*(?=>+(?:\(| ?\{| \w+@|::))/g;
const DECLARES_PARAMETERS = /(?:\b(?:class|interface)\s+\S+|\b(?:fun|val|var))\s*$/;
const LONGEST_TYPE = 400;

function isTypeArgument(text: string, from: number, to: number): boolean {
  let depth = 0;
  while (text[to + depth] === '>') depth++;
  for (let at = from - 1; at >= 0 && at > from - LONGEST_TYPE; at--) {
    if (text[at] === '>' && text[at - 1] !== '-') depth++;
    else if (text[at] === '<' && --depth === 0)
      return (
        /^\w<[\w.,<>?* ]*$/.test(text.slice(at - 1, from)) &&
        !DECLARES_PARAMETERS.test(text.slice(Math.max(0, at - 100), at))
      );
  }
  return false;
}

/** The grammar takes `f<T>(x)` for two comparisons. `f<*>(x)` it cannot, and the reader still sees the name. */
export function withPlainTypeArguments(text: string): string {
  return text.replaceAll(LAST_TYPE_ARGUMENT, (name, at: number) =>
    isTypeArgument(text, at, at + name.length) ? '*'.padEnd(name.length) : name,
  );
}

export function overwritten(text: string, edits: readonly (readonly [at: number, by: string])[]): string {
  let result = '';
  for (const [at, by] of edits.toSorted(([a], [b]) => a - b))
    if (at >= result.length) result += text.slice(result.length, at) + by;
  return result + text.slice(result.length);
}

/** In `class A : B by c { … }` the body passes for a lambda. `B(   c){ … }` keeps it a body. */
export function delegationEdits(text: string, delegation: SyntaxNode, body: SyntaxNode): [number, string][] {
  const by = text.indexOf('by', delegation.first?.end);
  return /\s/.test(text[body.start - 1] ?? '')
    ? [
        [by, '( '],
        [body.start - 1, ')'],
      ]
    : [];
}

const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?\*\/|"""[^]*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.+?)'|`.*?`/g;

const codeOf = (text: string): string =>
  text.replaceAll(COMMENT_OR_STRING, (found) =>
    found.startsWith('/') ? blank(found) : (found[0] ?? '') + '_'.repeat(found.length - 1),
  );

/** Makes a statement of each annotation in the runs at `starts`: `@A(x) class B` becomes ` A(x);class B`. */
export function detachingEdits(text: string, starts: readonly number[]): [number, string][] {
  const code = starts.length > 0 ? codeOf(text) : '';
  const edits: [number, string][] = [];
  const head = /\s*@([\w.]+)/y;
  for (head.lastIndex of starts) {
    for (let found = head.exec(code); found; found = head.exec(code)) {
      let end = head.lastIndex;
      edits.push([end - (found[1]?.length ?? 0) - 1, ' ']);
      for (let depth = 0; end < code.length && (depth > 0 || code[end] === '('); end++)
        depth += Number(code[end] === '(') - Number(code[end] === ')');
      if (text[end] === ' ') edits.push([end, ';']);
      head.lastIndex = end;
    }
  }
  return edits;
}

const SOFT_KEYWORDS =
  'abstract|by|catch|companion|crossinline|delegate|dynamic|external|field|file|final|finally|import|infix|init|' +
  'inline|internal|lateinit|noinline|open|out|override|param|private|property|protected|public|receiver|reified|' +
  'sealed|suspend|tailrec|vararg|where';
const MODIFIER = String.raw`(?:public|private|protected|internal|actual|@[\w.]+(?:\([^()]*\))?)`;

/** Each pattern is matched against the text without its comments and the contents of its strings. */
const REPAIRS: readonly [RegExp, (found: string) => string][] = [
  // A primary constructor or the supertypes on a line of their own.
  [
    new RegExp(String.raw`\bclass\s+\w+(?:<[^{}()]*>)?\s+(?:${MODIFIER}\s+)*constructor`, 'g'),
    (found) => found.replaceAll('\n', ' ').replaceAll(/"\w*/g, (it) => '0'.repeat(it.length)),
  ],
  // A call that passes for an accessor of the variable before it.
  [/(?<=^[ \t]*)[gs]et(?=\([^={}\n]+\)[ \t]*$)/gm, (it) => it.toUpperCase()],
  // An annotated accessor.
  [/(?<=^[ \t]*)@\w+(?:\([^()\n]*\))?(?=\s+[gs]et\()/gm, blank],
  // A soft keyword as a name.
  [
    new RegExp(
      String.raw`(?<![@\w])(?:${SOFT_KEYWORDS})(?=[.,)[]|\?[.:]|!!| [-+*/!=<>&|]?[=&|]| ?[-+] )`,
      'g',
    ),
    (found) => found.toUpperCase(),
  ],
  [
    /(?<=^[ \t]*)(?:open|init|inline|override|final|sealed|internal|external)(?=\()/gm,
    (it) => it.toUpperCase(),
  ],
  [/(?<=^[ \t]*)suspend(?= \{)/gm, (it) => it.toUpperCase()],
  // Context parameters, and the dollars that start a string.
  [/(?<=^[ \t]*)context\([^()]*(?:\([^()]*\)[^()]*)*\)(?=\s+(?:[a-z]+ )*(?:fun|val|var|@))/gm, blank],
  [/\$+(?=")/g, blank],
  // A guard in `when` becomes a second condition.
  [/(?<=^[ \t]*!?is [\w.<>*, ]+) if(?= .*->)/gm, () => ',  '],
  [/(?<=^[ \t]*)else if(?= [^(].*->)/gm, blank],
  // An empty array in an annotation, and a comma that ends type arguments.
  [/(?<=[=(] ?)\[\]/g, () => '""'],
  [/,(?=\s*>)/g, blank],
];

/** How far from an error its cause may stand. */
const REACH = 400;

/** Only what stands near an error is rewritten, since each repair is a guess. */
export function repaired(text: string, errors: readonly Span[]): string {
  const code = codeOf(text);
  const edits = REPAIRS.flatMap(([pattern, rewrite]) =>
    Array.from(code.matchAll(pattern), (found) => [found.index, rewrite(found[0])] as const),
  );
  const near = edits.filter(([at]) =>
    errors.some(({ start, end }) => at > start - REACH && at < end + REACH),
  );
  // A member that ends on the line of its class's brace can throw the grammar off much later.
  const braces = Array.from(code.matchAll(/ \}/g), ({ index }) => [index, '\n'] as const);
  return overwritten(text, [...near, ...braces]);
}
