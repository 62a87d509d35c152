/** A workspace in which every read-only operation has something to say, and a question for each. */
import { shopFiles } from '../../../server/test/operations/shop';
import { namesCapture } from '../../../server/test/support/coverage';
import { writeFiles } from '../../../server/test/support/folders';
import { commitAll, repositoryWith } from '../../../server/test/support/git';

const lines = (...text) => `${text.join('\n')}\n`;

const tally = (name, item) =>
  lines(
    `def ${name}(${item}s, floor):`,
    '    found = {}',
    `    for ${item} in ${item}s:`,
    `        if ${item}[1] > floor and ${item}[0] is not None:`,
    `            found[${item}[0]] = found.get(${item}[0], 0) + ${item}[1] * 2`,
    '        else:',
    `            print("skipped", ${item}[0], floor)`,
    '    return sorted(found.items(), key=lambda pair: pair[1])',
  );

const FILES = {
  ...shopFiles,
  'src/gift.ts': lines(
    "import { Cart } from './cart';",
    "import './missing';",
    'export class Gift extends Cart {}',
  ),
  'requirements.txt': 'flask\n',
  'app.py': lines(
    'from flask import Flask',
    'from store import orders',
    'app = Flask(__name__)',
    '@app.get("/orders")',
    'def listing():',
    '    return orders(app.db)',
  ),
  'store.py': lines(
    'def orders(db):',
    '    return db.execute("SELECT id FROM orders")',
    'def tax(amount):',
    '    return amount',
    'def fee():',
    '    return 1',
    'def rate():',
    '    return 2',
    tally('by_buyer', 'order'),
    tally('by_region', 'sale'),
  ),
  'schema.sql': 'CREATE TABLE orders (id INTEGER);\n',
  'test_store.py': lines(
    'from store import fee, rate, tax',
    ...['a', 'b', 'c', 'd'].map((name) => `def test_${name}():\n    fee()\n    rate()`),
    'def test_tax():\n    tax(1)',
  ),
};

const RUNS = {
  ...Object.fromEntries(
    ['a', 'b', 'c', 'd'].map((name) => [`test_store.py::test_${name}`, ['store.py::fee', 'store.py::rate']]),
  ),
  'test_store.py::test_tax': ['store.py::tax'],
};

/** With history. `capture` is to be imported before `edit` makes the uncommitted change. */
export function talkativeWorkspace() {
  const root = repositoryWith(FILES);
  for (let n = 1; n <= 5; n++) {
    writeFiles(root, { 'store.py': `${FILES['store.py']}# ${n}\n`, 'notes.txt': `${n}\n` });
    commitAll(root);
  }
  const edit = () =>
    writeFiles(root, { 'store.py': FILES['store.py'].replace('tax(amount)', 'tax(amount, region)') });
  return { root, capture: namesCapture(RUNS), edit };
}

const { 'test_store.py::test_tax': _, ...EARLIER_RUNS } = RUNS;

/** The operation, its input, and what the right answer says. */
export const QUESTIONS = [
  ['status', {}, /10 files/],
  ['doctor', {}, /vanish/],
  ['find', { text: 'check' }, /checkout/],
  ['search', { text: 'sample cart', mode: 'words' }, /sampleCart/],
  ['outline', { file: 'src/cart.ts' }, /Cart[^]*total[^]*forgotten/],
  ['callers', { symbol: 'Cart.total' }, /3 callers \(1 uncertain\)/],
  ['callers', { symbol: 'total' }, /Cart\.total[^]*Invoice\.total/],
  ['callers', { symbol: 'chekout' }, /Did you mean[^]*checkout/],
  ['callees', { symbol: 'src/main.ts#main', limit: 2, offset: 1 }, /Showing 2/],
  ['references', { symbol: 'add' }, /Cart\.total/],
  ['implementations', { symbol: 'Cart' }, /Gift/],
  ['path', { from: 'src/main.ts#main', to: 'add' }, /checkout[^]*Cart\.total/],
  ['impact', { symbol: 'fee' }, /test_a/],
  ['dead-code', { tier: 'certain' }, /forgotten/],
  ['why-live', { symbol: 'add' }, /Cart\.total/],
  ['review', {}, /broken-call[^]*region/],
  ['companions', { symbol: 'store.py' }, /notes\.txt/],
  ['verify', { evidence: [{ type: 'line', file: 'app.py', line: 5, text: 'def listing():' }] }, /app\.py:5/],
  ['scan', {}, /missing/],
  ['similar', {}, /by_buyer[^]*by_region/],
  ['holes', {}, /\.\/missing/],
  ['routes', {}, /GET \/orders[^]*listing/],
  ['tables', {}, /orders[^]*store\.py/],
  ['coverage drift', { a: namesCapture(EARLIER_RUNS), b: namesCapture(RUNS) }, /test_tax/],
  ['coverage audit', {}, /^Recall 1\.0000, over-reach 1\.0×/],
  ['gaps', {}, /by_buyer/],
  ['co-run', {}, /fee[^]*rate/],
  ['risk', {}, /store\.py/],
  ['tests', {}, /test_tax/],
  ['modes', {}, /tax/],
  ['modules', { by: 'file' }, /src\/cart\.ts/],
  ['overview', {}, /main/],
  ['report', {}, /missing/],
];
