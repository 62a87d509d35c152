/** The report as one file, which has no script and asks for nothing. */
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { count } from '../../analysis/words';
import { assetPath } from '../../assets';
import { sum } from '../../common/collections';
import { inert } from '../text/view';
import { aroundCommands, type Block, type Column, type Document, type Inline } from './document';

/** As many as `pages/report/report.css` has. */
const COLOURS = 10;

const escaped = (text: string): string =>
  inert(text).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);

/** A long path may break after a slash. */
const codeOf = (text: string): string => `<code>${escaped(text).replaceAll('/', '/<wbr>')}</code>`;

const share = (part: number): string => `${(100 * part).toFixed(2)}%`;

function inline(item: Inline): string {
  if (typeof item === 'string') return escaped(item);
  if ('code' in item) return codeOf(item.code);
  if ('sentence' in item)
    return aroundCommands(item.sentence)
      .map((part, at) => (at % 2 === 1 ? codeOf(part) : escaped(part)))
      .join('');
  if ('mark' in item) return `<span class="mark ${item.mark}">${item.mark}</span>`;
  if ('aside' in item) return ` <small>${line(item.aside)}</small>`;
  if ('swatch' in item) return `<span class="swatch colour-${item.swatch % COLOURS}"></span>`;
  return `${escaped(item.figure)}<svg class="gauge" aria-hidden="true"><rect width="${share(item.share)}" height="100%" rx="2"/></svg>`;
}

const line = (items: readonly Inline[]): string => items.map(inline).join('');

function chart({ slices, rest }: Extract<Block, { slices: unknown }>): string {
  const whole = rest + sum(slices, ({ size }) => size) || 1;
  let before = 0;
  const parts = [...slices, { label: 'The rest', size: rest }].map(({ label, size }, at) => {
    const colour = at < slices.length ? `colour-${at % COLOURS}` : 'rest';
    const place = `x="${share(before / whole)}" width="${share(size / whole)}" height="100%"`;
    before += size;
    return `<rect class="${colour}" ${place}><title>${escaped(label)}: ${count(size, 'line')}</title></rect>`;
  });
  return `<svg class="chart" role="img" aria-label="Lines by subsystem, as in the table below">${parts.join('')}</svg>`;
}

const alignment = (column: Column | undefined): string => (column?.holds ? ` class="${column.holds}"` : '');

function block(item: Block): string {
  if ('heading' in item) return `<h3>${escaped(item.heading)}</h3>`;
  if ('paragraph' in item) return `<p>${line(item.paragraph)}</p>`;
  if ('list' in item) return `<ul>${item.list.map((it) => `<li>${line(it)}</li>`).join('\n')}</ul>`;
  if ('folded' in item)
    return `<details><summary>${escaped(item.label)}</summary>\n${block(item.folded)}</details>`;
  if ('slices' in item) return chart(item);
  const { columns, rows } = item;
  const head = columns.map((it) => `<th scope="col"${alignment(it)}>${escaped(it.title)}</th>`).join('');
  const body = rows.map(
    (row) => `<tr>${row.map((it, at) => `<td${alignment(columns[at])}>${line(it)}</td>`).join('')}</tr>`,
  );
  return `<div class="table"><table><thead><tr>${head}</tr></thead><tbody>\n${body.join('\n')}\n</tbody></table></div>`;
}

export function htmlOf({ subject, summary, figures, sections }: Document): string {
  const style = fs.readFileSync(assetPath('pages', 'report.css'), 'utf8');
  const hash = createHash('sha256').update(style).digest('base64');
  const idOf = (title: string): string => escaped(title.toLowerCase());
  const body = sections.map(
    ({ title, blocks }) =>
      `<section id="${idOf(title)}">\n<h2>${escaped(title)}</h2>\n${blocks.map(block).join('\n')}\n</section>`,
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-${hash}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(subject)} · Callscope</title>
<style>${style}</style>
</head>
<body>
<header>
<h1>${escaped(subject)}</h1>
<nav>${sections.map(({ title }) => `<a href="#${idOf(title)}">${escaped(title)}</a>`).join(' ')}</nav>
<p>${escaped(summary)}</p>
<ul class="figures">${figures.map(({ value, label }) => `<li><b>${escaped(value)}</b> ${escaped(label)}</li>`).join('')}</ul>
</header>
<main>
${body.join('\n')}
</main>
</body>
</html>`;
}
