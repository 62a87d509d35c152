/** The functions whose parameters a change altered. */
import type { Signature } from '../../../model/change';
import type { GraphSymbol } from '../../../model/snapshot';
import type { ReviewContext } from '../context';

export interface ParameterChange {
  before: GraphSymbol;
  after: GraphSymbol;
  old: readonly string[];
  /** The parameters that it no longer has, each with its new name if it seems to have one. */
  lost: ReadonlyMap<string, string | undefined>;
  /** Whether it gathers further arguments or has new nameless ones, among which a lost one may be. */
  hasRest: boolean;
  /** Its parameter lists as they are written. */
  heads: Record<'before' | 'after', Head>;
}

export interface Head {
  text: string;
  lastLine: number;
}

/** Type parameters may span lines, and hold brackets. */
const FIRST_BRACKET = /^(?:(?:\s*=\s*(?:async\s*)?)?<[^]*?>|[^\n(]*)\(/;
const LONGEST_HEAD_LINES = 200;

/** Docs and signatures differ in whether they write a name's sigil. */
export const bare = (name: string): string => name.replace(/^[$*&@.\\]+/, '');

/** The offset after the bracket that closes the one at `open`. Undefined when none does. */
export function closing(text: string, open: number): number | undefined {
  const token = /"(?:[^"\\\n]|\\.)*"|(?<![\w&<])'(?:[^'\\\n]|\\.)*'|[()[\]{}]/g;
  token.lastIndex = open;
  for (let depth = 0, match = token.exec(text); match; match = token.exec(text)) {
    if ('([{'.includes(match[0])) depth++;
    else if (match[0].length === 1 && --depth === 0) return token.lastIndex;
  }
  return undefined;
}

/** From the name to the end of the last list of parameters; the rest of the line when no bracket is on it. */
export function headOf(lines: readonly string[], { name, line, column, endLine }: GraphSymbol): Head {
  const whole = lines.slice(line - 1, Math.min(endLine, line + LONGEST_HEAD_LINES)).join('\n');
  const text = whole.slice(column - 1 + (whole.startsWith(name, column - 1) ? name.length : 0));
  let end = 0;
  for (let opening = FIRST_BRACKET.exec(text); opening; opening = /^\s*(?:=>\s*)?\(/.exec(text.slice(end)))
    end = closing(text, end + opening[0].length - 1) ?? text.length;
  const head = end > 0 ? text.slice(0, end) : (text.split('\n', 1)[0] ?? '');
  return { text: head, lastLine: line + head.split('\n').length - 1 };
}

export const wordsIn = (text: string): Set<string> => new Set(text.match(/[\p{L}\p{N}_]+/gu));

/** Docs may call a destructured or unused parameter what they like. */
const isNameless = (name: string): boolean => !/\p{L}/u.test(name);

function renames(old: readonly string[], now: readonly string[], stays: (name: string) => boolean) {
  return new Map(
    old.flatMap((name, at): [string, string | undefined][] => {
      const successor = old.length === now.length ? now[at] : undefined;
      if (isNameless(name) || isNameless(successor ?? name) || now.includes(name) || stays(name)) return [];
      return [[name, successor && !old.includes(successor) ? successor : undefined]];
    }),
  );
}

export async function parameterChanges({
  symbols,
  texts,
  change,
}: ReviewContext): Promise<ParameterChange[]> {
  const known = { before: new Map<string, Signature[]>(), after: new Map<string, Signature[]>() };
  const signatureOf = async (side: 'before' | 'after', { path, line, column }: GraphSymbol) => {
    const all = known[side].get(path) ?? (await change[side].signaturesIn(path));
    known[side].set(path, all);
    return all.find((it) => it.line === line && it.column === column);
  };
  const changes: ParameterChange[] = [];
  for (const { before, after } of symbols.all) {
    if (!before?.callable || !after?.callable) continue;
    const heads = {
      before: headOf(texts.before.of(before.path), before),
      after: headOf(texts.after.of(after.path), after),
    };
    const [was, is] = [await signatureOf('before', before), await signatureOf('after', after)];
    if (!was || !is || (heads.before.text === heads.after.text && was.names.join() === is.names.join()))
      continue;
    const old = was.names.map(bare);
    const now = is.names.map(bare);
    // A parameter that became a destructured field, a receiver or a curried one is still written in the head.
    const written = wordsIn(heads.after.text);
    const lost = renames(old, now, (name) => written.has(name) || is.others.map(bare).includes(name));
    const hasRest = is.hasRest || now.filter(isNameless).length > old.filter(isNameless).length;
    changes.push({ before, after, old, lost, hasRest, heads });
  }
  return changes;
}

/** Completes "… names the parameter x, which". */
export function fateOf({ lost }: ParameterChange, name: string): string {
  const successor = lost.get(name);
  return successor ? `is now ${successor}` : 'was removed';
}
