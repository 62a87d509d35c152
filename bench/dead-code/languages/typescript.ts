/** Options: `tests`, Vitest's arguments; `source` (`src`); `tsconfig`, the one that builds the source. */
import fs from 'node:fs';
import path from 'node:path';
import { cached } from '../../corpora';
import { newFolder } from '../../processes';
import { camelCase } from '../plants';
import { argumentsIn, output } from '../programs';
import { entriesOf, outline } from './typescript-outline';

/** The last version that reports the members of classes. */
const KNIP = '5.88.1';
const UNUSED_LOCAL = /^(.+?)\((\d+),\d+\): error TS6133: '(#?\w+)'/gm;

const knip = () =>
  cached(`knip-${KNIP}`, (scratch) => {
    const packages = [`knip@${KNIP}`, 'typescript@5.9.3', '@types/node@20'];
    output(scratch, 'npm', ['install', '--silent', '--ignore-scripts', '--prefix', 'tool', ...packages]);
    return path.join(scratch, 'tool');
  });

/** It is given the package's entry points and tests. An export that its own file uses is not called unused. */
function knipFindings(root, { source = 'src', tsconfig = 'tsconfig.json' }) {
  const config = path.join(newFolder(), 'knip.json');
  const entry = [...entriesOf(root, source), `${source}/**/*.{test,spec}.{ts,tsx}`];
  const project = [`${source}/**/*.{ts,tsx}`];
  fs.writeFileSync(
    config,
    JSON.stringify({ entry, project, ignoreExportsUsedInFile: true, vitest: false, eslint: false }),
  );
  const program = path.join(knip(), 'node_modules/knip/bin/knip.js');
  const flags = ['--include', 'files,exports,classMembers', '--reporter', 'json', '--no-exit-code'];
  const { files, issues } = JSON.parse(
    output(root, process.execPath, [program, '-c', config, '-t', tsconfig, ...flags]),
  );
  return [
    ...files.map((file) => ({ file, name: file, start: 1, end: Infinity })),
    ...issues.flatMap(({ file, exports, classMembers }) =>
      [...exports, ...Object.values(classMembers).flat()].map(({ name, line }) => ({ file, name, line })),
    ),
  ];
}

function unusedLocals(root, { tsconfig = 'tsconfig.json' }) {
  const args = [
    require.resolve('typescript/bin/tsc'),
    '-p',
    tsconfig,
    '--noEmit',
    '--noUnusedLocals',
    '--pretty',
    'false',
  ];
  const text = output(root, process.execPath, args, { codes: [0, 1, 2] });
  return [...text.matchAll(UNUSED_LOCAL)].map(([, file, line, name]) => ({ file, line: Number(line), name }));
}

export const typescript = {
  trace(root, { tests = '' }) {
    const folder = newFolder();
    const [results, coverage] = [path.join(folder, 'results.json'), path.join(folder, 'coverage')];
    const flags = ['enabled', 'reportOnFailure', 'reporter=json', `reportsDirectory=${coverage}`].map(
      (it) => `--coverage.${it}`,
    );
    const args = [
      'node_modules/vitest/vitest.mjs',
      'run',
      '--reporter=json',
      `--outputFile=${results}`,
      ...flags,
    ];
    const log = output(root, process.execPath, [...args, ...argumentsIn(tests)], { codes: [0, 1] });
    const report = path.join(coverage, 'coverage-final.json');
    if (!fs.existsSync(report))
      throw new Error(`Vitest wrote no coverage in ${root}. Is it installed?\n${log.slice(-2000)}`);
    const { numPassedTests, numFailedTests } = JSON.parse(fs.readFileSync(results, 'utf8'));
    return {
      summary: `${numPassedTests} passed, ${numFailedTests} failed`,
      executed: Object.entries(JSON.parse(fs.readFileSync(report, 'utf8'))).flatMap(([file, { fnMap, f }]) =>
        Object.keys(fnMap).flatMap((id) =>
          f[id] > 0 ? { file: path.relative(root, file), line: fnMap[id].loc.start.line } : [],
        ),
      ),
    };
  },

  outline,

  /** knip leaves what is not exported to the compiler, so the two together are the fair peer. */
  peers(root, options) {
    const found = knipFindings(root, options);
    return { knip: found, 'knip and tsc': [...found, ...unusedLocals(root, options)] };
  },

  scopeOf: (file) => file,
  isPrivateName: (name) => /^[a-z]+[A-Z]\w+$/.test(name) && !(name in globalThis),
  spell: (words) => camelCase(words),
  bodies: [
    'const result = items.map((item) => item.trim()).filter(Boolean)',
    "const result: string[] = []\nfor (const item of items) {\n  const [key, value] = item.split('=')\n  result.push(value ?? key)\n}",
    'const seen = new Map<string, number>()\nfor (const item of items) {\n  seen.set(item, (seen.get(item) ?? 0) + 1)\n}\nconst result = [...seen.keys()]',
  ],
  write({ name, callee, isMethod, isPrivate, body }) {
    const next = callee ? `${isMethod ? 'this.' : ''}${callee}(result, depth - 1)` : 'result.slice(depth)';
    const code = `${body}\nreturn depth > 0 ? ${next} : result`.replaceAll(/^/gm, '  ');
    const head = isMethod ? (isPrivate ? 'private ' : '') : isPrivate ? 'function ' : 'export function ';
    return `${head}${name}(items: string[], depth = 1): string[] {\n${code}\n}`;
  },
};
