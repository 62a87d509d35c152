import { groupBy } from '../../common/collections';
import type { Invocation, ReadText, RunnerTest, TestRunner } from '../../model/runners';
import { asArgument, distinct, foldersAbove, fromFolder, inFolder } from '../common/runners';

const manifestIn = (folder: string, read: ReadText) => read(inFolder(folder, 'Cargo.toml'));

const packageOf = (path: string, read: ReadText) =>
  foldersAbove(path).find((it) => manifestIn(it, read) !== undefined);

function folderOf(path: string, read: ReadText, assumed: boolean): string | undefined {
  const own = packageOf(path, read);
  if (own === undefined) return assumed ? '' : undefined;
  const workspace = foldersAbove(path).find((it) => /^\[workspace[\].]/m.test(manifestIn(it, read) ?? ''));
  if (workspace === undefined) return own;
  const excluded = /^\[workspace\][^]*?^exclude\s*=\s*\[([^\]]*)/m.exec(
    manifestIn(workspace, read) ?? '',
  )?.[1];
  const isExcluded = [...(excluded ?? '').matchAll(/["'](?:\.\/)?([^"']+?)\/?["']/g)].some(([, it = '']) =>
    `${own}/`.startsWith(`${inFolder(workspace, it)}/`),
  );
  return isExcluded ? own : workspace;
}

/** Whether the function is one test under its own name, and not the pattern of several that a macro makes. */
function isPlain({ path, chain }: RunnerTest, read: ReadText): boolean {
  const test = chain.at(-1);
  if (test?.kind !== 'test') return false;
  const header = (read(path) ?? '').split('\n').slice(test.startLine - 1, test.line);
  return (
    /#\[(?:\w+::)*test[\](]/.test(header.join('\n')) && !/case|rstest|matrix/.test(header.slice(0, -1).join())
  );
}

/** Without a capture the modules above the file are unknown, so the name is matched as a part of the path. */
const filterOf = ({ captured, chain }: RunnerTest): string =>
  captured ?? chain.map(({ name }) => name).join('::');

export const cargoTest: TestRunner = {
  id: 'cargo',
  label: 'cargo test',
  kit: {
    parts: ['cargo'],
    image: 'rust:1',
    install: () => ['cargo fetch'],
    needs: 'Rust 1.70 or later, and no LLVM tools',
    limits: [
      'A target with a harness of its own is one row for its whole file.',
      'Doctests are not run, and a child process is not seen if it is killed.',
    ],
  },
  folderOf,
  commands(tests, folder, read) {
    return [...groupBy(tests, ({ path }) => packageOf(path, read) ?? folder)].map(
      ([own, members]): Invocation => {
        const manifest = asArgument(fromFolder(folder, inFolder(own, 'Cargo.toml')));
        const isExample = members.some(({ path }) => fromFolder(own, path).startsWith('examples/'));
        const filters = distinct(members.map(filterOf));
        const isExact = members.every((test) => test.captured !== undefined && isPlain(test, read));
        const args = [
          ...['test', '--no-fail-fast', '--tests', ...(isExample ? ['--examples'] : [])],
          ...(own === folder ? [] : ['--manifest-path', manifest]),
          ...(filters.includes('') ? [] : ['--', ...(isExact ? ['--exact'] : []), ...filters]),
        ];
        return { program: 'cargo', args, tests: members.length };
      },
    );
  },
};
