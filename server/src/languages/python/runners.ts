import { firstOf } from '../../common/collections';
import { literally } from '../../common/text';
import type { ReadText, TestRunner } from '../../model/runners';
import { baseName } from '../common/paths';
import { asArgument, distinct, foldersAbove, fromFolder, holdsAny, inFolder } from '../common/runners';
import { namesOf } from './node-ids';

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

/** Whether pytest would collect a file of this name, under the `python_files` of a configuration. */
function isCollected(path: string, configuration = ''): boolean {
  const written = /^python_files\s*[=:]\s*(\[[^\]]*|.*(?:\n[ \t]+\S.*)*)/m.exec(configuration)?.[1];
  const patterns = (written ?? 'test_*.py *_test.py').match(/[^\s"',[\]]+/g) ?? [];
  const expressions = patterns.map((it) =>
    it
      .split('*')
      .map(literally)
      .join(it.includes('/') ? '.*' : '[^/]*'),
  );
  return new RegExp(`(?:^|/)(?:${expressions.join('|')})$`).test(path);
}

function configurationIn(folder: string, read: ReadText): string | undefined {
  return firstOf(CONFIGURATIONS, ([name, section]) => {
    const text = read(inFolder(folder, name));
    return text !== undefined && section.test(text) ? text : undefined;
  });
}

function folderOf(path: string, read: ReadText, assumed: boolean): string | undefined {
  const above = foldersAbove(path);
  const configured = above.find((it) => configurationIn(it, read) !== undefined);
  const configuration = configured === undefined ? undefined : configurationIn(configured, read);
  // `tests.py` is unittest's usual name, and pytest runs it when it is named.
  if (!assumed && !isCollected(path, configuration) && baseName(path) !== 'tests.py') return undefined;
  if (configured !== undefined) return configured;
  const isUsed = (folder: string) =>
    holdsAny(folder, ['conftest.py'], read) ||
    [...PROJECTS, ...REQUIREMENTS].some((name) => /\bpytest\b/.test(read(inFolder(folder, name)) ?? ''));
  const isClaimed = assumed || !above.some((it) => holdsAny(it, OTHER_RUNNERS, read)) || above.some(isUsed);
  return isClaimed ? (above.find((it) => holdsAny(it, PROJECTS, read)) ?? '') : undefined;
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
    const configuration = configurationIn(folder, read) ?? '';
    const ids = distinct(
      tests.map((test) =>
        [
          asArgument(fromFolder(folder, test.path)),
          ...namesOf(test, read(test.path) ?? '', configuration),
        ].join('::'),
      ),
    );
    const all = new Set(ids);
    const isInsideAnother = (id: string) =>
      [...id.matchAll(/::/g)].some((it) => all.has(id.slice(0, it.index)));
    const args = ['-m', 'pytest', ...ids.filter((id) => !isInsideAnother(id))];
    return [{ program: interpreterFor(folder, read), args, tests: tests.length }];
  },
};
