// Merges the cases that one declaration makes into one row.

/** What all the titles start and end with, in whole words, around a `*`. */
function commonTitle(titles) {
  const [first, ...others] = [...new Set(titles)].map((title) => title.split(' '));
  if (others.length === 0) return first.join(' ');
  const most = others.reduce((least, words) => Math.min(least, words.length), first.length) - 1;
  const isShared = (at) => others.every((words) => words.at(at) === first.at(at));
  let [head, tail] = [0, 0];
  while (head < most && isShared(head)) head++;
  while (head + tail < most && isShared(-1 - tail)) tail++;
  return [...first.slice(0, head), '*', ...first.slice(first.length - tail)].join(' ');
}

function rowOf(cases) {
  const [{ path, titles, own, innermost }] = cases;
  const name = titles.map((_, at) => commonTitle(cases.map((it) => it.titles[at]))).join(' > ');
  const declaredAt = !own && innermost ? { path: innermost.path, line: innermost.line } : undefined;
  return {
    type: 'test',
    id: titles.length > 0 ? `${path}::${name}` : path,
    path,
    line: own?.line,
    declaredAt,
    perFile: titles.length === 0 || undefined,
    outcome: ['failed', 'passed'].find((outcome) => cases.some((it) => it.outcome === outcome)) ?? 'skipped',
    cases: cases.length,
    seconds: Number(cases.reduce((sum, it) => sum + it.seconds, 0).toFixed(4)),
    owners: cases.flatMap((it) => it.owners),
  };
}

function groupsOf(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return [...groups.values()];
}

/** In the order of their ids, each with the `owners` whose functions are its own. */
function rowsOf(cases) {
  const declarationOf = ({ path, titles, own, innermost }) =>
    JSON.stringify([path, own, innermost, own ? titles.length : titles]);
  const rows = groupsOf(cases, declarationOf).map(rowOf);
  for (const twins of groupsOf(rows, ({ id }) => id).filter(({ length }) => length > 1)) {
    const taken = new Set();
    for (const row of twins) {
      let number = row.line ?? 0;
      while (taken.has(number)) number++;
      taken.add(number);
      row.id += ` @${number}`;
    }
  }
  return rows.sort((a, b) => (a.id < b.id ? -1 : 1));
}

module.exports = { rowsOf };
