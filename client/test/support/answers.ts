/** Builders for the server's answers, and a text picture of the rows made from them. */

export function symbol(name, extra = {}) {
  const place = { file: 'src/a.ts', line: 1, column: 1, range: { startLine: 1, endLine: 1 } };
  return { id: name, name, qualifiedName: name, kind: 'function', ...place, ...extra };
}

export function belief(confidence = 1) {
  return { certain: confidence === 1, confidence, evidence: confidence === 1 ? 'scope' : 'name' };
}

export function link(to, { confidence = 1, lines = [7], siteCount = lines.length } = {}) {
  const sites = lines.map((line) => ({ file: to.file, line, column: 3, ...belief(confidence) }));
  return { symbol: to, ...belief(confidence), why: 'Because.', sites, siteCount };
}

export function page(all, limit = Infinity) {
  const items = all.slice(0, limit);
  return { total: all.length, offset: 0, shown: items.length, truncated: items.length < all.length, items };
}

export function answer(result, doubts = [], status = result ? 'ok' : 'not-found') {
  return { status, result, doubts, confidence: 1, scope: 'all', index: { current: true, files: 3 } };
}

/** Every row, all expanded, as `label | description`, indented by level. */
export async function picture(rows, indent = '') {
  const lines = [];
  for (const row of rows) {
    lines.push(indent + [row.label, row.description].filter(Boolean).join(' | '));
    lines.push(...(await picture((await row.children?.()) ?? [], `${indent}  `)));
  }
  return lines;
}

export async function rowLabelled(rows, label) {
  for (const row of rows) {
    const found = row.label === label ? row : await rowLabelled((await row.children?.()) ?? [], label);
    if (found) return found;
  }
}
