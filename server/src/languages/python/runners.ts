import type { ReadText, RunnerTest, TestRunner } from '../../model/runners';
import {
  asArgument,
  distinct,
  foldersAbove,
  fromFolder,
  holdsAny,
  inFolder,
  literally,
} from '../common/runners';

const CONFIGURATIONS: readonly (readonly [string, RegExp])[] = [
  ...['pytest.ini', '.pytest.ini', 'pytest.toml', '.pytest.toml'].map((name) => [name, /^/] as const),
  ['pyproject.toml', /^\[tool\.pytest\b/m],
  ['tox.ini', /^\[pytest\]/m],
  ['setup.cfg', /^\[tool:pytest\]/m],
];
const PROJECTS = ['pyproject.toml', 'setup.py', 'setup.cfg'];
const REQUIREMENTS = ['', '-dev', '_dev', '-test', '/dev', '/test'].map((it) => `requirements${it}.txt`);
/** Django's own ways to run tests, which pytest cannot stand in for without a plugin. */
const OTHER_RUNNERS = ['manage.py', 'runtests.py'];

function folderOf(path: string, read: ReadText, assumed: boolean): string | undefined {
  const above = foldersAbove(path);
  const says = (folder: string, name: string, pattern: RegExp) => {
    const text = read(inFolder(folder, name));
    return text !== undefined && pattern.test(text);
  };
  const configured = above.find((it) => CONFIGURATIONS.some(([name, section]) => says(it, name, section)));
  if (configured !== undefined) return configured;
  const isUsed = (folder: string) =>
    holdsAny(folder, ['conftest.py'], read) ||
    [...PROJECTS, ...REQUIREMENTS].some((name) => says(folder, name, /\bpytest\b/));
  const isClaimed = assumed || !above.some((it) => holdsAny(it, OTHER_RUNNERS, read)) || above.some(isUsed);
  return isClaimed ? (above.find((it) => holdsAny(it, PROJECTS, read)) ?? '') : undefined;
}

/** One node id that pytest cannot find stops its whole run, so a doubtful name gives way to what is around it. */
function namesOf({ path, captured, chain }: RunnerTest, read: ReadText): string[] {
  const text = read(path) ?? '';
  const declares = (name: string, rest = '\\b') =>
    new RegExp(`^\\s*(?:class|def|async def)\\s+${literally(name)}${rest}`, 'mu').test(text);
  if (captured !== undefined) {
    const names = captured.split('::');
    const missing = names.findIndex((name) => !declares(name, '\\s*[(:[]'));
    return missing < 0 ? names : names.slice(0, missing);
  }
  const isCollected = ({ kind, name }: RunnerTest['chain'][number]) =>
    kind === 'test' ||
    (kind === 'class' && (name.startsWith('Test') || declares(name, '\\([^)]*TestCase\\b')));
  return chain.every(isCollected) ? chain.map(({ name }) => name) : [];
}

function interpreterFor(folder: string, read: ReadText): string {
  const isWindows = process.platform === 'win32';
  const environment = ['.venv', 'venv'].find((it) => holdsAny(folder, [`${it}/pyvenv.cfg`], read));
  if (environment) return `./${environment}/${isWindows ? 'Scripts/python.exe' : 'bin/python'}`;
  return isWindows ? 'python' : 'python3';
}

export const pytest: TestRunner = {
  id: 'pytest',
  label: 'pytest',
  kit: {
    parts: ['pytest'],
    image: 'python:3.13',
    install: (folder, read) => [
      'python -m pip install pytest coverage',
      ...REQUIREMENTS.filter((it) => holdsAny(folder, [it], read)).map(
        (it) => `python -m pip install -r ${it}`,
      ),
      ...(holdsAny(folder, PROJECTS, read) ? ["python -m pip install -e '.[test,tests,testing,dev]'"] : []),
    ],
    needs: 'pytest and coverage.py 7 in the environment of the tests, which PYTHON can name',
    limits: ['A child process is not seen if it is killed, or started without PYTHONPATH.'],
  },
  folderOf,
  commands(tests, folder, read) {
    const ids = distinct(
      tests.map((test) => [asArgument(fromFolder(folder, test.path)), ...namesOf(test, read)].join('::')),
    );
    const all = new Set(ids);
    const isInsideAnother = (id: string) =>
      [...id.matchAll(/::/g)].some((it) => all.has(id.slice(0, it.index)));
    const args = ['-m', 'pytest', ...ids.filter((id) => !isInsideAnother(id))];
    return [{ program: interpreterFor(folder, read), args, tests: tests.length }];
  },
};
