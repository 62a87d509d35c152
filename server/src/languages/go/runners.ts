import { groupBy } from '../../common/collections';
import { literally } from '../../common/text';
import type { Invocation, RunnerTest, TestRunner } from '../../model/runners';
import { folderOf } from '../common/paths';
import { distinct, foldersAbove, fromFolder, holdsAny } from '../common/runners';

/** The go command passes over these. */
const IGNORED = /(?:^|\/)(?:testdata\/|[._])/;

/** Undefined for a whole file, and for a method of a suite, which only some test function can run. */
function nameOf({ captured, chain }: RunnerTest, text: string): string | undefined {
  if (captured !== undefined) return captured;
  const [test] = chain;
  return chain.length === 1 && test && text.includes(`func ${test.name}(`) ? test.name : undefined;
}

export const goTest: TestRunner = {
  id: 'go',
  label: 'go test',
  kit: {
    parts: ['go'],
    image: 'golang:1',
    install: () => ['go mod download'],
    needs: 'Go 1.20 or later',
    limits: [
      'Subtests share the row of their test.',
      'Go does not measure _test.go files, nor programs that a test builds for itself.',
    ],
  },
  folderOf(path, read, assumed) {
    const module = foldersAbove(path).find((it) => holdsAny(it, ['go.mod'], read));
    if (assumed) return module ?? '';
    return module !== undefined && !IGNORED.test(fromFolder(module, path)) ? module : undefined;
  },
  commands(tests, folder, read) {
    const packageOf = ({ path }: RunnerTest) => `./${folderOf(fromFolder(folder, path))}`.replace(/\/$/, '');
    return [...groupBy(tests, packageOf)].map(([name, members]): Invocation => {
      const names = members.map((test) => nameOf(test, read(test.path) ?? ''));
      const known = distinct(names.filter((it) => it !== undefined));
      const matching = (some: string[]) => `^(${some.map(literally).join('|')})$`;
      const benchmarks = known.filter((it) => it.startsWith('Benchmark'));
      const args = [
        ...(names.includes(undefined) ? [] : ['-run', matching(known)]),
        ...(benchmarks.length > 0 ? ['-bench', matching(benchmarks), '-benchtime', '1x'] : []),
      ];
      return { program: 'go', args: ['test', name, ...args], tests: members.length };
    });
  },
};
