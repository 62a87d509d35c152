// From places in a script that V8 ran to places in the project's source.
const { existsSync, readFileSync, realpathSync } = require('node:fs');
const path = require('node:path');
const { fileURLToPath, pathToFileURL } = require('node:url');
const { Mappings, countBelow } = require('./source-map.cjs');

const root = process.env.CALLSCOPE_ROOT && realpathSync(process.env.CALLSCOPE_ROOT);
/** What Vitest and Jest put before a module's first line, which its source map knows nothing of. */
const WRAPPER =
  /^(?:'use strict';\s*async\s*\([^)]*\)\s*=>\s*\{\{|\(\{"Object\.<anonymous>":function\([^)]*\)\{)/;
const MAP_COMMENT = '//# sourceMappingURL=';
/** V8's names for class bodies, and esbuild's for the modules in a bundle. */
const NOT_A_FUNCTION = /^<\w+>$|^Object\.<anonymous>$|\.[cm]?[jt]sx?$/;

/** A file's path from the root, or undefined unless it is the project's own. */
function projectPath(location) {
  try {
    const file = location.startsWith('file:') ? fileURLToPath(location) : location.replace(/\?[^/]*$/, '');
    if (!path.isAbsolute(file)) return undefined;
    const real = realpathSync(file);
    const parts = path.relative(root, real).split(path.sep);
    const isForeign =
      parts[0] === '..' ||
      path.isAbsolute(parts[0]) ||
      parts.includes('node_modules') ||
      real.endsWith('.json');
    return isForeign || path.dirname(real) === __dirname ? undefined : parts.join('/');
  } catch {
    return undefined;
  }
}

const textOf = (file) => readFileSync(path.join(root, file), 'utf8').replace(/^\uFEFF/, '');

function lineStartsOf(text, first) {
  const breaks = [...text.matchAll(/\r\n|[\r\n\u2028\u2029]/g)];
  return [first, ...breaks.map((found) => found.index + found[0].length)];
}

/** Where a file's own text starts in what ran, or -1. Jest drops a shebang, and Node blanks out types. */
function startOf(own, text) {
  const at = text.indexOf(own.replace(/^#!.*/, ''));
  if (at >= 0) return text.startsWith('#!') ? 0 : at;
  return own.split('').every((char, index) => char === text[index] || /[\s;]/.test(text[index] ?? 'x'))
    ? 0
    : -1;
}

const originals = new Map();

/** The head of the arrow function whose body starts at a place. Some compilers map nothing in `() =>`. */
function arrowBefore(file, { line, column }) {
  if (!originals.has(file)) originals.set(file, textOf(file).split(/\r\n|[\r\n\u2028\u2029]/));
  const lines = originals.get(file);
  const above = lines.slice(Math.max(0, line - 6), line - 1);
  const before = [...above, (lines[line - 1] ?? '').slice(0, column - 1)].join('\n');
  const head = /(?:\(\s*\)(?:\s*:[^=;()]*|\s*))?=>(?:[\s(]|\/\/.*\n)*$/.exec(before);
  if (!head) return undefined;
  const upTo = before.slice(0, head.index).split('\n');
  return { line: line - above.length + upTo.length - 1, column: upTo.at(-1).length + 1 };
}

/** The map that a text names, with `base`, the file that its sources count from. */
function mapOf(text, file) {
  const at = text.lastIndexOf(MAP_COMMENT);
  const [, address] =
    /^([^\s'"`]+)(?:[\s});]|\/\/.*)*$/.exec(at < 0 ? '' : text.slice(at + MAP_COMMENT.length)) ?? [];
  if (!address) return undefined;
  const self = path.join(root, file);
  if (address.startsWith('data:')) {
    const data = address.slice(address.indexOf(',') + 1);
    const json = address.includes(';base64,')
      ? Buffer.from(data, 'base64').toString()
      : decodeURIComponent(data);
    return { ...JSON.parse(json), base: self, at };
  }
  const base = fileURLToPath(new URL(address, pathToFileURL(self)));
  return existsSync(base)
    ? { ...JSON.parse(readFileSync(base, 'utf8')), base, at, isBuilt: true }
    : undefined;
}

class Script {
  #file;
  #lineStarts;
  #map;
  #mappings;
  #report;
  #sources = new Map();
  #functions = new Map();

  /** `report(code, file)` hears of what cannot be placed. */
  constructor(file, lineStarts, map, report) {
    [this.#file, this.#lineStarts, this.#map, this.#report] = [file, lineStarts, map, report];
    this.#mappings = map && new Mappings(map.mappings, lineStarts);
  }

  /** Undefined when it needs a source map, and has none. `givenMap` is the JSON of one that the text does not name. */
  static of(file, text, report, givenMap) {
    try {
      const map = givenMap ? { ...JSON.parse(givenMap), base: path.join(root, file) } : mapOf(text, file);
      const start = startOf(textOf(file), text);
      const lineStarts = lineStartsOf(text, WRAPPER.exec(text)?.[0].length ?? Math.max(0, start));
      if (map || (start >= 0 && !file.split('/').includes('dist')))
        return new Script(file, lineStarts, map, report);
    } catch {
      // A map that cannot be read is as good as none.
    }
    report('unmapped', file);
    return undefined;
  }

  #findSource(index) {
    const { sources, sourceRoot, sourcesContent, base, isBuilt } = this.#map;
    const name = (sources[index] ?? '').replace(/^webpack:\/\/[^/]*\//, '');
    const folder = path.dirname(base);
    const candidates = [
      name,
      path.resolve(folder, sourceRoot ?? '', name),
      path.resolve(name),
      path.join(root, name),
    ];
    const file = candidates.map(projectPath).find(Boolean);
    const content = sourcesContent?.[index]?.replace(/^\uFEFF/, '');
    if (!file || !isBuilt || content === undefined || content === textOf(file)) return file;
    this.#report('old-build', file);
    return undefined;
  }

  #sourceOf(index) {
    if (!this.#sources.has(index)) this.#sources.set(index, this.#findSource(index));
    return this.#sources.get(index);
  }

  placeAt(offset) {
    if (!this.#mappings) {
      const line = Math.max(1, countBelow(this.#lineStarts, offset + 1));
      return { path: this.#file, line, column: offset - this.#lineStarts[line - 1] + 1 };
    }
    const { source, ...place } = this.#mappings.at(offset) ?? {};
    const file = source === undefined ? undefined : this.#sourceOf(source);
    return file && { path: file, ...place };
  }

  #findFunction(name, start, end) {
    if (NOT_A_FUNCTION.test(name) || start < this.#lineStarts[0]) return undefined;
    // An inferred name is a path, as in `module.exports.run`; an accessor's starts with `get` or `set`.
    const named = name && { name: name.replace(/^[gs]et /, '').replace(/^.*\./, '') };
    if (!this.#mappings) return { ...this.placeAt(start), endLine: this.placeAt(end - 1).line, ...named };
    const isWrapper = start < this.#mappings.offsets[0] || end > this.#map.at;
    const [first, last] = (!isWrapper && this.#mappings.within(start, end)) || [];
    const file = first && this.#sourceOf(first.source);
    if (!file) return undefined;
    const head =
      this.#mappings.offsets[countBelow(this.#mappings.offsets, start)] === start
        ? undefined
        : arrowBefore(file, first);
    // A compiler's helper has one place at most, which it inherits from the statement that needed it.
    if (!head && first.line === last.line && first.column === last.column) return undefined;
    const endLine = last.source === first.source && last.line >= first.line ? last.line : undefined;
    const { line, column } = head ?? first;
    return { path: file, line, column, endLine, ...named };
  }

  /** The source functions among V8's that ran. One that was only resumed has a count in a later range. */
  entered(functions) {
    return functions.flatMap(({ functionName, ranges }, at) => {
      const { startOffset, endOffset } = ranges[0];
      const isTopLevel =
        at === 0 && startOffset === 0 && !functionName && endOffset >= this.#lineStarts.at(-1);
      if (isTopLevel || !ranges.some(({ count }) => count > 0)) return [];
      const key = `${startOffset} ${endOffset}`;
      if (!this.#functions.has(key))
        this.#functions.set(key, this.#findFunction(functionName, startOffset, endOffset));
      return this.#functions.get(key) ?? [];
    });
  }
}

module.exports = { Script, projectPath, root, textOf };
