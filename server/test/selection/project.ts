import fs from 'node:fs';
import path from 'node:path';
import { contentHash } from '../../src/extract/text';
import { runAgentTool } from '../../src/operations/agent-tools';
import { ask } from '../../src/operations/ask';
import { catalogue } from '../../src/operations/catalogue';
import { importInto, kitCapture, openWorkspace } from '../support/coverage';
import { writeFiles } from '../support/folders';
import { git, repositoryWith } from '../support/git';

export const lines = (...all) => `${all.join('\n')}\n`;

/** What a kit would write. `ran` has the qualified names that each test executed; `outside`, those by test file. */
export function captureOf({ graph, files }, ran, outside = {}) {
  const symbols = [...graph.symbols()];
  const functions = symbols.filter((it) => it.callable && it.kind !== 'test');
  const numbered = (names) => names.map((name) => functions.findIndex((it) => it.qualifiedName === name));
  return kitCapture([
    ...[...files.values()].map((it) => ({
      type: 'file',
      path: it.path,
      hash: contentHash(fs.readFileSync(it.absolutePath)),
    })),
    ...functions.map(({ path, line, name }, id) => ({ type: 'function', id, path, line, name })),
    ...Object.entries(ran).map(([name, names]) => {
      const { path, line } = symbols.find((it) => it.kind === 'test' && it.name === name);
      return {
        type: 'test',
        id: `${path}::${name}`,
        path,
        line,
        outcome: 'passed',
        cases: 1,
        seconds: 0,
        functions: numbered(names),
      };
    }),
    ...Object.entries(outside).map(([path, names]) => ({
      type: 'outside',
      path: path || undefined,
      functions: numbered(names),
    })),
  ]);
}

/** A repository for the enclosing `describe`, put back after each test. With `ran`, it has that coverage. */
export function project(files, ran?, outside?) {
  let root, session, first;
  const written = new Set();
  const refresh = () => session.notifyChanged([...written].map((file) => path.join(root, file)));
  before(async () => {
    root = repositoryWith(files);
    session = await openWorkspace(root);
    if (ran) await importInto(session, captureOf(await session.refresh(), ran, outside));
    first = git(root, 'rev-parse', 'HEAD').trim();
  });
  afterEach(() => {
    if (written.size === 0) return;
    git(root, 'reset', '--quiet', '--hard', first);
    git(root, 'clean', '--quiet', '-fd');
    refresh();
    written.clear();
  });
  after(() => session?.close());

  const answer = (name, input = {}) =>
    ask(
      catalogue.find((it) => it.name === name),
      input,
      { session },
    );
  function write(changed) {
    writeFiles(root, changed);
    for (const file of Object.keys(changed)) written.add(file);
    refresh();
  }
  return {
    answer,
    snapshot: () => session.refresh(),
    write,
    git: (...args) => git(root, ...args),
    tool: (name, input) => runAgentTool(name, input, async () => ({ session })),
    edit(file, old, replacement) {
      const text = fs.readFileSync(path.join(root, file), 'utf8');
      if (!text.includes(old)) throw new Error(`${file} does not hold ${old}`);
      write({ [file]: text.replace(old, () => replacement) });
    },
    /** The chosen tests' names, sorted, each with these of its fields. */
    async chosen(input = {}, ...fields) {
      const { result } = await answer('tests', input);
      return result.tests.items.map((it) => [it.name, ...fields.map((field) => it[field])].join(' ')).sort();
    },
    doubts: async (input = {}) => (await answer('tests', input)).doubts.map(({ code }) => code),
  };
}

export const SHOP = {
  'pyproject.toml': lines('[project]', 'name = "shop"', '[tool.pytest.ini_options]'),
  'shop/__init__.py': '',
  'shop/cart.py': lines(
    'import math',
    '',
    'RATE = 2',
    '',
    'def tax(amount):',
    '    return (amount + 1) * RATE',
    '',
    'def rebate(amount):',
    '    if amount > 100:',
    '        amount -= 1',
    '    return amount',
    '',
    'def rare():',
    '    return 0',
    '',
    'class Cart:',
    '    limit = 3',
    '',
    '    def __len__(self):',
    '        return 1',
    '',
    '    def total(self, taxed):',
    '        return tax(1) if taxed else 1',
    '',
    '    def full(self):',
    '        return self.limit < 1',
  ),
  'shop/units.py': lines(
    'def table():',
    '    return {"kg": 1}',
    '',
    'UNITS = table()',
    '',
    'def label():',
    '    return open("labels.txt").read()',
  ),
  'shop/labels.txt': 'kg',
  'tests/conftest.py': lines(
    'import pytest',
    'from shop.cart import Cart, rebate',
    '',
    '@pytest.fixture',
    'def cart():',
    '    return Cart()',
    '',
    '@pytest.fixture(scope="session")',
    'def price():',
    '    return rebate(200)',
  ),
  'tests/test_cart.py': lines(
    'import sys',
    'from shop.cart import tax',
    '',
    'def test_tax():',
    '    assert tax(1) == 4',
    '',
    'def test_untaxed():',
    '    from shop.cart import Cart',
    '    assert Cart().total(False) == 1',
    '',
    'def test_by_name(name="xat"):',
    '    assert vars(sys.modules["trac.pohs"[::-1]])[name[::-1]](1) == 4',
    '',
    'def test_full(cart):',
    '    assert not cart.full()',
    '',
    'def test_price(price):',
    '    assert price == 199',
    '',
    'def test_same_price(price, cart):',
    '    assert price > len(cart)',
  ),
  'tests/test_units.py': lines(
    'from shop import units',
    '',
    'def test_units():',
    '    assert units.UNITS',
    '',
    'def test_label():',
    '    assert units.label()',
  ),
  'README.md': 'A shop.',
};

export const SHOP_RAN = {
  test_tax: ['tax'],
  test_untaxed: ['Cart.total'],
  test_by_name: ['tax'],
  test_full: ['cart', 'Cart.full'],
  test_price: ['price', 'rebate'],
  test_same_price: ['cart', 'Cart.__len__'],
  test_units: [],
  test_label: ['label'],
};
export const SHOP_OUTSIDE = { 'tests/test_units.py': ['table'] };
export const ALL = Object.keys(SHOP_RAN).sort();
