import assert from 'node:assert/strict';
import fc from 'fast-check';
import { reviewFormats } from '../../src/operations/formats/review-formats';
import { reviewMarkdown } from '../../src/operations/formats/review-markdown';
import { code, prose } from '../../src/operations/formats/markdown';
import { writeFiles } from '../support/folders';
import { repositoryWith } from '../support/git';
import { questioning } from './harness';

const page = (items) => ({ total: items.length, shown: items.length, offset: 0, truncated: false, items });

/** With `text` wherever a repository has a say. */
function reviewOf(text, finding = {}) {
  const place = { file: text, line: 1, column: 1 };
  const symbol = { ...place, name: text, qualifiedName: text };
  const evidence = [
    { type: 'line', ...place, text },
    { type: 'path', symbols: [text, text] },
    { type: 'history', file: text, with: text, together: 6, of: 7 },
  ];
  const found = { id: '0123456789', kind: 'broken-call', proven: true, confidence: 1, message: text };
  return {
    files: page([place]),
    changed: page([]),
    findings: page([{ ...found, ...place, evidence, ...finding }]),
    proven: 1,
    affected: page([{ symbol, site: place }]),
    tests: page([symbol]),
  };
}

const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];

describe('a review as Markdown', () => {
  let parse;
  before(async () => ({ fromMarkdown: parse } = await import('mdast-util-from-markdown')));

  it("keeps any text of the repository from adding structure, or what GitHub's filters would link", () => {
    const nodesFor = (text) => nodesOf(parse(reviewMarkdown(reviewOf(text), [{ code: 'x', message: text }])));
    const structureOf = (nodes) =>
      nodes
        .filter(({ type }) => type !== 'text' && type !== 'inlineCode')
        .map(({ type, value }) => `${type} ${value}`);
    const plain = structureOf(nodesFor('plain'));
    const pieces = [
      ...[
        '`',
        '``',
        '`'.repeat(90),
        '|',
        '\\',
        '*',
        '_',
        '~~',
        '$',
        ' ',
        '\n',
        '\r\n\n',
        '\t',
        '.',
        ':',
        'a',
      ],
      ...['<b>', '</details>', '<!--', '&amp;', '@octocat', '#123', 'GH-1', 'deadbeef', '[a](b)', '![a](b)'],
      ...['https://example.invalid', 'www.example.invalid', ':smile:', '# ', '- ', '1. ', '\u202e'],
    ];
    const texts = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 8 });
    fc.assert(
      fc.property(texts, (parts) => {
        const nodes = nodesFor(parts.join(''));
        assert.deepEqual(structureOf(nodes), plain);
        for (const { value } of nodes.filter(({ type }) => type === 'text'))
          assert.doesNotMatch(value, /[@#|`$~<&\u202e]|GH-1|\bdeadbeef\b|\/\/|www\.\w|:smile:/);
      }),
      { numRuns: 200 },
    );
  });

  it('shows the text as it was', () => {
    for (const text of ['a|b', '`a`', 'a``b', ' a ', '<b>\\']) {
      assert.equal(nodesOf(parse(code(text))).at(-1).value, text);
    }
    assert.equal(code('a\nb'), '`a\\u000ab`');
    assert.equal(
      prose("Cart.total changed in 6 of 7 commits, and isn't in @a/b."),
      "`Cart.total` changed in 6 of 7 commits, and isn't in `@a/b`.",
    );
  });
});

describe('a review as SARIF', () => {
  const resultsOf = (...args) =>
    JSON.parse(reviewFormats.sarif.render(reviewOf(...args), { roots: [{ path: '/shop' }] }, [])).runs[0]
      .results;

  it('fails only on what is proven, and leaves out what is marked wrong', () => {
    const levels = [{}, { proven: false }, { feedback: 'wrong' }].map((it) => resultsOf('a', it)[0]?.level);
    assert.deepEqual(levels, ['error', 'note', undefined]);
  });

  it('keeps names from being links or placeholders', () => {
    const [{ message, locations }] = resultsOf('é/[a](1){0}');
    assert.equal(message.text, 'é/\\[a\\](1){{0}} (0123456789)');
    assert.equal(locations[0].physicalLocation.artifactLocation.uri, '%C3%A9/%5Ba%5D(1)%7B0%7D');
  });
});

describe('callscope_review', () => {
  const { tool } = questioning(() => {
    const main = `from tax import tax\n${'print(tax(1))\n'.repeat(300)}`;
    const root = repositoryWith({ 'tax.py': 'def tax(amount):\n    pass\n', 'main.py': main });
    writeFiles(root, { 'tax.py': 'def tax(amount, region):\n    pass\n' });
    return root;
  });

  it('fits 8 KB, with totals, source lines and where the list goes on', async () => {
    const reply = await tool('callscope_review', {});
    assert.ok(!reply.isError && Buffer.byteLength(JSON.stringify(reply)) < 8000);
    assert.match(
      reply.text,
      /^300 findings$[^]*main\.py:2 {2}broken-call.*\n.*region.*\n +print\(tax\(1\)\)/m,
    );
    const [, shown] = /Showing (\d+) of 300 findings; offset \1 /.exec(reply.text);
    assert.equal(reply.text.match(/broken-call/g).length, Number(shown));
  });

  it('reviews what is staged, and fails for a base that is no commit', async () => {
    assert.match((await tool('callscope_review', { staged: true })).text, /^Nothing has changed/);
    const { text, isError } = await tool('callscope_review', { base: '--all' });
    assert.deepEqual([isError, text.split(' in ')[0]], [true, '"--all" is not a commit']);
  });
});
