// npx tsx bench/accuracy.ts FOLDER TSCONFIG [--precise]
// Scores Callscope's call targets in a TypeScript project against the compiler.
import path from 'node:path';
import { parseArgs } from 'node:util';
import { callscope, newFolder } from './processes';
import { compilerTargets } from './typescript-oracle';

async function claimsIn(root, flags) {
  const { output } = await callscope(root, newFolder(), 'export', ...flags);
  const places = new Map();
  const claims = new Map();
  for (const row of output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))) {
    if (row.type === 'symbol') places.set(row.id, `${row.file}:${row.line}`);
    if (row.type !== 'call') continue;
    const key = `${row.file}:${row.line}:${row.name.replace(/^#/, '')}`;
    const targets = row.targets.map(({ symbol, certain }) => ({ place: places.get(symbol), certain }));
    claims.set(key, [...(claims.get(key) ?? []), ...targets]);
  }
  return claims;
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { precise: { type: 'boolean' } },
  });
  if (positionals.length !== 2) throw new Error('Usage: bench/accuracy.ts FOLDER TSCONFIG [--precise]');
  const root = path.resolve(positionals[0]);
  const claims = await claimsIn(root, values.precise ? ['--precise'] : []);
  const count = { sites: 0, certain: 0, wrong: 0, foundCertain: 0, found: 0 };
  for (const [key, truth] of compilerTargets(root, positionals[1])) {
    const claimed = claims.get(key) ?? [];
    const right = claimed.filter(({ place }) => truth.has(place));
    for (const { place } of claimed.filter(({ certain }) => certain)) {
      count.certain++;
      if (truth.has(place)) continue;
      count.wrong++;
      console.log(`wrongly certain: ${key} -> ${place}`);
    }
    if (truth.size > 0) count.sites++;
    if (right.length > 0) count.found++;
    if (right.some(({ certain }) => certain)) count.foundCertain++;
  }
  const percent = (part, whole) => `${((100 * part) / whole).toFixed(2)}%`;
  console.log(
    `${count.sites} calls; certain targets right: ${percent(count.certain - count.wrong, count.certain)} of ${count.certain}; ` +
      `found as certain: ${percent(count.foundCertain, count.sites)}; found at all: ${percent(count.found, count.sites)}`,
  );
}

main().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
