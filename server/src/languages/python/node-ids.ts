/** One node id that pytest cannot find stops its whole run, so a doubtful name gives way to what is around it. */
import { linesOf, literally } from '../../common/text';
import type { RunnerTest } from '../../model/runners';

/** A module that skips itself has no node ids. */
const SKIPS_ITSELF =
  /^(?:\S.*)?\bimportorskip\(|\ballow_module_level\s*=\s*True|^(?:\S.*\n\s+)?raise [\w.]*SkipTest\b/m;
const OWN_NAMING = /^python_(?:functions|classes)\s*[=:]/m;

const indentOf = (line: string): number => line.search(/\S/);

/** A class from its first line on. `indent` is that of its members. */
function classIn(lines: readonly string[]): { header: string; body: string; indent: number } {
  const code = lines.filter((line) => !/^\s*(?:#|$)/.test(line));
  const opening = code.findIndex((line) => /:\s*(?:#.*)?$|\):/.test(line)) + 1;
  const rest = code.slice(opening);
  const end = rest.findIndex(
    (line) => /^\s*(?:class|def|async) /.test(line) && indentOf(line) <= indentOf(code[0] ?? ''),
  );
  return {
    header: code.slice(0, opening).join(' '),
    body: rest.slice(0, end < 0 ? undefined : end).join('\n'),
    indent: indentOf(rest[0] ?? ''),
  };
}

/** For a test that no capture has seen under the name that it is written with. */
function isSureToBeCollected({ chain, inherited }: RunnerTest, text: string): boolean {
  const lines = linesOf(text);
  let expected = 0;
  return chain.every(({ kind, name, line }) => {
    const word = literally(name);
    if (new RegExp(`^[ \\t]*(?:del\\s.*\\b${word}\\b|${word}\\s*=)`, 'mu').test(text)) return false;
    if (kind === 'test' && inherited) return true;
    // One that is indented further stands under an `if` or a `try`.
    if (indentOf(lines[line - 1] ?? '') !== expected) return false;
    if (kind !== 'class') return kind === 'test';
    const { header, body, indent } = classIn(lines.slice(line - 1));
    expected = indent;
    if (/\bABC(?:Meta)?\b/.test(header)) return false;
    if (/\(.*TestCase\b/.test(header)) return true;
    return (
      name.startsWith('Test') &&
      !new RegExp(`^[ \\t]{${Math.max(0, indent)}}def __(?:init|new)__\\b`, 'm').test(body)
    );
  });
}

/** The parts of a node id after its path. `text` is that of the test's file. */
export function namesOf(test: RunnerTest, text: string, configuration: string): string[] {
  const { captured, inherited, chain } = test;
  if ((captured === undefined && chain.length === 0) || SKIPS_ITSELF.test(text)) return [];
  if (captured === undefined) {
    const isPlain = !text.includes('__test__') && !OWN_NAMING.test(configuration);
    return isPlain && isSureToBeCollected(test, text) ? chain.map(({ name }) => name) : [];
  }
  const names = captured.split('::');
  const missing = names.findIndex(
    (name) => !new RegExp(`^\\s*(?:class|def|async def)\\s+${literally(name)}\\s*[(:[]`, 'mu').test(text),
  );
  return missing < 0 || (inherited && missing > 0 && missing === names.length - 1)
    ? names
    : names.slice(0, missing);
}
