import picomatch from 'picomatch';
import type { GraphSymbol, SourceFile } from '../../model/snapshot';

/** `file`: the pattern names the symbol's whole file. `symbol`: it names the symbol. */
type Match = (file: SourceFile, symbol: GraphSymbol) => 'file' | 'symbol' | undefined;

const OPTIONS = { dot: true };
const compiled = new WeakMap<readonly string[], Match>();

function compile(pattern: string): Match {
  const [, fileGlob, nameGlob] = /^(.*?[^\\.])#(.+)$/s.exec(pattern) ?? [];
  const isFile = picomatch((fileGlob ?? pattern).replace(/^\.\//, '') || '**', OPTIONS);
  const isName = picomatch(nameGlob ?? pattern, OPTIONS);
  let last: { file: SourceFile; matches: boolean } | undefined;
  return (file, { qualifiedName, name, kind }) => {
    if (last?.file !== file) last = { file, matches: isFile(file.relativePath) };
    if (!nameGlob && last.matches) return 'file';
    const inReach = kind !== 'module' && (!nameGlob || last.matches);
    return inReach && (isName(qualifiedName) || (!nameGlob && isName(name))) ? 'symbol' : undefined;
  };
}

/** For `entryPoints` and `ignoreDead`: `file glob`, `file glob#qualified name glob`, or a name glob. */
export function matcherOf(patterns: readonly string[]): Match {
  let match = compiled.get(patterns);
  if (!match) {
    const all = patterns.filter(Boolean).map(compile);
    match = (file, symbol) =>
      all
        .map((one) => one(file, symbol))
        .sort()
        .find(Boolean);
    compiled.set(patterns, match);
  }
  return match;
}
