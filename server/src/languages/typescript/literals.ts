/** The strings of a configuration, be it JavaScript, JSON or YAML. It is never run, so only what is spelled out is seen. */

export interface Literal {
  /** Without quotes. The parts of `join(a, 'b', 'c')` are one; what a template computes is left out. */
  text: string;
  /** The keys and variable names that it stands under, outermost first. */
  keys: readonly string[];
}

const TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|`(?:[^`\\]|\\[^])*`|\/(?:[^/\\\n]|\\.){1,200}\/(?=[a-z]*\s*[,.)\]}])|[\w$]+|=>|[^\s\w]/g;
const JOINS = /^(?:join|resolve)$/;

interface Level {
  key?: string;
  /** The parts so far, inside a call that joins a path. */
  parts?: string[];
}

const unquoted = (token: string): string => token.slice(1, -1).replace(/^.*\$\{[^}]*\}\/?/, '');

export function literalsInCode(code: string): Literal[] {
  const tokens = (code.match(TOKEN) ?? []).filter((token) => !/^\/[/*]/.test(token));
  const literals: Literal[] = [];
  const levels: Level[] = [{}];
  const add = (text: string): void =>
    void literals.push({ text, keys: levels.flatMap(({ key }) => key ?? []) });
  for (const [at, token] of tokens.entries()) {
    const [previous = '', next = '', level = {}] = [tokens[at - 1], tokens[at + 1], levels.at(-1)];
    const isString = token.length > 1 && /^['"`]/.test(token);
    const isKey =
      next === ':' ? previous === '{' || previous === ',' : next === '=' && tokens[at + 2] !== '=';
    if (isKey) level.key = isString ? unquoted(token) : token;
    else if (isString && level.parts) level.parts.push(unquoted(token));
    else if (isString && previous !== 'from' && !/^(?:require|import)$/.test(tokens[at - 2] ?? ''))
      add(unquoted(token));
    else if ('([{'.includes(token)) levels.push(token === '(' && JOINS.test(previous) ? { parts: [] } : {});
    else if (')]}'.includes(token) && levels.length > 1) {
      levels.pop();
      if (level.parts?.length) add(level.parts.join('/'));
    } else if (token === ',' || token === ';' || /^(?:const|let|var|export|await)$/.test(token))
      level.key = undefined;
  }
  return literals;
}

/** Block style, and lists on one line. */
export function literalsInYaml(yaml: string): Literal[] {
  let levels: { indent: number; key: string }[] = [];
  return yaml.split('\n').flatMap((line) => {
    const [, margin = '', key, rest = ''] = /^([\s-]*)(?:["']?([\w-]+)["']?:(?=\s|$))?(.*)/.exec(line) ?? [];
    if (key)
      levels = [...levels.filter(({ indent }) => indent < margin.length), { indent: margin.length, key }];
    const keys = levels.map((level) => level.key);
    return (rest.replace(/(^|\s)#.*/, '').match(/[^\s,"'[\]]+/g) ?? []).map((text) => ({ text, keys }));
  });
}
