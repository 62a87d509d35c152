// npm run bench [-- --only cold,peer,scale,peer-scale,editor,idle] [--precise-on FOLDER] [--chart FILE]
// Measures Callscope, the parse-only floor and the fastest peer, and prints the tables of docs/performance.md.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { chartOf } from './chart';
import * as corpora from './corpora';
import { Editor, idle, questions, reopen, saves, whileIndexing } from './editor';
import {
  callscope,
  childrenOf,
  copyOf,
  isReaper,
  measure,
  median,
  megabytesIn,
  newFolder,
  percentile,
  repeat,
  statusOf,
} from './processes';
import { report } from './report';

const { values: flags } = parseArgs({
  options: { only: { type: 'string' }, 'precise-on': { type: 'string' }, chart: { type: 'string' } },
});
const wanted = (part) => flags.only?.split(',').includes(part) ?? true;

const OFFLINE = {
  DO_NOT_TRACK: '1',
  CODEGRAPH_TELEMETRY: '0',
  CODEGRAPH_NO_DAEMON: '1',
  CODEGRAPH_NO_DOWNLOAD: '1',
  CODEGRAPH_NO_UPDATE_CHECK: '1',
};
const WARM_RUNS = 7;
const IDLE_AFTER_SECONDS = 70;

const CORPORA = {
  django: { title: 'Django 5.2.15', grammar: 'python', symbol: 'get_object_or_404', runs: 3 },
  homeAssistant: {
    title: 'Home Assistant 2024.3.3',
    grammar: 'python',
    symbol: 'async_track_time_interval',
    runs: 1,
  },
  effect: { title: 'effect 4.2.1', grammar: 'typescript', symbol: 'pipeArguments', runs: 1 },
  tenDjangos: {
    title: 'Django × 10',
    grammar: 'python',
    symbol: 'project0/djang0/shortcuts.py#get_object_or_404',
    runs: 1,
  },
};

async function floorOf(key) {
  const { grammar, runs } = CORPORA[key];
  const script = path.join(__dirname, 'floor.mjs');
  const results = await repeat(runs, async () =>
    JSON.parse((await measure(process.execPath, [script, corpora[key](), grammar])).output),
  );
  // The least, because a floor that noise has raised would make every target easier.
  return { ...results[0], seconds: Math.min(...results.map(({ seconds }) => seconds)) };
}

async function ours(key) {
  const { symbol, runs } = CORPORA[key];
  const root = corpora[key]();
  const caches = Array.from({ length: runs }, newFolder);
  const cold = await repeat(runs, (round) => callscope(root, caches[round], 'callers', symbol));
  const warm = await repeat(key === 'tenDjangos' ? 1 : WARM_RUNS, () =>
    callscope(root, caches[0], 'callers', symbol),
  );
  return {
    cache: caches[0],
    seconds: median(cold.map(({ answered }) => answered)),
    megabytes: median(cold.map(({ megabytes }) => megabytes)),
    disk: megabytesIn(caches[0]),
    query: median(warm.map(({ seconds }) => seconds)),
  };
}

async function theirs(key) {
  const options = { cwd: copyOf(corpora[key]()), env: { ...process.env, ...OFFLINE } };
  const cold = await measure(corpora.peer(), ['init', '-y'], options);
  const disk = megabytesIn(path.join(options.cwd, '.codegraph'));
  const name = CORPORA[key].symbol.split('#').at(-1);
  const warm = await repeat(WARM_RUNS, () => measure(corpora.peer(), ['callers', name], options));
  fs.rmSync(options.cwd, { recursive: true });
  return {
    seconds: cold.seconds,
    megabytes: cold.megabytes,
    disk,
    query: median(warm.map(({ seconds }) => seconds)),
  };
}

async function inEditor() {
  const root = copyOf(corpora.homeAssistant());
  const editor = await new Editor().open(root, newFolder());
  await editor.request('callscope/index', {});
  const asked = await questions(editor, root, 'homeassistant/core.py#HomeAssistant');
  const saved = await saves(editor, root, 40);
  const busy = await whileIndexing(editor, root);
  const megabytes = statusOf(editor.process.pid, 'VmHWM') / 1024;
  await editor.close();
  const p95 = (times) => percentile(times, 0.95) / 1000;
  const { surface, body } = saved;
  const { lenses, callers, impact, reached } = asked;
  const times = Object.entries({ surface, body, lenses, callers, impact, busy }).map(([name, all]) => [
    name,
    p95(all),
  ]);
  return {
    ...Object.fromEntries(times),
    reached,
    megabytes,
    medians: [median(surface), median(body)],
    longestPause: Math.max(...busy) / 1000,
  };
}

async function precisePass(root) {
  const cache = newFolder();
  const index = async () => {
    const { output, seconds } = await callscope(root, cache, 'index', '--precise', '--json');
    const { calls, servers } = JSON.parse(output).result;
    return { seconds, sites: calls.sites, asked: servers.reduce((sum, { asked }) => sum + asked, 0) };
  };
  const [first, again] = [await index(), await index()];
  return { ...first, askedAgain: again.asked, title: path.basename(root) };
}

/** With a parser worker and the language server both started. */
async function atRest() {
  const root = newFolder();
  // Only the compiler can tell what `first` returns, so this starts the language server.
  const code = 'class A { run() {} }\nconst first = <T>(all: T[]) => all[0];\nfirst([new A()]).run();\n';
  fs.writeFileSync(path.join(root, 'main.ts'), code);
  const editor = await new Editor().open(root, newFolder(), true);
  await editor.request('callscope/index', { precise: true });
  const serversStarted = childrenOf(editor.process.pid).filter((pid) => !isReaper(pid)).length;
  const result = await idle(editor, IDLE_AFTER_SECONDS);
  await editor.close();
  return { ...result, serversStarted };
}

async function main() {
  const step = (name, run) => (console.error(`Measuring ${name}…`), run());
  const results = {
    machine: `${os.availableParallelism()} cores of ${os.cpus()[0].model}, Node ${process.versions.node}`,
    corpora: {},
  };
  const keys = [
    'django',
    ...(wanted('cold') ? ['homeAssistant', 'effect'] : []),
    ...(wanted('scale') ? ['tenDjangos'] : []),
  ];
  for (const key of keys) {
    const { title } = CORPORA[key];
    results.corpora[key] = await step(title, async () => ({
      title,
      floor: await floorOf(key),
      ours: await ours(key),
      theirs:
        wanted('peer') && (key !== 'tenDjangos' || wanted('peer-scale')) ? await theirs(key) : undefined,
    }));
  }
  const shortcuts = path.join(corpora.django(), 'django/shortcuts.py');
  const { cache } = results.corpora.django.ours;
  results.reopen = median(await repeat(5, () => reopen(corpora.django(), cache, shortcuts))) / 1000;
  if (wanted('editor')) results.editor = await step('the editor', inEditor);
  if (flags['precise-on'])
    results.precise = await step('the precise pass', () => precisePass(path.resolve(flags['precise-on'])));
  if (wanted('idle')) results.idle = await step('rest', atRest);
  console.log(report(results));
  if (flags.chart) fs.writeFileSync(flags.chart, chartOf(Object.values(results.corpora)));
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
