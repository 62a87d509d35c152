import assert from 'node:assert/strict';
import path from 'node:path';
import { commitAll, git } from '../../../server/test/support/git';
import { reviewFixture } from '../../../server/test/support/review-fixture';
import { withSample } from '../support/sample';
import { becomes } from '../support/workbench';

const KINDS = {
  'Broken calls': 'broken-call',
  'Removed, and still used': 'removed-symbol',
  'Stale docs': 'stale-doc',
  'Usually changed too': 'companion-file',
  'Newly dead': 'newly-dead',
};

for (const [language, checkout, line] of [
  ['python', 'shop/checkout.py', 7],
  ['typescript', 'src/checkout.ts', 6],
]) {
  // One story: each test starts from the files that the one before it left.
  describe(`reviewing the fixture in ${language}`, () => {
    let editor, changes, fixture;
    withSample(
      (workbench) => {
        editor = workbench;
        changes = editor.view('Changes');
      },
      {
        makeFolder: () => (fixture = reviewFixture(language)).root,
        settings: { 'callscope.precise.enabled': false },
      },
    );

    const call = `${path.basename(checkout)}:${line}`;
    const errors = async () => (await editor.diagnostics()).filter((it) => it.endsWith('Error'));
    const breaks = () =>
      fixture.expected.findings
        .filter((it) => /^(broken-call|removed-symbol)/.test(it))
        .map((it) => `${it.split(' ')[1]} Error`)
        .sort();
    const otherBreaks = () => breaks().filter((it) => !it.includes(call));
    const expected = () => fixture.expected.findings.map((it) => it.replace(/ \w+\//, ' ')).sort();

    /** As `expected.json` writes them, without their folders. */
    async function findings() {
      let kind;
      const found = (await changes.rows()).flatMap((row) => {
        const [label, description] = row.split(' | ');
        if (!label.startsWith(' ')) kind = KINDS[label];
        else if (kind) return `${kind} ${label.trim()}${/^\d+% sure/.test(description) ? '' : ' proven'}`;
        return [];
      });
      return found.sort();
    }

    async function review(choice) {
      await editor.begin('callscope.reviewChanges');
      await editor.choose(choice);
    }

    async function press(action) {
      await changes.row(call).hover();
      await changes.row(call).getByLabel(action).click();
    }

    it('finds nothing in a clean tree, or in a refactor', async () => {
      await review('Working tree');
      await becomes(() => changes.message(), 'Nothing has changed since the last commit.');
      for (const view of ['callers', 'impact', 'deadCode']) await editor.run(`callscope.${view}.removeView`);
      fixture.apply('refactor');
      await becomes(() => changes.message(), 'No findings in 4 changed files.');
      assert.deepEqual(await errors(), []);
    });

    it('shows all that was written down, and what breaks in Problems', async () => {
      fixture.apply('breaking');
      await becomes(findings, expected());
      await becomes(errors, breaks());
      assert.match(
        await editor.invoke('callscope_review', {}),
        new RegExp(`${checkout}:${line} +broken-call`),
      );
    });

    it('lands on the line, in source and in a README', async () => {
      await changes.row('README.md:9').click();
      await becomes(async () => (await editor.selection()).split(': ')[0], 'README.md:9');
      await changes.row(call).click();
      await becomes(() => editor.selection(), `${checkout}:${line}: tax`);
      await editor.page.locator('.codelens-decoration', { hasText: '1 caller' }).first().waitFor();
    });

    it('marks a finding wrong from its row, and takes that back', async () => {
      await press('Mark as Wrong');
      await becomes(errors, otherBreaks());
      await changes.expand('Marked wrong');
      await press('Clear Mark');
      await becomes(errors, breaks());
    });

    it('follows a commit, and then reviews the branch', async () => {
      git(editor.folder, 'switch', '--quiet', '--create', 'topic');
      commitAll(editor.folder);
      await becomes(() => changes.message(), 'Nothing has changed since the last commit.');
      await becomes(errors, []);
      await review('main');
      await becomes(findings, expected());
    });

    it('follows a save, and a README that changes on disk', async () => {
      await editor.type(checkout, 'tax(price)', 'tax(price, code)');
      await editor.save();
      const left = expected().filter((it) => !it.includes(call));
      await becomes(findings, left);
      editor.write({ 'README.md': '# Shop\n' });
      await becomes(
        findings,
        left.filter((it) => !it.includes('README')),
      );
    });
  });
}
