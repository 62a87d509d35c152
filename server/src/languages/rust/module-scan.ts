/** Finds the files that a source file makes part of its crate. The module tree is needed before any file is parsed. */

export interface DeclaredModule {
  /** The inline modules around it, as folders. */
  folders: string[];
  /** Empty for a file that `include!` pastes in. */
  name: string;
  /** What `#[path]` or `include!` says. `usual` is false when no build looks where the name leads. */
  paths: string[];
  usual: boolean;
  isPublic: boolean;
  testOnly: boolean;
}

const TOKEN = new RegExp(
  [
    String.raw`//.*|/\*|\b[bc]?r(#*)"[^]*?"\1|"(?:\\[^]|[^"\\])*"|'(?:\\.[^']{0,8}|[^'\\])'|[{};]`,
    String.raw`#\[\s*(?:cfg|cfg_attr|path)\b(?<attribute>(?:"[^"\n]*"|[^\]"]){0,2000})\]`,
    String.raw`(?<visible>\bpub\s+)?\bmod\s+(?:r#)?(?<name>[\p{L}\p{N}_]+)\s*(?<end>[{;])`,
    String.raw`\bmacro_rules!\s*\w+\s*\{`,
    String.raw`\binclude!\s*\(\s*"(?<included>[^"\n]+)"`,
  ].join('|'),
  'gu',
);
const TEST_ONLY = /^#\[\s*cfg\(\s*(all\(([^()]*,)?\s*)?test\s*[,)]/;

/** Block comments nest. */
function endOfComment(text: string, from: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = from;
  for (let depth = 1; depth > 0;) {
    const mark = marks.exec(text);
    if (!mark) return text.length;
    depth += mark[0] === '/*' ? 1 : -1;
  }
  return marks.lastIndex;
}

export function scanModules(text: string): DeclaredModule[] {
  if (!/\bmod\s+[^\s{;]+\s*;|\binclude!/.test(text)) return [];
  const found: DeclaredModule[] = [];
  const blocks: (DeclaredModule | 'macro' | undefined)[] = [];
  let attributes: string[] = [];
  const tokens = new RegExp(TOKEN);
  for (let token = tokens.exec(text); token; token = tokens.exec(text)) {
    const { attribute, visible, name, end, included } = token.groups ?? {};
    if (token[0] === '/*') tokens.lastIndex = endOfComment(text, tokens.lastIndex);
    else if (attribute !== undefined) attributes.push(token[0]);
    else if (token[0] === '{') blocks.push(undefined);
    else if (token[0].startsWith('macro_rules')) blocks.push('macro');
    else if (token[0] === '}') blocks.pop();
    if (name !== undefined || included !== undefined) {
      const around = blocks.filter((it) => typeof it === 'object');
      const module: DeclaredModule = {
        folders: around.map((it) => it.paths[0] ?? it.name),
        name: name ?? '',
        paths: included
          ? [included]
          : attributes.flatMap((it) => /\bpath\s*=\s*"([^"]*)"/.exec(it)?.[1] ?? []),
        usual: !included && !attributes.some((it) => /^#\[\s*path/.test(it)),
        isPublic: (!!visible || !!included) && around.every((it) => it.isPublic),
        testOnly: attributes.some((it) => TEST_ONLY.test(it)) || around.some((it) => it.testOnly),
      };
      if (end === '{') blocks.push(module);
      // A macro declares its modules wherever it is used.
      else if (!blocks.includes('macro')) found.push(module);
    }
    if (/[{};]$/.test(token[0]) && !token[0].startsWith('//')) attributes = [];
  }
  return found;
}
