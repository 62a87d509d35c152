import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { root } from '../support.mjs';

const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];
const textOf = (node) =>
  nodesOf(node)
    .map(({ value }) => value ?? '')
    .join('');

/** As GitHub makes them. */
const anchorOf = (heading) =>
  textOf(heading)
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

describe('the docs', () => {
  const manual = fs
    .readdirSync(path.join(root, 'docs'), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => path.join(root, 'docs', name));
  const pages = new Map();

  before(async () => {
    const { fromMarkdown } = await import('mdast-util-from-markdown');
    for (const page of [path.join(root, 'README.md'), path.join(root, 'CHANGELOG.md'), ...manual]) {
      const nodes = nodesOf(fromMarkdown(fs.readFileSync(page, 'utf8')));
      const links = nodes
        .filter(({ url }) => url !== undefined && !/^\w+:/.test(url))
        .map(({ url }) => {
          const [file, anchor] = url.split('#');
          return { url, anchor, file: file ? path.resolve(path.dirname(page), file) : page };
        });
      pages.set(page, { links, anchors: nodes.filter(({ type }) => type === 'heading').map(anchorOf) });
    }
  });

  it('have no link to a file or a heading that does not exist', () => {
    const broken = [...pages].flatMap(([page, { links }]) =>
      links
        .filter(
          ({ file, anchor }) =>
            !fs.existsSync(file) || (anchor && !pages.get(file)?.anchors.includes(anchor)),
        )
        .map(({ url }) => `${path.relative(root, page)}: ${url}`),
    );
    assert.deepEqual(broken, []);
  });

  it('are all listed in the README, but for the pages of single languages', () => {
    const listed = pages.get(path.join(root, 'README.md')).links.map(({ file }) => file);
    assert.deepEqual(
      manual.filter((page) => path.dirname(page) === path.join(root, 'docs') && !listed.includes(page)),
      [],
    );
  });
});
