/** The models of a Prisma schema. The client names each by its name with a small first letter. */
import type { FactsBuilder } from '../../server/src/extract/builder';

const COMMENT = /("[^"\n]*")|\/\/[^\n]*/g;
const BLOCK = /^[ \t]*(?:model|view)[ \t]+(\w+)[ \t]*\{/gm;
const BLOCK_END = /^[ \t]*\}/m;

const attribute = (body: string, name: string): string | undefined =>
  new RegExp(`@@${name}\\(\\s*(?:name:\\s*)?"([^"]+)"`).exec(body)?.[1];

export function readPrisma({ tree, crossings }: FactsBuilder): void {
  const text = tree.text.replaceAll(COMMENT, (all, quoted?: string) => quoted ?? ' '.repeat(all.length));
  const blocks = [...text.matchAll(BLOCK)];
  blocks.forEach(({ 0: head, 1: model = '', index }, at) => {
    const [body = ''] = text.slice(index + head.length, blocks[at + 1]?.index).split(BLOCK_END, 1);
    const [name, schema] = [attribute(body, 'map') ?? model, attribute(body, 'schema')];
    const start = index + head.lastIndexOf(model);
    crossings.table({
      name: schema && schema !== 'public' ? `${schema}.${name}` : name,
      alias: model.replace(/^./, (first) => first.toLowerCase()),
      at: { start, end: start + model.length },
    });
  });
}
