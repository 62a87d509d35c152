import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { withEditor } from '../lsp/harness';
import { folderWith } from '../support/folders';
import { commitAll, git } from '../support/git';
import { briefly, reviewFixture } from '../support/review-fixture';
import { answerOf, run } from './harness';

for (const language of ['python', 'typescript']) {
  // One story: each test starts from the files that the one before it left.
  describe(`the review fixture in ${language}`, () => {
    let root, expected, apply, findings;
    before(() => ({ root, expected, apply } = reviewFixture(language)));
    const found = ({ findings }) => findings.items.map(briefly).sort();

    it('finds nothing in a refactor', () => {
      apply('refactor');
      const { status, stdout } = run(['review', '--check', '--json', '--root', root]);
      const { result } = JSON.parse(stdout);
      assert.deepEqual([found(result), result.files.total, status], [[], 4, 0]);
    });

    it('finds all that was written down, and nothing else', () => {
      apply('breaking');
      const { result } = answerOf(root, 'review');
      findings = result.findings.items;
      assert.deepEqual(found(result), expected.findings.toSorted());
      assert.deepEqual(
        result.tests.items.map(({ name }) => name),
        expected.tests,
      );
      assert.match(findings.find(({ kind }) => kind === 'companion-file').message, /in 7 of 8 commits/);
    });

    it('fails --check, and writes the same findings as Markdown and SARIF', () => {
      const log = path.join(folderWith(), 'review.sarif');
      const flags = ['--check', '--limit', '1', '--markdown', '--sarif', log];
      const { status, stdout } = run(['review', '--root', root, ...flags]);
      assert.equal(status, 1);
      const listed = [...stdout.matchAll(/^- \*\*(.+?)\*\* · `(.+?)`.*`(\w{10})`<br>/gm)];
      assert.deepEqual(
        listed.map((match) => match.slice(1)),
        findings.map(({ kind, file, line, id }) => [kind, `${file}:${line}`, id]),
      );
      const [{ results, tool }] = JSON.parse(fs.readFileSync(log, 'utf8')).runs;
      const logged = results.map(({ ruleIndex, level, locations: [{ physicalLocation: at }] }) =>
        briefly({
          kind: tool.driver.rules[ruleIndex].id,
          file: at.artifactLocation.uri,
          line: at.region.startLine,
          proven: level !== 'note',
        }),
      );
      assert.deepEqual(logged, findings.map(briefly));
    });

    it('puts the proven findings among the diagnostics, with evidence that holds', () =>
      withEditor(root, {}, async (editor) => {
        const problems = () =>
          [...editor.diagnostics].flatMap(([uri, diagnostics]) =>
            diagnostics
              .filter(({ code }) => code !== 'dead-code')
              .map(
                ({ code, range }) =>
                  `${code} ${uri.slice(editor.uri('').length + 1)}:${range.start.line + 1} proven`,
              ),
          );
        const proven = expected.findings.filter(
          (it) => it.endsWith('proven') && !it.startsWith('newly-dead'),
        );
        await editor.sees(() => problems().sort(), proven.sort());
        const evidence = findings.flatMap((it) => it.evidence);
        const { result } = await editor.request('callscope/verify', { evidence });
        assert.deepEqual([result.holding, result.failing], [evidence.length, 0]);
      }));

    it('finds the same in a branch', () => {
      git(root, 'switch', '--quiet', '--create', 'topic');
      commitAll(root);
      assert.deepEqual(
        found(answerOf(root, 'review', '--base', 'main').result),
        expected.findings.toSorted(),
      );
    });
  });
}
