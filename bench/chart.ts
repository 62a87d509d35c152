/** Cold index times as an SVG bar chart. Each corpus has its own scale. */

const SERIES = [
  { label: 'parse only, one thread', colour: '#8b949e', of: (it) => it.floor.seconds },
  { label: 'Callscope', colour: '#0969da', of: (it) => it.ours.seconds },
  { label: 'codegraph 1.6.1', colour: '#d1802f', of: (it) => it.theirs?.seconds },
];
const [WIDTH, LEFT, LONGEST, ROW, GAP, TOP] = [760, 190, 500, 20, 18, 64];

const text = (x, y, content, extra = '') => `<text x="${x}" y="${y}" ${extra}>${content}</text>`;

export function chartOf(corpora) {
  const legend = SERIES.flatMap(({ label, colour }, at) => [
    `<rect x="${LEFT + at * 175}" y="36" width="12" height="12" fill="${colour}"/>`,
    text(LEFT + at * 175 + 18, 47, label),
  ]);
  const groupHeight = SERIES.length * ROW + GAP;
  const bars = corpora.flatMap((corpus, group) => {
    const top = TOP + group * groupHeight;
    const longest = Math.max(...SERIES.map(({ of }) => of(corpus) ?? 0));
    const rows = SERIES.flatMap(({ of, colour }, at) => {
      const [seconds, y] = [of(corpus), top + at * ROW];
      if (seconds === undefined) return [text(LEFT, y + 13, 'not measured')];
      const length = Math.round((seconds / longest) * LONGEST);
      return [
        `<rect x="${LEFT}" y="${y}" width="${length}" height="16" fill="${colour}"/>`,
        text(LEFT + length + 6, y + 13, `${seconds.toFixed(1)} s`),
      ];
    });
    return [text(LEFT - 12, top + ROW + 13, corpus.title, 'text-anchor="end"'), ...rows];
  });
  const height = TOP + corpora.length * groupHeight;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" font-family="sans-serif" font-size="13" fill="#1f2328">`,
    `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
    text(LEFT, 22, 'Cold index. Shorter is better; each corpus has its own scale.', 'font-weight="bold"'),
    ...legend,
    ...bars,
    '</svg>\n',
  ].join('\n');
}
