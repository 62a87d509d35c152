/** Chooses dead code and its places from a seed, and writes it into a project. Knows no language. */
import fs from 'node:fs';
import path from 'node:path';
import { groupBy } from '../accuracy/score';

const list = (text) => text.trim().split(/\s+/);
const VERBS =
  list(`build check collect compute convert describe ensure expand extract find format get handle load
  make merge normalize parse read render resolve split update validate`);
const QUALIFIERS = list('active cached default extra legacy local nested optional pending raw shared');
const NOUNS = list('aliases buffers entries fields headers items labels names options paths prefixes values');

/** `calls[i]` is the member that member `i` calls. A namesake bears the name of something in another folder or file. */
const KINDS = [
  { kind: 'private function', isPrivate: true, calls: [undefined] },
  { kind: 'public function', calls: [undefined] },
  { kind: 'private method', isPrivate: true, isMethod: true, calls: [undefined] },
  { kind: 'public method', isMethod: true, calls: [undefined] },
  { kind: 'recursive function', isPrivate: true, calls: [0] },
  { kind: 'function and its helper', isPrivate: true, calls: [1, undefined] },
  { kind: 'cycle of private functions', isPrivate: true, calls: [1, 2, 0] },
  { kind: 'cycle of public functions', calls: [1, 0] },
  { kind: 'cycle of private methods', isPrivate: true, isMethod: true, calls: [1, 0] },
  { kind: 'namesake of other code', isPrivate: true, isNamesake: true, calls: [undefined] },
];

/** A linear congruential generator, so that a seed means the same everywhere. */
export function pickerFrom(seed) {
  let state = seed >>> 0;
  return (items) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((state / 2 ** 32) * items.length)];
  };
}

const wordsIn = (text) => text.match(/#?\w+/g) ?? [];

/**
 * A plant is dead by construction: no text that could see it holds its name. `outline` has the project's
 * `definitions`, and `slots`: the lines after which a function, or a method of `owner`, can stand.
 */
export function plant(root, language, { definitions, slots }, { seed, each }) {
  const pick = pickerFrom(seed);
  const files = [...new Set(definitions.map(({ file }) => file))];
  const texts = new Map(files.map((file) => [file, fs.readFileSync(path.join(root, file), 'utf8')]));
  const taken = new Set([...texts.values()].flatMap(wordsIn));
  const inSight = new Map(
    [...groupBy(files, language.scopeOf)].map(([scope, all]) => [
      scope,
      new Set(all.flatMap((it) => wordsIn(texts.get(it)))),
    ]),
  );

  function freshName(kind) {
    const name = language.spell([pick(VERBS), pick(QUALIFIERS), pick(NOUNS)], kind);
    return taken.size < taken.add(name).size ? name : freshName(kind);
  }
  function borrowedName(slot, kind) {
    const seen = inSight.get(language.scopeOf(slot.file));
    const names = definitions
      .map(({ name }) => name)
      .filter((it) => language.isPrivateName(it) && !seen.has(it));
    const name = pick(names) ?? freshName(kind);
    seen.add(name);
    return name;
  }

  const groups = KINDS.flatMap((kind) => {
    const places = slots.filter(({ owner }) => (owner !== undefined) === (kind.isMethod ?? false));
    return Array.from({ length: places.length > 0 ? each : 0 }, () => {
      const slot = pick(places);
      const names = kind.calls.map(() => (kind.isNamesake ? borrowedName(slot, kind) : freshName(kind)));
      const code = names.map((name, at) =>
        language.write({ ...kind, slot, name, callee: names[kind.calls[at]], body: pick(language.bodies) }),
      );
      return { ...kind, slot, names, code };
    });
  });

  return [...groupBy(groups, ({ slot }) => slot.file)].flatMap(([file, here]) => {
    const lines = texts.get(file).split('\n');
    const plants = [];
    let added = 0;
    // Where a class ends with its last method, its new methods must come before any new function.
    for (const { slot, names, code, kind, isPrivate } of here.toSorted(
      (a, b) => a.slot.after - b.slot.after || Number(!a.isMethod) - Number(!b.isMethod),
    )) {
      names.forEach((name, at) => {
        const written = ['', ...code[at].split('\n').map((line) => line && (slot.indent ?? '') + line)];
        lines.splice(slot.after + added, 0, ...written);
        plants.push({ file, name, kind, line: slot.after + added + 2, isApi: !isPrivate && slot.isApi });
        added += written.length;
      });
    }
    fs.writeFileSync(path.join(root, file), lines.join('\n'));
    return plants;
  });
}

export const KIND_NAMES = KINDS.map(({ kind }) => kind);

export const camelCase = (words, capital = false) =>
  words.map((it, at) => (at > 0 || capital ? it[0].toUpperCase() + it.slice(1) : it)).join('');
