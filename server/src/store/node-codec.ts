/** The node table in the cache. Ids lie in blocks that decode one at a time; names lie together, to be searched. */
import { rankIn } from '../common/collections';
import { isNameKey, NodeTable, type NameList } from '../model/nodes';
import { decodeStrings, encodeStrings, encodeTables, joinBytes, splitBytes, TableReader } from './tables';

const BLOCK = 256;

const bytesOf = (text: string): Uint8Array => Buffer.from(JSON.stringify(text));
const textOf = (bytes: Uint8Array | undefined): string =>
  JSON.parse(new TextDecoder().decode(bytes)) as string;

export function encodeNodes({ keys }: NodeTable): Uint8Array {
  const nameNodes: number[] = [];
  keys.forEach((key, node) => isNameKey(key) && nameNodes.push(node));
  const names = nameNodes.map((node) => keys[node] ?? '');
  const parts = [
    encodeTables([
      [[keys.length], 1],
      [nameNodes, 1],
    ]),
    Buffer.from(JSON.stringify(names)),
  ];
  for (let start = 0; start < keys.length; start += BLOCK) {
    const { lengths, rests } = encodeStrings(
      keys.slice(start, start + BLOCK).map((it) => (isNameKey(it) ? '' : it)),
    );
    parts.push(lengths, bytesOf(rests));
  }
  return joinBytes(parts);
}

export function decodeNodes(bytes: Uint8Array): NodeTable {
  const [counts = new Uint8Array(), nameKeys, ...parts] = splitBytes(bytes);
  const reader = new TableReader(counts);
  const [size = 0] = reader.next(1);
  if (parts.length !== 2 * Math.ceil(size / BLOCK))
    throw new RangeError('The nodes in the cache are damaged.');
  const blocks: (string[] | undefined)[] = [];
  let list: NameList | undefined;
  const names = (): NameList =>
    (list ??= { nodes: reader.list(), keys: JSON.parse(new TextDecoder().decode(nameKeys)) as string[] });

  function decodeBlock(number: number): string[] {
    const block = decodeStrings(parts[2 * number] ?? new Uint8Array(), textOf(parts[2 * number + 1]));
    const { nodes, keys } = names();
    for (let at = rankIn(nodes, number * BLOCK); (nodes[at] ?? Infinity) < (number + 1) * BLOCK; at++)
      block[(nodes[at] ?? 0) % BLOCK] = keys[at] ?? '';
    return block;
  }

  const keyAt = (node: number): string | undefined => {
    if (node < 0 || node >= size) return undefined;
    const number = Math.floor(node / BLOCK);
    return (blocks[number] ??= decodeBlock(number))[node % BLOCK];
  };
  return new NodeTable({ size, keyAt, names });
}
