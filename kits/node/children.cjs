// What the processes and workers that tests start leave behind through NODE_V8_COVERAGE.
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const { Script, projectPath, root, textOf } = require('./scripts.cjs');

const LONGEST_WRAPPER = 500;

/** How much a loader put before the text: the shift that brings a named function onto its declaration. Or -1. */
function wrapperLength(text, functions, most) {
  const named = functions.filter(({ functionName }) => functionName).slice(0, 100);
  for (let shift = 0; shift <= most && most <= LONGEST_WRAPPER; shift++) {
    const fits = ({ functionName, ranges }) =>
      text.startsWith(`function ${functionName}(`, ranges[0].startOffset - shift);
    if (named.some(fits)) return shift;
  }
  return -1;
}

class Children {
  /** The functions that ran, by the folder that the probe chose. */
  ran = new Map();
  /** Likewise, when the last of them ended. */
  ended = new Map();
  troubles = [];
  #folder;
  #scripts = new Map();
  #report = (trouble, subject) => this.troubles.push({ trouble, subject });

  constructor(folder) {
    this.#folder = folder;
  }

  /** A loader changed the text, and only the lengths of its lines and its source map are left. */
  #transformed(file, { lineLengths, data }) {
    const lineStarts = [0];
    for (const length of lineLengths.slice(0, -1)) lineStarts.push(lineStarts.at(-1) + length + 1);
    return new Script(file, lineStarts, { ...data, base: path.join(root, file) }, this.#report);
  }

  #onDisk(file, length, functions) {
    const text = textOf(file);
    // Node blanks out types, and adds a line with the file's address.
    const slack = /\.[cm]?ts$/.test(file) ? 3 * (root.length + file.length) + 30 : 1;
    const extra = length - text.length;
    const start = extra >= 0 && extra <= slack ? 0 : wrapperLength(text, functions, extra);
    if (start >= 0) return Script.of(file, ' '.repeat(start) + text, this.#report);
    this.#report('unmapped', file);
    return undefined;
  }

  #scriptOf({ url, functions }, maps = {}) {
    const file = projectPath(url);
    if (!file) return undefined;
    const map = maps[url]?.data && maps[url].lineLengths && !maps[url].url ? maps[url] : undefined;
    const length = functions[0].ranges[0].endOffset;
    const key = `${file} ${length} ${map ? createHash('sha1').update(map.data.mappings).digest('hex') : ''}`;
    if (!this.#scripts.has(key))
      this.#scripts.set(key, map ? this.#transformed(file, map) : this.#onDisk(file, length, functions));
    return this.#scripts.get(key);
  }

  /** Each report holds whole source maps, so they are read and removed while the tests still run. */
  read(isLast) {
    for (const name of fs.readdirSync(this.#folder)) {
      for (const base of fs.readdirSync(path.join(this.#folder, name))) {
        const file = path.join(this.#folder, name, base);
        let report;
        try {
          report = JSON.parse(fs.readFileSync(file, 'utf8'));
        } catch {
          if (isLast) this.#report('lost-process', base);
          continue;
        }
        const ran = this.ran.get(name) ?? new Set();
        this.ran.set(name, ran);
        for (const script of report.result)
          for (const place of this.#scriptOf(script, report['source-map-cache'])?.entered(script.functions) ??
            [])
            ran.add(place);
        this.ended.set(name, Math.max(this.ended.get(name) ?? 0, fs.statSync(file).mtimeMs));
        fs.rmSync(file);
      }
    }
  }
}

module.exports = { Children };
