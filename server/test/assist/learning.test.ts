import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { learnedFormat } from '../../src/store/feedback';
import { RecordFolder } from '../../src/store/record-folder';
import { copyOfFixture, folderWith, writeFiles } from '../support/folders';
import { assisting } from './scripted';

const lamp = (watts) => `class Lamp:\n    def switch_on(self):\n        return ${watts}\n`;
const HOUSE = {
  files: {
    'lamp.py': lamp(40),
    'room.py':
      'import lamp\n\n\ndef enter(device):\n    return device.switch_on()\n\n\nSPARE = lamp.Lamp()\n',
    'test_room.py': 'import room\n\n\ndef test_enter(device):\n    room.enter(device)\n',
    'README.md': '# Light\n\nSwitching a light draws forty watts.\n',
  },
  change: { 'lamp.py': lamp(60) },
};
const says = (answer) => ({
  claims: [],
  settled: [
    { number: 1, answer },
    { number: 7, answer: 'yes' },
  ],
});
const UNSURE = { challenge: { verdict: 'unsure' } };

async function importCoverage(house) {
  const tests = { 'test_room.py::test_enter': ['room.py::enter', 'lamp.py::Lamp.switch_on'] };
  const folder = folderWith({ 'rows.json': JSON.stringify({ format: 'stitchgraph-coverage-v1', tests }) });
  await house.ask('coverage import', { file: path.join(folder, 'rows.json') });
}

describe('what a model settles', () => {
  const start = assisting();
  const evidence = async ({ ask }) =>
    (await ask('callers', { symbol: 'Lamp.switch_on' })).result.callers.items.map(
      (it) => `${it.evidence}${it.certain ? ', certain' : ''}`,
    );
  const confirmations = ({ session }) => session.feedback.learned.all().map(({ confirmedBy }) => confirmedBy);

  it('is learned once the challenger upholds it, is stored apart, and lapses with the file', async () => {
    const house = await start({ explore: says('yes') }, HOUSE);
    assert.deepEqual(await evidence(house), ['name']);
    assert.deepEqual((await house.assist()).result.assist.learned, { proposed: 1, confirmed: 1 });
    assert.deepEqual([await evidence(house), confirmations(house)], [['learned'], ['challenger']]);
    assert.deepEqual(fs.readdirSync(house.session.dataFolder), ['learned']);
    writeFiles(house.root, { 'room.py': `${HOUSE.files['room.py']}# edited\n` });
    assert.deepEqual(await evidence(house), ['name']);
  });

  it('is not used until a second run agrees', async () => {
    const house = await start({ explore: says('no'), ...UNSURE }, HOUSE);
    await house.assist();
    house.endpoint.script.explore = says('yes');
    await house.assist();
    assert.deepEqual([await evidence(house), confirmations(house)], [['name'], [undefined]]);
    await house.assist();
    assert.deepEqual([await evidence(house), confirmations(house)], [['learned'], ['second-run']]);
  });

  it('is confirmed by coverage', async () => {
    const house = await start({ explore: says('yes'), challenge: { verdict: 'refuted' } }, HOUSE);
    await house.assist();
    assert.deepEqual(confirmations(house), []);
    await importCoverage(house);
    await house.assist();
    assert.deepEqual([await evidence(house), confirmations(house)], [['learned'], ['coverage']]);
  });

  for (const [answer, outcome, expected] of [
    ['yes', 'confirmed', [['learned'], ['coverage']]],
    ['no', 'forgotten', [['name'], []]],
  ]) {
    it(`is ${outcome} when coverage comes later, and shows a call of which it said ${answer}`, async () => {
      const house = await start({ explore: says(answer), ...(answer === 'yes' && UNSURE) }, HOUSE);
      await house.assist();
      assert.deepEqual(await evidence(house), answer === 'yes' ? ['name'] : []);
      await importCoverage(house);
      assert.deepEqual([await evidence(house), confirmations(house)], expected);
    });
  }

  it("gives way to a person's feedback, and can be cleared", async () => {
    const house = await start({ explore: says('yes') }, HOUSE);
    await house.assist();
    const feedback = (verdict) =>
      house.ask('feedback', { id: 'room.py:5', verdict, target: 'Lamp.switch_on' });
    await feedback('wrong');
    assert.deepEqual(await evidence(house), []);
    await feedback('clear');
    assert.deepEqual([await evidence(house), confirmations(house)], [['name'], []]);
  });

  it('keeps a passage that is about something else from later runs, until the document changes', async () => {
    const house = await start({ 'judge-docs': says('no') }, HOUSE);
    const timesShown = async () => {
      await house.assist();
      return house.stages().filter((stage) => stage === 'judge-docs').length;
    };
    assert.deepEqual([await timesShown(), await timesShown()], [1, 1]);
    writeFiles(house.root, { 'README.md': `${HOUSE.files['README.md']}So does a lamp.\n` });
    assert.equal(await timesShown(), 2);
  });

  it('opens whole as a release stored it: format 1', () => {
    const { items, unreadable } = new RecordFolder(copyOfFixture('stored/learned-1'), learnedFormat).read();
    const by = { model: 'small', run: 'first' };
    const call = {
      about: 'call',
      verdict: 'right',
      site: { path: 'room.py', hash: 'a1', line: 5, column: 19 },
      target: { path: 'lamp.py', hash: 'b2', id: 'lamp.py#Lamp.switch_on' },
    };
    const doc = {
      about: 'doc',
      verdict: 'wrong',
      section: { path: 'README.md', line: 1, hash: 'c3' },
      symbol: 'lamp.py#Lamp.switch_on',
    };
    assert.deepEqual(unreadable, []);
    assert.deepEqual(
      items.toSorted((a, b) => a.claim.about.localeCompare(b.claim.about)),
      [
        { claim: call, ...by, confirmedBy: 'challenger' },
        { claim: doc, ...by },
      ],
    );
  });
});
