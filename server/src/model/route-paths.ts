/** Reads the paths of routes, in whichever way a framework spells their parameters. */
import { HOLE } from './joins';

export interface Segment {
  /** A `rest` takes all further segments. A `gap` is a prefix that is not known, and may be any number of them. */
  is: 'literal' | 'mixed' | 'parameter' | 'rest' | 'gap';
  /** As it is shown: `users`, `:name.json`, `:id`, `*path`. */
  text: string;
  /** What a parameter's value must look like, where that is known. */
  pattern?: RegExp;
  optional?: boolean;
}

const BRACED = String.raw`\{(?:[^{}]|\{[^{}]*\})*\}`;
const PARAMETER = new RegExp(
  String.raw`(?<![\w}]):[A-Za-z_]\w*(?:\([^()]*\)|${BRACED})?[?*+]?|${BRACED}|<[^<>]+>|\[\[?[\w.=-]+\]\]?|\*+\w*|\(\.\*\)|\0`,
  'g',
);
const SEGMENT = new RegExp(String.raw`(?:${BRACED}|\([^()]*\)|[^/])+`, 'g');
const REST = /^\*|^[{[]+(?:\*|\.\.\.)|\.\.\.\}$|^<path:|:path\}$|^:\w+[*+]$|[(:{]\.[*+][)}][?*]?$/;
const OPTIONAL = /\?\}?$|^\[\[|^\{\w+=/;
const NUMERIC = /^<int:|:(?:int|long)\b|[(:{](?:\\{1,2}d|\[0-9\])\+[)}]/;
const DIGITS = /^\d+$/;
const GAP: Segment = { is: 'gap', text: '…' };

const nameIn = (parameter: string): string =>
  (parameter.startsWith('<') ? /(\w+)>$/ : /^[^\w(]*(\w+)/).exec(parameter)?.[1] ?? '';

const escaped = (text: string): string => text.replaceAll(/[^\w\0]/g, '\\$&');

function segmentOf(written: string): Segment {
  const [first] = written.match(PARAMETER) ?? [];
  if (first === undefined) return { is: 'literal', text: written };
  if (written === HOLE) return GAP;
  if (first !== written) {
    const text = written.replaceAll(PARAMETER, (it) => (REST.test(it) ? '*' : `:${nameIn(it) || '…'}`));
    // Anchoring only the two ends keeps the pattern from backtracking.
    const pieces = escaped(written.replaceAll(PARAMETER, HOLE)).split(HOLE);
    return { is: 'mixed', text, pattern: new RegExp(`^${pieces[0] ?? ''}.*${pieces.at(-1) ?? ''}$`, 's') };
  }
  if (REST.test(written)) return { is: 'rest', text: `*${nameIn(written)}` };
  const optional = OPTIONAL.test(written);
  const text = `:${nameIn(written)}${optional ? '?' : ''}`;
  return { is: 'parameter', text, optional, pattern: NUMERIC.test(written) ? DIGITS : undefined };
}

export function segmentsOf(path: string): Segment[] {
  return (path.match(SEGMENT) ?? []).filter((it) => it !== '{$}').map(segmentOf);
}

export const routeName = (method: string, segments: readonly Segment[]): string =>
  `${method} /${segments.map(({ text }) => text).join('/')}`;

const FILLABLE = /\[(\w+)\]|\{(\w+)(?::\w+)?(?:=(\w+))?\}/g;

/** The template with its values, then each shorter path that leaves defaults out. See `RouteOf.fills`. */
export function filledPaths(template: string, fills: Readonly<Record<string, string>>): string[] {
  const values = new Map(Object.entries(fills));
  const segments = (template.match(SEGMENT) ?? []).map((written) => {
    let isDefault = false;
    const text = written.replaceAll(FILLABLE, (all, token?: string, key?: string, fallback?: string) => {
      const value = values.get((token ?? key ?? '').toLowerCase());
      isDefault = all === written && value !== undefined && value.toLowerCase() === fallback?.toLowerCase();
      return value ?? all;
    });
    return { text, isDefault };
  });
  const pathOf = (length?: number): string =>
    segments
      .slice(0, length)
      .map(({ text }) => text)
      .join('/');
  const required = segments.findLastIndex(({ text, isDefault }) => !isDefault && !OPTIONAL.test(text));
  const shorter = segments.flatMap(({ isDefault }, at) => (isDefault && at > required ? pathOf(at) : []));
  return [pathOf(), ...shorter.reverse()];
}
