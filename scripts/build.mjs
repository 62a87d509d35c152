// Bundles the CLI, the parser worker and the extension, and copies what they load at run time.
// Usage: node scripts/build.mjs [--out DIR] [--only cli,worker,jobs,pages,extension,action]
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { appendNotices, inputsOf, writeNotices } from './notices.mjs';
import { installIfNeeded, readJson, root } from './support.mjs';

installIfNeeded();
const esbuild = await import('esbuild');

const { values: flags } = parseArgs({ options: { out: { type: 'string' }, only: { type: 'string' } } });
const out = path.resolve(root, flags.out ?? 'dist');
const installed = (...segments) => path.join(root, 'node_modules', ...segments);

const bundles = {
  cli: 'server/src/cli/launcher.ts',
  program: 'server/src/cli/main.ts',
  worker: 'server/src/extract/worker.ts',
  extension: 'client/src/extension.ts',
  action: 'action/src/main.ts',
};
/** The GitHub Action builds itself, and is in neither package. */
const shipped = [...Object.keys(bundles).filter((name) => name !== 'action'), 'jobs', 'pages'];

/** Each folder with a `main.ts` is a bundle of its own, so that nothing loads it before it is used. */
function mainsIn(folder, prefix) {
  const main = (name) => `${folder}/${name}/main.ts`;
  return fs
    .readdirSync(path.join(root, folder))
    .filter((name) => fs.existsSync(path.join(root, main(name))))
    .map((name) => ({ in: main(name), out: `${prefix}/${name}` }));
}

const entryPointsOf = (name) =>
  name === 'jobs'
    ? mainsIn('server/src/jobs', name)
    : name === 'pages'
      ? []
      : { in: bundles[name], out: name };

/** Every file that is bundled or copied, for the notices. */
const sources = [];

async function bundle(options) {
  const common = { absWorkingDir: root, outdir: out, bundle: true, metafile: true, logLevel: 'warning' };
  const { outputs } = (await esbuild.build({ ...common, ...options })).metafile;
  sources.push(...Object.values(outputs).flatMap(inputsOf));
  return outputs;
}

function copy(from, ...to) {
  sources.push(from);
  const target = path.join(out, ...to);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.copyFileSync(from, target);
}

function copyGrammars() {
  for (const folder of fs.readdirSync(path.join(root, 'grammars'))) {
    const manifest = path.join('grammars', folder, 'wasm.json');
    if (!fs.existsSync(path.join(root, manifest))) continue;
    for (const [grammar, source] of Object.entries(readJson(manifest))) {
      copy(installed(source), 'wasm', `${grammar}.wasm`);
    }
  }
}

function copyTypeScriptServer() {
  const server = 'typescript-language-server';
  for (const file of ['package.json', 'LICENSE', 'lib/cli.mjs']) {
    copy(installed(server, file), 'servers', server, file);
  }
  const needed = /^(_?tsserver\.js|typescript\.js|typesMap\.json|lib\..*d\.ts)$/;
  const libraries = fs.readdirSync(installed('typescript/lib')).filter((name) => needed.test(name));
  for (const file of [
    'package.json',
    'LICENSE.txt',
    'ThirdPartyNoticeText.txt',
    ...libraries.map((name) => `lib/${name}`),
  ]) {
    copy(installed('typescript', file), 'servers', 'typescript', file);
  }
}

/** Caches are valid only for the code that wrote them. */
function writeEngineVersion() {
  const hash = createHash('sha1').update(fs.readFileSync(path.join(root, 'package-lock.json')));
  for (const folder of ['grammars', 'server/src']) {
    const files = fs
      .readdirSync(path.join(root, folder), { recursive: true })
      .filter((name) => /\.(ts|json)$/.test(name));
    for (const file of files.sort()) hash.update(fs.readFileSync(path.join(root, folder, file)));
  }
  fs.writeFileSync(path.join(out, 'engine-version.txt'), hash.digest('hex'));
}

/** Asks one question twice, and keeps what V8 compiled for the second. See `server/src/cli/launcher.ts`. */
function writeCompiledCode() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'callscope-build-'));
  fs.writeFileSync(path.join(folder, 'sample.js'), 'function f() {}\nf();\n');
  const args = [
    path.join(out, 'cli.js'),
    'callers',
    'f',
    '--root',
    folder,
    '--cache-dir',
    folder,
    '--data-dir',
    folder,
  ];
  for (const keep of ['', '1'])
    spawnSync(process.execPath, args, {
      env: { ...process.env, CALLSCOPE_DIST: out, CALLSCOPE_KEEP_COMPILED: keep },
    });
  fs.rmSync(folder, { recursive: true });
}

const wanted = flags.only?.replace('cli', 'cli,program').split(',') ?? shipped;
if (wanted.includes('cli')) fs.rmSync(path.join(out, 'program.compiled'), { force: true });
await bundle({
  entryPoints: wanted.flatMap(entryPointsOf),
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: ['vscode'],
  alias: {
    'web-tree-sitter': installed('web-tree-sitter/web-tree-sitter.cjs'),
    'onnxruntime-web': installed('onnxruntime-web/dist/ort.node.min.js'),
  },
  sourcemap: 'linked',
});
if (wanted.includes('pages')) {
  const pages = await bundle({ entryPoints: mainsIn('pages', 'pages'), minify: true, target: 'es2022' });
  for (const [file, output] of Object.entries(pages))
    appendNotices(path.resolve(root, file), inputsOf(output));
}
if (wanted.some((name) => shipped.includes(name))) {
  copy(installed('web-tree-sitter/web-tree-sitter.wasm'), 'wasm', 'web-tree-sitter.wasm');
  copy(installed('sql.js/dist/sql-wasm.wasm'), 'wasm', 'sql-wasm.wasm');
  for (const file of ['ort-wasm-simd-threaded.mjs', 'ort-wasm-simd-threaded.wasm'])
    copy(installed('onnxruntime-web/dist', file), 'wasm', file);
  copyGrammars();
  fs.rmSync(path.join(out, 'kits'), { recursive: true, force: true });
  fs.cpSync(path.join(root, 'kits'), path.join(out, 'kits'), { recursive: true });
  fs.rmSync(path.join(out, 'kits', 'jsconfig.json'), { force: true });
  writeEngineVersion();
  copyTypeScriptServer();
}
if (shipped.every((name) => wanted.includes(name)))
  writeNotices(path.join(out, 'THIRD-PARTY-NOTICES.txt'), sources);
if (wanted.includes('cli')) writeCompiledCode();
