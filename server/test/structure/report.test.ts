import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { answerOf, run } from '../cli/harness';
import { folderWith } from '../support/folders';
import { repositoryWith } from '../support/git';
import { ODD_FOLDER, REPORTED } from './report-fixture';

const nodesIn = (node) => [node, ...(node.children ?? []).flatMap(nodesIn)];

describe('report', () => {
  const root = repositoryWith(REPORTED);
  const out = folderWith();
  let answer, markdown;
  before(() => {
    answer = answerOf(root, 'report', '--limit', '2', '--markdown', path.join(out, 'report.md'));
    markdown = fs.readFileSync(path.join(out, 'report.md'), 'utf8');
  });

  it('holds what overview, scan and risk say of production code', () => {
    const { overview, scan, risk } = answer.result;
    assert.equal(answer.scope, 'production');
    assert.deepEqual(
      overview.hubs.items.map(({ symbol }) => symbol.name),
      ['charge', 'refund'],
    );
    assert.deepEqual(scan.problems.items.map(({ kind }) => kind).sort(), ['cycle', 'stub']);
    assert.deepEqual(
      risk.files.items.map(({ file, use }) => [file, use]),
      [
        [`${ODD_FOLDER}/cart.ts`, 4],
        [`${ODD_FOLDER}/pay.ts`, 2],
      ],
    );
  });

  it('folds the rows after the tenth, and counts generated files once', () => {
    const hub = (at) => `def hub${at}(): return 1\ndef a${at}(): hub${at}()\ndef b${at}(): hub${at}()\n`;
    const wide = folderWith({
      'hubs.py': Array.from({ length: 13 }, (_, at) => hub(at)).join(''),
      'vendor/made.js': '// @generated\nfunction made() {}',
      'vendor/bundle.min.js': 'var a=1;'.repeat(2000),
    });
    const { stdout } = run(['report', '--root', wide, '--markdown']);
    const [, folded] = /<details><summary>3 more<\/summary>([^]*?)<\/details>/.exec(stdout);
    assert.equal(folded.match(/`hub\d+`/g).length, 3);
    assert.equal(stdout.match(/of generated/g).length, 1);
  });

  it('writes each part in Markdown, to the limit, and says what is left out', () => {
    assert.deepEqual(markdown.match(/^##+ .*/gm), [
      '## Orientation',
      '### Entry points',
      '### Subsystems',
      '### Hubs',
      '### Choke points',
      '## Problems',
      '## Risk',
      '## Doubts',
    ]);
    assert.match(markdown, /A report on production code/);
    assert.match(markdown, /^\| `charge` \| .*pay\.ts:2` \| 3 \| 2 \|$/m);
    assert.match(markdown, /Showing 2 of 3\. `callscope overview --limit 3` lists them all\./);
    assert.doesNotMatch(markdown, /onlyInTests/);
  });

  it('keeps names and paths as text in Markdown', () => {
    const kinds = new Set(nodesIn(fromMarkdown(markdown)).map(({ type }) => type));
    assert.deepEqual(
      ['html', 'link', 'image', 'emphasis'].filter((it) => kinds.has(it)),
      [],
    );
    for (const table of markdown.split('\n\n').filter((it) => it.startsWith('|')))
      assert.equal(
        new Set(
          table
            .trim()
            .split('\n')
            .map((row) => row.split(/(?<!\\)\|/).length),
        ).size,
        1,
        table,
      );
  });

  it('does without history, and says so', () => {
    const { status, stdout } = run(['report', '--markdown', '--root', folderWith(REPORTED)]);
    assert.equal(status, 0);
    assert.match(stdout, /## Risk\n\nRisk cannot be told without the history of git\./);
    assert.match(stdout, /## Doubts\n[^]*git/);
  });
});
