import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { reviewFormats } from '../../src/operations/formats/review-formats';
import { folderWith, writeFiles } from '../support/folders';
import { commitAll, git, repositoryWith } from '../support/git';
import { assisting, claim, codesOf, COMPARES_DOLLARS, IN_CENTS, modelFindings, SHOP } from './scripted';

const FINDS = { explore: { claims: [COMPARES_DOLLARS] } };
const FOUND = ['cart.py:5 is_cheap compares cents with 5 dollars.'];
const askedAt = ({ endpoint }, stage) =>
  endpoint.requests.filter((it) => it.stage === stage).map(({ asked }) => asked);
const doubtOf = ({ doubts }, code) => doubts.find((it) => it.code === code)?.message;

describe('an assisted review of', () => {
  const start = assisting();

  it('what is staged sends, and cites, the staged text', async () => {
    const shop = await start(FINDS);
    git(shop.root, 'add', '.');
    writeFiles(shop.root, { 'cart.py': '# UNSTAGED\n', 'notes.md': '`price` UNSTAGED\n' });
    const answer = await shop.assist({ staged: true });
    assert.deepEqual(
      [modelFindings(answer), answer.result.findings.items[0].evidence[0].revision],
      [FOUND, ':staged'],
    );
    assert.doesNotMatch(JSON.stringify(shop.endpoint.requests), /UNSTAGED/);
    assert.deepEqual(codesOf(await shop.ask('review', { lastAssist: true })), ['no-assist']);
  });

  it('several roots keeps files of one name apart', async () => {
    const [root, other] = [repositoryWith(SHOP), repositoryWith({ 'cart.py': 'EMPTY = []\n' })];
    const cited = (folder) =>
      claim('Cents.', `${path.basename(folder)}/cart.py`, 5, 'return price(item) < 5');
    const shop = await start(
      { explore: { claims: [cited(other), cited(root), COMPARES_DOLLARS] } },
      { root, others: [other] },
    );
    const { findings, assist } = (await shop.assist()).result;
    assert.deepEqual(
      findings.items.map((it) => [it.root, it.file, it.line]),
      [[root, 'cart.py', 5]],
    );
    assert.equal(assist.claims.unverified, 2);
  });

  it('a constant, or an inner function, shows the code that would notice', async () => {
    const files = {
      'tax.py':
        'RATE = 19\n\n\ndef rounded(sums):\n    def one(it):\n        return round(it)\n\n    return [one(it) for it in sums]\n',
      'bill.py':
        'from tax import RATE, rounded\n\n\ndef share():\n    return RATE / 100\n\n\ndef total():\n    return rounded([1])\n',
    };
    const shop = await start(
      {},
      { files, change: { 'tax.py': files['tax.py'].replace('19', '0.19').replace('round(', 'int(') } },
    );
    await shop.assist();
    const [constant, inner, ...more] = askedAt(shop, 'explore').sort().reverse();
    assert.match(constant, /^\+1\| RATE = 0\.19$[^]*^5\| {5}return RATE \/ 100$/m);
    assert.match(inner, /^The function "rounded"[^]*return int\(it\)[^]*^9\| {5}return rounded\(\[1\]\)$/m);
    assert.deepEqual(more, []);
  });

  it('a moved file cites the old path for the old line', async () => {
    const change = {
      'costs.py': IN_CENTS['price.py'],
      'cart.py': SHOP['cart.py'].replace('from price', 'from costs'),
    };
    const shop = await start(FINDS, { change });
    fs.rmSync(path.join(shop.root, 'price.py'));
    const { evidence } = (await shop.assist()).result.findings.items.find(({ kind }) => kind === 'model');
    assert.deepEqual(
      evidence.map(({ file }) => file),
      ['cart.py', 'price.py', 'costs.py'],
    );
  });

  it('a removed file leaves it to the plain review, and says that nothing was asked', async () => {
    const shop = await start(FINDS, { change: {} });
    assert.deepEqual(codesOf(await shop.assist()), []);
    fs.rmSync(path.join(shop.root, 'price.py'));
    const answer = await shop.assist();
    assert.deepEqual(
      [codesOf(answer), shop.stages(), answer.result.assist.files],
      [['assist-nothing-to-ask'], [], []],
    );
    assert.deepEqual(answer.result.findings, (await shop.ask('review')).result.findings);
  });

  it('a tree with excluded files and linked folders sends none of them', async () => {
    const root = repositoryWith({
      ...SHOP,
      'callscope.json': JSON.stringify({ exclude: ['private'] }),
      'private/user.py': 'from price import price\n\nPRIVATE = price(1)\n',
      'private/notes.md': '`price` is PRIVATE.\n',
      'docs/guide.md': '`price` is described here.\n',
    });
    for (let turn = 1; turn <= 8; turn++) {
      writeFiles(root, {
        'price.py': `${SHOP['price.py']}# ${turn}\n`,
        'private/units.yaml': `PRIVATE: ${turn}\n`,
      });
      commitAll(root);
    }
    fs.rmSync(path.join(root, 'docs'), { recursive: true });
    fs.symlinkSync(folderWith({ 'guide.md': '`price` is PRIVATE.\n' }), path.join(root, 'docs'));
    const lookups = ['private/user.py', 'private/units.yaml', 'docs/guide.md'].map((name) => ({
      tool: 'read',
      name,
      line: 1,
    }));
    const shop = await start({ explore: { claims: [], lookups } }, { root });
    const answer = await shop.assist();
    assert.doesNotMatch(JSON.stringify(shop.endpoint.requests), /PRIVATE/);
    assert.deepEqual(answer.result.assist.files, ['README.md', 'cart.py', 'price.py']);
    assert.match(doubtOf(answer, 'assist-partial'), /not shown 1 companion file/);
  });

  it('a root that is itself a link works as any other', async () => {
    const root = path.join(folderWith(), 'link');
    fs.symlinkSync(repositoryWith(SHOP), root);
    assert.deepEqual(modelFindings(await (await start(FINDS, { root })).assist()), FOUND);
  });

  const many = (amount, line) => Array.from({ length: amount }, (_, at) => line(at)).join('');
  const library = (amount, factor) => ({
    'lib.py': many(amount, (at) => `def f${at}():\n    return ${at + 1} * ${factor}\n`),
    'app.py': `import lib\n${many(amount, (at) => `def g${at}():\n    return lib.f${at}()\n`)}`,
  });

  it('a huge change takes the most used definitions, and counts the rest', async () => {
    const files = library(300, 1);
    files['app.py'] += many(20, () => 'lib.f299()\n');
    const shop = await start({}, { files, change: { 'lib.py': library(300, 2)['lib.py'] } });
    const answer = await shop.assist();
    assert.match(askedAt(shop, 'plan')[0], /^1\. The function "f299"/);
    assert.deepEqual(answer.result.assist.definitions, { shown: 24, explored: 24 });
    assert.match(doubtOf(answer, 'assist-partial'), /not shown 276 changed definitions, 3 uses:/);
  });

  it('more than the context window holds asks in parts, and without what was looked up', async () => {
    const FULL = { status: 400, message: 'request (9000 tokens) exceeds the available context size' };
    const found = claim('Doubled.', 'app.py', 3, '3|     return lib.f0()');
    const shop = await start(
      {
        plan: ({ asked }) => (/^2\. |"f2"/m.test(asked) ? FULL : { changes: [] }),
        explore({ asked, body }) {
          if (body.messages.length > 2) return FULL;
          const lookups = [{ tool: 'read', name: 'app.py', line: 1 }];
          return /"f0"[^]*no lookups/.test(asked) ? { claims: [found] } : { claims: [], lookups };
        },
      },
      { files: library(3, 1), change: { 'lib.py': library(3, 2)['lib.py'] } },
    );
    const answer = await shop.assist();
    assert.deepEqual(
      [modelFindings(answer), answer.result.assist.definitions.shown],
      [['app.py:3 Doubled.'], 2],
    );
    assert.match(doubtOf(answer, 'assist-partial'), /not shown 1 changed definition:/);
    shop.endpoint.script.plan = FULL;
    assert.match(doubtOf(await shop.assist(), 'assist-capped'), /no question fitted its context window/);
  });

  it("any change keeps the model's words as text in Markdown, and a note in SARIF", async () => {
    const message = 'Ask @admin <img src=x> [now](http://example.com)';
    const shop = await start({ explore: { claims: [{ ...COMPARES_DOLLARS, message }] } });
    const { result, doubts } = await shop.assist();
    const snapshot = await shop.session.refresh();
    const markdown = reviewFormats.markdown.render(result, snapshot, doubts);
    assert.match(
      markdown,
      /^The model `scripted`: It explored 1 of 1 changed definition, and made 1 claim: 1 shown/m,
    );
    assert.ok(markdown.includes('Ask `@admin` `<img` `src=x>` `[now](http://example.com)`'), markdown);
    assert.doesNotMatch(markdown, /127\.0\.0\.1/);
    const { results } = JSON.parse(reviewFormats.sarif.render(result, snapshot, doubts)).runs[0];
    assert.deepEqual(
      results.map(({ ruleId, level }) => [ruleId, level]),
      [['model', 'note']],
    );
  });
});
