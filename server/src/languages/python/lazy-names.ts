/** A module's `__getattr__` that serves only the names which the module spells out. */
const HOOK = /^def __getattr__\((\w+)[^\n]*\n((?:[ \t]+[^\n]*\n?|\n)+)/m;
const STRINGS = String.raw`(?:\s*["']\w+["']\s*,?)+\s*`;

function isClosedTest(condition: string, parameter: string, text: string): boolean {
  return condition.split(/\s+or\s+/).every((part) => {
    if (new RegExp(`^${parameter} (?:== ["']\\w+["']|in [[({]${STRINGS}[\\])}])$`).test(part)) return true;
    const table = new RegExp(`^${parameter} in (\\w+)$`).exec(part)?.[1];
    const literal =
      table && new RegExp(`^${table}(?::[^=\\n]+)? = [[({]([^]*?)[\\])}]$`, 'm').exec(text)?.[1];
    const grows = new RegExp(
      `\\b${table}(?:\\.(?:update|add|append|extend|setdefault)\\b|\\[.*\\] = | [|+]=)`,
    );
    return !!literal && /^\s*["']/.test(literal) && !/\*|\bfor\b/.test(literal) && !grows.test(text);
  });
}

/** The module's text without its `__getattr__`, if that only tests for other names, and then raises. */
export function withoutHookFor(text: string, name: string): string {
  const [hook, parameter, body] = HOOK.exec(text) ?? [];
  if (!hook || !parameter || !body || text.includes(`"${name}"`) || text.includes(`'${name}'`)) return text;
  const lines = body.replace(/^\s*"""[^]*?"""/, '').split('\n');
  const code = lines.filter((line) => !/^\s*(?:#|$|[\])}])/.test(line));
  const indent = code[0]?.search(/\S/);
  const statements = code.filter((line) => line.search(/\S/) === indent).map((line) => line.trim());
  const isClosed = statements.slice(0, -1).every((statement) => {
    const condition = /^(?:el)?if (.*):$/.exec(statement)?.[1];
    return condition ? isClosedTest(condition, parameter, text) : /^(?:import|from|msg =) /.test(statement);
  });
  return isClosed && statements.at(-1)?.startsWith('raise ') ? text.replace(hook, '') : text;
}
