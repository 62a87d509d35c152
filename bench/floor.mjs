// The least that any tree-sitter indexer must do: parse every file and run one query, on one thread.
// Usage: node bench/floor.mjs FOLDER python|typescript. Prints the seconds and the bytes.
import fs from 'node:fs';
import path from 'node:path';
import { Language, Parser, Query } from 'web-tree-sitter';

const GRAMMARS = {
  python: {
    files: /\.py$/,
    query: `(function_definition name: (identifier) @definition) (class_definition name: (identifier) @definition)
      (call function: [(identifier) @call (attribute attribute: (identifier) @call)])
      (import_from_statement) @import (import_statement) @import`,
  },
  typescript: {
    files: /\.ts$/,
    query: `(function_declaration name: (identifier) @definition) (method_definition name: (_) @definition)
      (class_declaration name: (_) @definition) (variable_declarator name: (identifier) @definition)
      (call_expression function: [(identifier) @call (member_expression property: (_) @call)])
      (import_statement) @import`,
  },
};

const [folder, name] = process.argv.slice(2);
const files = fs.readdirSync(folder, { recursive: true }).filter((file) => GRAMMARS[name].files.test(file));
const start = performance.now();
await Parser.init();
const language = await Language.load(
  path.join(import.meta.dirname, '..', 'node_modules', `tree-sitter-${name}`, `tree-sitter-${name}.wasm`),
);
const parser = new Parser().setLanguage(language);
const query = new Query(language, GRAMMARS[name].query);
let bytes = 0;
for (const file of files) {
  const content = fs.readFileSync(path.join(folder, file));
  const tree = parser.parse(content.toString());
  query.captures(tree.rootNode);
  tree.delete();
  bytes += content.length;
}
console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000, bytes, files: files.length }));
