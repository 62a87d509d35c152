// Runs the tests with a probe in each of the runner's processes, and writes one section of a capture.
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { Children } = require('./children.cjs');
const launch = require('./launch.cjs');
const { testScript } = require('./project.cjs');
const { root } = require('./scripts.cjs');
const { recordsOf } = require('./section.cjs');

async function record(work, extra) {
  const started = new Date();
  for (const name of ['logs', 'children']) fs.mkdirSync(path.join(work, name));
  const { variables, nodeFlags = [], args = [] } = testScript(launch.runner) ?? {};
  Object.assign(process.env, variables);
  // Tests may start the project's tools by name, as they can under `npm test`.
  const tools = [process.cwd(), root].map((folder) => path.join(folder, 'node_modules', '.bin'));
  process.env.PATH = [...tools, process.env.PATH].join(path.delimiter);
  const command = await launch.command([...args, ...extra]);
  const children = new Children(path.join(work, 'children'));
  const reading = setInterval(() => children.read(false), 1000);
  const [code] = await once(
    spawn(process.execPath, [...nodeFlags, ...command], { stdio: 'inherit' }),
    'exit',
  );
  clearInterval(reading);
  children.read(true);
  const records = [
    {
      type: 'capture',
      format: 'callscope-capture-v1',
      runner: launch.runner,
      root,
      folder: path.relative(root, fs.realpathSync('.')).replaceAll(path.sep, '/'),
      startedAt: started.toISOString(),
      arguments: process.env.CALLSCOPE_NARROWED === 'yes' ? extra : [],
    },
    ...recordsOf(work, children, started.getTime() + 1),
    { type: 'end', exitCode: code ?? 1 },
  ];
  const section = fs.openSync(path.join(work, 'section'), 'w');
  for (const each of records) {
    fs.writeSync(section, `${JSON.stringify(each)}\n`);
    if (each.type === 'note') console.error(`callscope: ${each.message}`);
  }
  process.exitCode = code ?? 1;
}

record(process.env.CALLSCOPE_WORK, process.argv.slice(2));
