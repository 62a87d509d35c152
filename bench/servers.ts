// Compares one language's servers on a project, for CPU time and agreement. Needs Linux. See docs/servers.md.
// Usage: npm run bench:servers -- FOLDER LANGUAGE SERVER SERVER...
import fs from 'node:fs';
import { claimsFrom } from './accuracy/claims';
import { callscope, newFolder } from './processes';

/** Of this process's children that have ended, and of theirs. */
function childrenCpuSeconds() {
  const fields = fs.readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ');
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

/** Each call's targets, and those of them that are certain. */
async function targetsIn(root, cache) {
  const spell = (targets) =>
    targets
      .map(({ file, line }) => `${file}:${line}`)
      .sort()
      .join(' ');
  const calls = claimsFrom((await callscope(root, cache, 'export')).output);
  return new Map(
    calls
      .filter(({ name }) => name)
      .map(({ file, line, column, targets }) => [
        `${file}:${line}:${column}`,
        { all: spell(targets), certain: spell(targets.filter(({ certain }) => certain)) },
      ]),
  );
}

/** The CPU time that `--precise` adds to a warm query, Callscope's share included. */
async function run(root, language, server) {
  const cache = newFolder();
  const timed = async (...flags) => {
    const before = childrenCpuSeconds();
    const { output } = await callscope(root, cache, 'status', '--json', ...flags);
    return { ...JSON.parse(output).result, seconds: childrenCpuSeconds() - before };
  };
  await timed();
  const plain = await timed();
  const precise = await timed('--precise', '--server', `${language}=${server}`);
  const status = precise.servers.find((it) => it.language === language);
  if (status?.state !== 'running') throw new Error(`${server} did not answer: ${status?.detail}`);
  const seconds = precise.seconds - plain.seconds;
  return { ...status, seconds, outside: precise.calls.outside - plain.calls.outside, cache };
}

async function main([root, language, ...servers]) {
  if (servers.length === 0)
    throw new Error('Usage: npm run bench:servers -- FOLDER LANGUAGE SERVER SERVER...');
  const syntax = await targetsIn(root, newFolder());
  const settled = new Map();
  for (const server of servers) {
    const { version = '', asked, outside, cache, seconds } = await run(root, language, server);
    // Answers are kept for the server that gave them.
    process.env.CALLSCOPE_SERVERS = JSON.stringify({ [language]: server });
    const calls = [...(await targetsIn(root, cache))];
    const certain = calls.filter(([site, it]) => it.certain && it.certain !== syntax.get(site)?.certain);
    settled.set(server, new Map(certain.map(([site, it]) => [site, it.certain])));
    console.log(
      `${server} ${version}: ${seconds.toFixed(1)} CPU s, ${asked} asked, ${certain.length} made certain, ${outside} outside`,
    );
  }
  for (const [at, first] of servers.entries()) {
    for (const second of servers.slice(at + 1)) {
      const both = [...settled.get(first)].filter(([site]) => settled.get(second).has(site));
      const differing = both.filter(([site, targets]) => settled.get(second).get(site) !== targets);
      console.log(`${first} and ${second} agree on ${both.length - differing.length} of ${both.length}`);
      for (const [site, targets] of differing)
        console.log(`  ${site}: ${targets} or ${settled.get(second).get(site)}`);
    }
  }
}

main(process.argv.slice(2)).catch((error) => {
  console.error(error.message);
  process.exit(1);
});
