import { code, prose } from '../formats/markdown';
import { aroundCommands, type Block, type Document, type Inline } from './document';

function sentence(text: string): string {
  const words = (part: string): string =>
    part
      .split(' → ')
      .map((it) => prose(it))
      .join(' → ');
  return aroundCommands(text)
    .map((part, at) => (at % 2 === 1 ? code(part) : words(part)))
    .join('');
}

function inline(item: Inline): string {
  if (typeof item === 'string') return item;
  if ('code' in item) return code(item.code);
  if ('sentence' in item) return sentence(item.sentence);
  if ('mark' in item) return item.mark === 'high' ? `**${item.mark}**` : item.mark;
  if ('figure' in item) return item.figure;
  return 'aside' in item ? ` — ${line(item.aside)}` : '';
}

const line = (items: readonly Inline[]): string => items.map(inline).join('').replace(/^ — /, '');

/** A bar ends a cell even inside code. Parsers differ on one after a backslash, so no backslash is left before it. */
const cell = (items: readonly Inline[]): string =>
  line(items).replace(/(\\*)\|/g, (_, slashes: string) => `${'\\u005c'.repeat(slashes.length)}\\|`);

const tableRow = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;

function block(item: Block): string[] {
  if ('heading' in item) return [`### ${item.heading}`];
  if ('paragraph' in item) return [line(item.paragraph)];
  // A sentence that opens with a number and a stop would start a list of its own.
  if ('list' in item) return [item.list.map((it) => `- ${line(it).replace(/^(\d+)\./, '$1\\.')}`).join('\n')];
  if ('folded' in item)
    return [`<details><summary>${item.label}</summary>`, ...block(item.folded), '</details>'];
  if ('slices' in item) return [];
  const { columns, rows } = item;
  const head = [columns.map(({ title }) => title), columns.map(({ holds }) => (holds ? '--:' : '---'))];
  return [[...head, ...rows.map((row) => row.map(cell))].map(tableRow).join('\n')];
}

export function markdownOf({ subject, summary, figures, sections }: Document): string {
  return [
    `# ${code(subject)}`,
    summary,
    figures.map(({ value, label }) => `**${value}** ${label}`).join(' · '),
    ...sections.flatMap(({ title, blocks }) => [`## ${title}`, ...blocks.flatMap(block)]),
  ].join('\n\n');
}
