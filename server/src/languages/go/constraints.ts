/** The expressions of `//go:build` lines. */

type Constraint = (isSet: (tag: string) => boolean) => boolean;

const TOKEN = /&&|\|\||[!()]|[\p{L}\p{N}_.]+/gu;

export const tagsIn = (text: string): string[] =>
  (text.match(TOKEN) ?? []).filter((it) => !/^[&|!()]/.test(it));

/** Undefined when it is malformed. */
export function parseConstraint(text: string): Constraint | undefined {
  const tokens = [...(text.match(TOKEN) ?? [])];
  const take = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;

  function operand(): Constraint | undefined {
    if (take('!')) {
      const inner = operand();
      return inner && ((isSet) => !inner(isSet));
    }
    if (take('(')) {
      const inner = alternatives();
      return take(')') ? inner : undefined;
    }
    const tag = tokens.shift();
    return tag === undefined || /^[&|)]/.test(tag) ? undefined : (isSet) => isSet(tag);
  }

  function joined(operator: '&&' | '||', part: () => Constraint | undefined): Constraint | undefined {
    const parts: Constraint[] = [];
    do {
      const next = part();
      if (!next) return undefined;
      parts.push(next);
    } while (take(operator));
    return (isSet) => parts[operator === '&&' ? 'every' : 'some']((it) => it(isSet));
  }

  const alternatives = (): Constraint | undefined => joined('||', () => joined('&&', operand));
  const whole = alternatives();
  return tokens.length === 0 ? whole : undefined;
}
