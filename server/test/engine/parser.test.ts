import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Language, Parser } from 'web-tree-sitter';
import { assetPath } from '../../src/assets';
import { SyntaxParser } from '../../src/extract/parser';
import { fixtures } from '../support/folders';

const copied = (node) =>
  node.children.flatMap((it) => [[it.type, it.field, it.start, it.end], ...copied(it)]);

const throughPublicApi = (node) =>
  node.children.flatMap((it, at) =>
    it.isNamed && it.type !== 'comment'
      ? [
          [it.type, node.fieldNameForChild(at) ?? undefined, it.startIndex, it.endIndex],
          ...throughPublicApi(it),
        ]
      : [],
  );

describe('the copy of a syntax tree', () => {
  for (const [grammar, file] of [
    ['typescript', 'cases/ts-handler-map/src/moves.ts'],
    ['python', 'cases/py-implicit-calls/shelf.py'],
  ]) {
    it(`equals what the public API gives for ${grammar}`, async () => {
      const text = `"é😀"\n${fs.readFileSync(path.join(fixtures, file), 'utf8')}`;
      const { root, errors } = (await SyntaxParser.load(grammar)).parse(text);
      const parser = new Parser().setLanguage(await Language.load(assetPath('wasm', `${grammar}.wasm`)));

      assert.deepEqual(errors, []);
      assert.equal(root.first.text, '"é😀"');
      assert.deepEqual(copied(root), throughPublicApi(parser.parse(text).rootNode));
    });
  }
});
