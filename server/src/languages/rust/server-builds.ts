/** What rust-analyzer's answers depend on, and what it does not see. */
import fs from 'node:fs';
import path from 'node:path';
import type { CompilationUnits, Definition } from '../../model/servers';
import { textOnDisk } from '../common/programs';

const dirname = (file: string): string => path.posix.dirname(file);

/**
 * An `impl` counts wherever it stands, so a file sees all of its package, and of the packages that its manifest
 * mentions. Tests, examples and benchmarks see their package, which does not see them.
 */
export function packagesOf(sources: readonly string[]): CompilationUnits {
  const known = new Map<string, string>();
  const packageOf = (folder: string): string => {
    let found = known.get(folder);
    if (found === undefined) {
      const isTop = dirname(folder) === folder || fs.existsSync(`${folder}/Cargo.toml`);
      known.set(folder, (found = isTop ? folder : packageOf(dirname(folder))));
    }
    return found;
  };
  const packages = new Set(sources.map((file) => packageOf(dirname(file))));
  const byName = new Map<string, string[]>();
  for (const folder of packages) {
    const name = /^\[package\][^]*?^\s*name\s*=\s*["']([\w-]+)/m.exec(
      textOnDisk(`${folder}/Cargo.toml`),
    )?.[1];
    if (name) byName.set(name, [...(byName.get(name) ?? []), folder]);
  }
  return {
    of(file) {
      const folder = packageOf(dirname(file));
      const part = /^\/(tests|examples|benches)\//.exec(file.slice(folder.length))?.[1];
      return part ? `${folder}/${part}` : folder;
    },
    usedBy(unit) {
      if (!packages.has(unit)) return [dirname(unit)];
      const words = new Set(textOnDisk(`${unit}/Cargo.toml`).match(/[\w-]+/g));
      return [...words].flatMap((word) => byName.get(word) ?? []);
    },
  };
}

const ANY_CONDITION = /#\[cfg\(|\bcfg_(if|select)!/;
const BESIDES_TEST = /#\[cfg\((?!test\))|\bcfg_(if|select)!/;

/** Whether a `cfg` stands on the item at this line, or on an item around it, going by indentation. */
function isConditional(text: string, line: number, condition = ANY_CONDITION): boolean {
  let indent = Infinity;
  let inHeader = true;
  for (const row of text.split('\n', line).reverse()) {
    const own = row.search(/\S/);
    if (own < 0 || own > indent) continue;
    if (own < indent) inHeader = true;
    else if (/^\s*[}]|;\s*$|[}]\s*$/.test(row)) inHeader = false;
    indent = own;
    if (inHeader && condition.test(row)) return true;
  }
  return false;
}

function isConditionalModule(file: string, textOf: (path: string) => string): boolean {
  const folder = dirname(file);
  const declaration = new RegExp(
    `\\bmod ${path.posix.basename(file, '.rs').replace(/\W/g, '.')};|[/"]${path.posix.basename(file).replace(/\W/g, '.')}"`,
  );
  const parents = [
    `${folder}.rs`,
    ...['mod.rs', 'lib.rs', 'main.rs'].map((it) => path.posix.join(folder, it)),
  ];
  return parents.map(textOf).some((text) => {
    const line = text.split('\n').findIndex((row) => declaration.test(row));
    return line >= 0 && isConditional(text, line + 1);
  });
}

/** Without a `cfg`, namesakes are the methods of two traits, or belong to two modules. */
export function isVariant(named: Definition, other: Definition, textOf: (path: string) => string): boolean {
  if (named.path !== other.path) return [named, other].every((it) => isConditionalModule(it.path, textOf));
  const [both, text] = [[named, other], textOf(named.path)];
  // A test's stand-in is a variant of what is built otherwise, but two items of one test module are not.
  return (
    both.every(({ line }) => isConditional(text, line)) &&
    both.some(({ line }) => isConditional(text, line, BESIDES_TEST))
  );
}
