/** What is known of a module's path that is put together at run time. */
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { stringPrefix, stringValue } from './nodes';
import type { Reader } from './reader';

const JOIN = /^(?:path\.)?(?:join|resolve)$/;
const OWN_FOLDER = /^(?:__dirname|import\.meta\.dirname)$/;
const DATA_ENDING = /\.(?:json5?|ya?ml|toml|node|wasm|s?css|less|svg|png|jpe?g|gif|webp|md|txt)['"`][\s,)]*$/;
const MAX_HOPS = 4;

export function joinedParts(node: SyntaxNode | undefined): readonly SyntaxNode[] | undefined {
  const callee = node?.type === 'call_expression' ? node.child('function') : undefined;
  const isJoin = callee && callee.end - callee.start <= 'path.resolve'.length && JOIN.test(callee.text);
  return isJoin ? node?.child('arguments')?.children : undefined;
}

function startOf(reader: Reader, node: SyntaxNode, hops: number): { text: string; whole: boolean } {
  if (OWN_FOLDER.test(node.text)) return { text: '.', whole: true };
  const parts = hops > 0 ? (joinedParts(node) ?? reader.joinedPaths.get(node.text)) : undefined;
  if (!parts) return { text: stringPrefix(node), whole: stringValue(node) !== undefined };
  const steps = parts.map((part) => startOf(reader, part, hops - 1));
  const open = steps.findIndex(({ whole }) => !whole);
  const known = open < 0 ? steps : steps.slice(0, open + 1);
  return { text: known.map(({ text }) => text).join('/'), whole: open < 0 };
}

/** Whether it ends as the name of a file that holds no code. */
export const namesData = (node: SyntaxNode): boolean => DATA_ENDING.test(node.text.slice(-20));

/** Its fixed start. `join(__dirname, 'plugins', name)` starts with `./plugins/`. */
export function pathPrefix(reader: Reader, node: SyntaxNode): string {
  const { text } = startOf(reader, node, MAX_HOPS);
  // An alias such as `@/` stands for some folder, so only what follows it tells.
  return text.replace(/^(?:[@~]|\$lib)\//, '');
}
