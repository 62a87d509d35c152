import { baseName } from '../common/paths';
import { hasSourceExtension } from './files';

// These take a module's path without its extension.
const RUNNER = /^(node|nodemon|tsx|ts-node(-dev|-esm)?|babel-node|vite-node|esno|jiti)$/;
// These take a file without running it or keeping its exports.
const INSPECTOR = /^(eslint|prettier|biome|oxlint|xo|standard|rm|rimraf|del|cp|mv|cat|echo|chmod|touch|git)$/;
const LOADING_FLAG =
  /\s(?:-[rR]|--(?:require|import|loader|(?:test-)?reporters?|env|config|plugin))[\s=]+["']?([^\s"']+\/[^\s"']+)/g;

/** The paths of the modules that a package script runs or builds, as written. Globs are left out. */
export function modulesInScript(script: string): string[] {
  return script.split(/[&|;]+/).flatMap((command) => {
    const words = command.split(/[\s"'=,]+/).filter((word) => word !== '' && !/^-|[*{$]/.test(word));
    const programs = words.map(baseName);
    if (programs.some((program) => INSPECTOR.test(program))) return [];
    const runner = programs.findIndex((program) => RUNNER.test(program));
    const loaded = [...command.matchAll(LOADING_FLAG)].flatMap((found) => found[1] ?? []);
    return words.filter(
      (word, at) => hasSourceExtension(word) || loaded.includes(word) || (runner >= 0 && at === runner + 1),
    );
  });
}
