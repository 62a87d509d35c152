// The licences of other people's code in the build. A package with no licence text fails the build.
import fs from 'node:fs';
import path from 'node:path';
import { root } from './support.mjs';

const PACKAGE_FOLDER = /^(.*node_modules[\\/])((?:@[^\\/]+[\\/])?[^\\/]+)/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice|third-?party-?notice)(?!.*\.[cm]?js$)/i;

/** Packages that others have built into their own files, and that no source map tells of. */
const BUILT_IN = { cytoscape: ['heap', 'lodash'] };

const INTRODUCTION = `Callscope includes the software below, each part under its own licence.

The files in wasm/ are compiled from the tree-sitter packages, from onnxruntime-web, and from sql.js, which holds
SQLite. SQLite is in the public domain. The model that search downloads is not included.`;

function textsIn(folder) {
  if (!folder || !fs.existsSync(folder)) return [];
  return fs
    .readdirSync(folder)
    .filter((name) => LICENCE_FILE.test(name))
    .sort()
    .map((name) => fs.readFileSync(path.join(folder, name), 'utf8').replaceAll('\r\n', '\n').trim());
}

/** `scripts/licences` has the texts of packages that ship none, or that are not installed by themselves. */
function licenceOf(name, folder) {
  const kept = path.join(root, 'scripts/licences', name);
  const texts = [...textsIn(folder), ...textsIn(kept)];
  if (texts.length === 0) throw new Error(`${name} is in the build without a licence. Put one in ${kept}.`);
  return texts.join('\n\n');
}

function packagesInSourceMapOf(file) {
  if (!fs.existsSync(`${file}.map`)) return [];
  const { sources } = JSON.parse(fs.readFileSync(`${file}.map`, 'utf8'));
  return sources.flatMap((source) => PACKAGE_FOLDER.exec(source)?.[2] ?? []);
}

/** Each package that the files come from, as a title, with its licence. */
function licencesOf(files) {
  const licences = new Map();
  const add = (title, name, folder) => licences.has(title) || licences.set(title, licenceOf(name, folder));
  for (const file of files.map((name) => path.resolve(root, name))) {
    const [folder, modules] = PACKAGE_FOLDER.exec(file) ?? [];
    // A clone that npm installs from can itself lie in a node_modules.
    if (!folder || root.startsWith(folder)) continue;
    const { name, version } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
    add(`${name} ${version}`, name, folder);
    for (const inner of [...packagesInSourceMapOf(file), ...(BUILT_IN[name] ?? [])]) {
      const places = [path.join(modules, inner), path.join(root, 'node_modules', inner)];
      if (inner !== name) add(`${inner} (in ${name})`, inner, places.find(fs.existsSync));
    }
  }
  return licences;
}

/** Packages with the same text share a section. */
function sectionsFor(files) {
  const titles = new Map();
  for (const [title, text] of [...licencesOf(files)].sort(([a], [b]) => (a < b ? -1 : 1)))
    titles.set(text, [...(titles.get(text) ?? []), title]);
  const rule = '#'.repeat(100);
  return [...titles].map(([text, names]) => [rule, ...names, rule, '', text].join('\n'));
}

/** The files that went into one of the outputs of esbuild's metafile. */
export const inputsOf = ({ inputs }) => Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0);

export function writeNotices(file, sources) {
  fs.writeFileSync(file, `${[INTRODUCTION, ...sectionsFor(sources)].join('\n\n')}\n`);
}

/** For a script that is copied into pages which users pass on. Nothing in it can end the comment or the element. */
export function appendNotices(script, sources) {
  const text = sectionsFor(sources).join('\n\n');
  if (text) fs.appendFileSync(script, `/*!\n${text.replace(/\*(?=\/)|<(?=[/!])/g, '$& ')}\n*/\n`);
}
