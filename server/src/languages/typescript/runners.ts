import { literally } from '../../common/text';
import type { Invocation, ReadText, RunnerTest, TestRunner } from '../../model/runners';
import { asArgument, distinct, foldersAbove, fromFolder, holdsAny, inFolder } from '../common/runners';
import { titlePattern } from './test-titles';

const CONFIGURATIONS = {
  vitest: ['vitest.config', 'vitest.workspace'],
  jest: ['jest.config'],
  mocha: ['.mocharc'],
};
type Id = keyof typeof CONFIGURATIONS;
const IDS = Object.keys(CONFIGURATIONS) as Id[];
const EXTENSIONS = ['ts', 'js', 'mjs', 'mts', 'cjs', 'cts', 'json', 'jsonc', 'yml', 'yaml'];
const IMPORTED_RUNNER =
  /(?:from|require\()\s*['"](vitest|mocha|@jest\/globals|node:test|bun:test|@playwright\/test|ava|tape?|uvu)['"]|\b(Deno\.test|cy\.visit)\(/;

interface Manifest {
  scripts?: Record<string, unknown>;
  dependencies?: object;
  devDependencies?: object;
}

function manifestIn(folder: string, read: ReadText): Manifest | undefined {
  try {
    return Object(JSON.parse(read(inFolder(folder, 'package.json')) ?? '')) as Manifest;
  } catch {
    return undefined;
  }
}

const testScriptOf = (manifest?: Manifest): string =>
  typeof manifest?.scripts?.test === 'string' ? manifest.scripts.test : '';

const startsIn = (id: Id) => new RegExp(`(?:^|[\\s/])_?${id}(?:\\.m?js)?(?=\\s|$)`);

/** The runners that a package uses, the surest first. */
function runnersIn(folder: string, read: ReadText): Id[] {
  const manifest = manifestIn(folder, read);
  if (!manifest) return [];
  const files = (id: Id) => CONFIGURATIONS[id].flatMap((name) => EXTENSIONS.map((it) => `${name}.${it}`));
  return [
    ...IDS.filter((id) => startsIn(id).test(testScriptOf(manifest))),
    ...IDS.filter((id) => id in manifest || holdsAny(folder, files(id), read)),
    ...IDS.filter((id) => id in { ...manifest.dependencies, ...manifest.devDependencies }),
  ];
}

const known = new WeakMap<ReadText, Map<string, Id[]>>();

function folderOf(id: Id, path: string, read: ReadText, assumed: boolean): string | undefined {
  const byFolder = known.get(read) ?? new Map<string, Id[]>();
  known.set(read, byFolder);
  const usedIn = (folder: string) => {
    if (!byFolder.has(folder)) byFolder.set(folder, runnersIn(folder, read));
    return byFolder.get(folder) ?? [];
  };
  const above = foldersAbove(path);
  const [, module, global] = IMPORTED_RUNNER.exec(read(path) ?? '') ?? [];
  const chosen = module?.replace('@jest/globals', 'jest') ?? global ?? above.flatMap(usedIn)[0];
  if (!assumed && chosen !== id) return undefined;
  return above.find((it) => usedIn(it).includes(id)) ?? above.find((it) => manifestIn(it, read)) ?? '';
}

/** A test script that is one call of the runner may hold what the tests cannot run without. */
function starter(id: Id, folder: string, read: ReadText): { program: string; args: string[] } {
  const script = testScriptOf(manifestIn(folder, read)).trim();
  const isBare = new RegExp(`^${id}(?:\\s+(?:run|--run|--coverage))*$`).test(script);
  return startsIn(id).test(script) && !isBare && !/[&|;<>`]|watch/.test(script)
    ? { program: 'npm', args: ['test', '--'] }
    : { program: 'npx', args: ['--no', '--', id] };
}

function installIn(folder: string, read: ReadText): string[] {
  const has = (name: string) => foldersAbove(inFolder(folder, name)).some((it) => holdsAny(it, [name], read));
  if (has('pnpm-lock.yaml')) return ['corepack enable && pnpm install --frozen-lockfile'];
  if (has('yarn.lock')) return ['corepack enable && yarn install'];
  if (has('bun.lock') || has('bun.lockb')) return ['npx --yes bun install'];
  return [has('package-lock.json') ? 'npm ci' : 'npm install'];
}

interface Dialect {
  label: string;
  version: string;
  flags: string[];
  titleFlag: string;
  /** The argument that picks a file. */
  file(path: string): string;
  limits: string[];
}

function runner(id: Id, dialect: Dialect): TestRunner {
  return {
    id,
    label: dialect.label,
    kit: {
      parts: ['node', id],
      image: 'node:22',
      install: installIn,
      needs: `Node 18.19 or later, and ${dialect.label} ${dialect.version} or later in the project`,
      limits: [
        ...dialect.limits,
        'A child process or worker counts for the test that starts it, and a process is not seen if it is killed.',
      ],
    },
    folderOf: (path, read, assumed) => folderOf(id, path, read, assumed),
    commands(tests, folder, read) {
      const { program, args } = starter(id, folder, read);
      const lines = new Map(
        distinct(tests.map(({ path }) => path)).map((it) => [it, read(it)?.split(/\r\n|\r|\n/)]),
      );
      const patterns = new Map(tests.map((it) => [it, titlePattern(it, lines.get(it.path) ?? [])]));
      const wholeFiles = new Set(
        tests.filter((it) => patterns.get(it) === undefined).map(({ path }) => path),
      );
      const invocation = (some: RunnerTest[], filter: string[]): Invocation[] => {
        const files = distinct(some.map(({ path }) => dialect.file(asArgument(fromFolder(folder, path)))));
        const all = [...args, ...dialect.flags, ...files, ...filter];
        return some.length > 0 ? [{ program, args: all, tests: some.length }] : [];
      };
      const titled = tests.filter(({ path }) => !wholeFiles.has(path));
      const titles = distinct(titled.flatMap((it) => patterns.get(it) ?? []));
      return [
        ...invocation(
          tests.filter(({ path }) => wholeFiles.has(path)),
          [],
        ),
        ...invocation(titled, [dialect.titleFlag, `(?:^| )(?:${titles.join('|')})`]),
      ];
    },
  };
}

export const runners: readonly TestRunner[] = [
  runner('vitest', {
    label: 'Vitest',
    version: '2',
    flags: ['--run'],
    titleFlag: '-t',
    file: (path) => path,
    limits: [
      'Concurrent tests share what runs while they overlap.',
      'Projects that run in a browser or in a pool of their own are not measured.',
    ],
  }),
  runner('jest', {
    label: 'Jest',
    version: '28',
    flags: [],
    titleFlag: '-t',
    file: (path) => `${literally(path)}$`,
    limits: [
      'Concurrent tests share what runs while they overlap.',
      'With a testRunner other than jest-circus, a row is a whole file.',
    ],
  }),
  runner('mocha', {
    label: 'Mocha',
    version: '9',
    flags: [],
    titleFlag: '--grep',
    file: (path) => path,
    limits: [],
  }),
];
