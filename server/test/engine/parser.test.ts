import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Language, Parser } from 'web-tree-sitter';
import { grammars } from '../../../grammars';
import { assetPath } from '../../src/assets';
import { Extractor } from '../../src/extract/extractor';
import { packFacts, unpackFacts } from '../../src/extract/packing';
import { SyntaxParser } from '../../src/extract/parser';
import { languages } from '../../src/languages';
import { fixtures } from '../support/folders';

const copied = (node) =>
  node.children.flatMap((it) => [[it.type, it.field, it.start, it.end], ...copied(it)]);

function throughPublicApi(cursor) {
  const nodes = [];
  if (!cursor.gotoFirstChild()) return nodes;
  do {
    const { nodeType, currentFieldName, startIndex, endIndex, nodeIsNamed } = cursor;
    if (nodeIsNamed && !nodeType.endsWith('comment'))
      nodes.push(
        [nodeType, currentFieldName ?? undefined, startIndex, endIndex],
        ...throughPublicApi(cursor),
      );
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return nodes;
}

const extensions = Object.assign({}, ...languages.map((language) => language.extensions));
const samples = fs.readdirSync(path.join(fixtures, 'cases'), { recursive: true }).flatMap((file) => {
  const grammar = extensions[path.extname(file)]?.grammar;
  return grammar ? { grammar, text: fs.readFileSync(path.join(fixtures, 'cases', file), 'utf8') } : [];
});

for (const name of new Set(samples.map(({ grammar }) => grammar))) {
  const texts = samples.filter(({ grammar }) => grammar === name).map(({ text }) => text);

  describe(`a ${name} file`, () => {
    it('has the tree that the public API gives, when it is cut short too', async () => {
      const wasm = grammars[name].wasm ?? name;
      const ours = await SyntaxParser.load(wasm);
      const theirs = new Parser().setLanguage(await Language.load(assetPath('wasm', `${wasm}.wasm`)));
      for (const text of texts.flatMap((it) => [it, `"é😀"\n${it.slice(0, it.length * 0.6)}`])) {
        const { root, errors } = ours.parse(text);
        const tree = theirs.parse(text);
        assert.deepEqual(copied(root), throughPublicApi(tree.walk()));
        assert.equal(errors.length > 0, tree.rootNode.hasError);
      }
    });

    it('has the same facts after they are packed', async () => {
      const extractor = new Extractor(grammars);
      const plain = (facts) => JSON.parse(JSON.stringify(facts));
      for (const text of texts) {
        const facts = await extractor.extract(name, Buffer.from(text));
        assert.deepEqual(plain(unpackFacts(packFacts(facts))), plain(facts));
      }
    });
  });
}
