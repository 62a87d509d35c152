/** What users have stored must open in every later version. Never regenerate a sample: add one. */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { foldersOf } from '../../src/store/folders';
import { SHOP } from '../coverage/support';
import { fixtures, folderWith } from '../support/folders';
import { answerOf, env } from './harness';

const project = path.dirname(fixtures);
const stored = (...segments) => path.join(fixtures, 'stored', ...segments);
const read = (...segments) => fs.readFileSync(path.join(...segments), 'utf8');

/** The workspace that `release-1.0.0` was made in. Its records lapse if a byte changes. */
const BELLS = {
  'bells.ts': `class Bell { ring() {} }
class Phone { ring() {} }
type Chosen<T> = T extends string ? Bell : Phone;
declare function make<T>(key: T): Chosen<T>;
export function wake() { make('x').ring(); }
export function byPerson(thing: any) { thing.ring(); }
export function byModel(thing: any) { thing.ring(); }
`,
};

const dataFolderOf = (root) => foldersOf([root], { dataDir: env.CALLSCOPE_DATA_DIR }).data;

function withData(sample, files) {
  const root = folderWith(files);
  fs.cpSync(sample, dataFolderOf(root), { recursive: true });
  return root;
}

/** These records are of other files, so they are read and then found to have lapsed. */
function opensWithoutEffect(sample) {
  const root = withData(sample, BELLS);
  const unreadable = () =>
    answerOf(root, 'status').doubts.filter(({ code }) => code.startsWith('unreadable'));
  assert.deepEqual(unreadable(), []);
  assert.deepEqual(evidenceIn(root), { wake: 'name', byPerson: 'name', byModel: 'name' });
  // That they are read at all shows when they are damaged.
  for (const name of fs.readdirSync(sample, { recursive: true }))
    if (path.extname(name)) fs.writeFileSync(path.join(dataFolderOf(root), name), 'damaged');
  assert.equal(unreadable().length, 1);
}

function evidenceIn(root) {
  const { items } = answerOf(root, 'callers', 'Bell.ring').result.callers;
  return Object.fromEntries(items.map(({ symbol, evidence }) => [symbol.name, evidence]));
}

function assertShopIsCovered(root) {
  const { items } = answerOf(root, 'tests', 'tax').result.tests;
  assert.deepEqual(
    items.map(({ id, basis }) => [id, basis]),
    [['tests/test_cart.py#test_tax', 'both']],
  );
}

const deadIn = (root, ...flags) =>
  answerOf(root, 'dead-code', ...flags).result.dead.items.map(({ symbol, tier }) => `${symbol.name} ${tier}`);

/** By folder: the format that it is the sample of, and what the command line must make of it. */
const SAMPLES = {
  'feedback-1': { format: 'feedback-1', open: opensWithoutEffect },
  'learned-1': { format: 'learned-1', open: opensWithoutEffect },
  'imported-1': {
    format: 'imported-1',
    open(sample) {
      const [{ tool, changed, imported }] = answerOf(withData(sample, BELLS), 'status').result.indexes;
      assert.deepEqual([tool, changed, imported], ['scip-typescript', ['b.ts'], 1]);
      opensWithoutEffect(sample);
    },
  },
  'release-1.0.0': {
    open: (sample) =>
      assert.deepEqual(evidenceIn(withData(sample, BELLS)), {
        wake: 'name',
        byPerson: 'learned',
        byModel: 'learned',
      }),
  },
  'coverage-1': { format: 'coverage-1', open: (sample) => assertShopIsCovered(withData(sample, SHOP)) },
  'capture-v1': {
    format: 'callscope-capture-v1',
    open(sample) {
      const root = folderWith(SHOP);
      assert.equal(answerOf(root, 'coverage', 'import', path.join(sample, 'pytest.jsonl')).status, 'ok');
      assertShopIsCovered(root);
    },
  },
  'baseline-1': {
    format: 'callscope-baseline-1',
    open(sample) {
      const root = folderWith({ 'src/a.ts': 'function gone() {}\nfunction fresh() {}\nexport {};\n' });
      assert.deepEqual(deadIn(root, '--baseline', path.join(sample, 'baseline.json')), ['fresh certain']);
    },
  },
  settings: {
    open(sample) {
      const functions = (...names) => names.map((name) => `export function ${name}() {}\n`).join('');
      const root = folderWith({
        'callscope.json': read(sample, 'callscope.json'),
        'package.json': '{"name": "library", "version": "1.0.0"}',
        'src/a.ts': functions('started', 'ignoredToo', 'activate', 'checked', 'unused'),
        'src/vendor/b.ts': functions('excluded'),
        'other/c.ts': functions('notIncluded'),
        'checks/a.ts': "import { checked } from '../src/a';\nchecked();\n",
      });
      assert.deepEqual(deadIn(root), ['unused certain', 'checked test-only']);
    },
  },
};

/** The cache is rebuilt, and the other format is not ours. */
const NOT_STORED = /^(answers|stitchgraph)-/;

function formatsInSource() {
  const source = path.join(project, 'server/src');
  return fs
    .readdirSync(source, { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .flatMap((name) => [...read(source, name).matchAll(/FORMAT = '([\w-]+\d)'/g)].map((match) => match[1]))
    .filter((format) => !NOT_STORED.test(format));
}

describe('the stored formats', () => {
  for (const name of fs.readdirSync(stored()))
    it(`open from the sample ${name}`, () => SAMPLES[name].open(stored(name)));

  it('each have a sample, and a line in the docs', () => {
    const formats = formatsInSource();
    const sampled = fs.readdirSync(stored()).flatMap((name) => SAMPLES[name]?.format ?? []);
    assert.deepEqual(new Set(formats), new Set(sampled));
    const page = read(project, 'docs/configuration.md');
    assert.deepEqual(
      formats.filter((format) => !page.includes(`\`${format}\``)),
      [],
    );
  });

  it('include every key of callscope.json', () => {
    const { properties } = JSON.parse(read(project, 'media/callscope.schema.json'));
    const sample = read(stored('settings'), 'callscope.json');
    assert.deepEqual(
      Object.keys(properties).filter((key) => !sample.includes(`\n  "${key}":`)),
      [],
    );
  });
});
