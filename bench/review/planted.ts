/** Plants breaking changes one at a time, and holds the review's findings to a type checker's new errors. */
import fs from 'node:fs';
import path from 'node:path';
import { pickerFrom } from '../dead-code/plants';
import { PLANTS } from './plants';
import { lineOf, reviewer } from './reviewing';

const BREAKING = new Set(['broken-call', 'removed-symbol']);
const TRIES_A_PLANT = 40;

const lineAt = (text, offset) => text.slice(0, offset).split('\n').length;

/** A checker may point at any argument of a call, so a finding reaches to the bracket that closes it. */
function lastLineOf(root, { file, line, column }) {
  const rest = fs
    .readFileSync(path.join(root, file), 'utf8')
    .split('\n')
    .slice(line - 1)
    .join('\n')
    .slice(column - 1);
  const [head = ''] = /^[\w$#]+(?:<[^(\n]*>)?(?=\()/.exec(rest) ?? [];
  let [at, depth] = [head.length, 0];
  do depth += Number(rest[at] === '(') - Number(rest[at] === ')');
  while (depth > 0 && ++at < rest.length);
  return line + lineAt(rest, at) - 1;
}

function errorsSince(truth) {
  const known = new Map();
  const keyOf = ({ line, message }) => `${line} ${message}`;
  return {
    async note(files) {
      const fresh = files.filter((file) => !known.has(file));
      for (const file of fresh) known.set(file, new Set());
      for (const it of fresh.length > 0 ? await truth.errors(fresh) : []) known.get(it.file)?.add(keyOf(it));
    },
    added: async (files) => (await truth.errors(files)).filter((it) => !known.get(it.file)?.has(keyOf(it))),
  };
}

function judge(root, truth, { name }, errors, findings) {
  const isAt = (finding, it) =>
    it.file === finding.file && it.line <= lastLineOf(root, finding) && finding.line <= it.endLine;
  // A checker reports a failed import once, and not each use of what it would have brought.
  const lostImport = errors.some((it) => it.isImport && it.message.includes(name));
  const isReal = (finding) =>
    errors.some((it) => isAt(finding, it)) || (finding.kind === 'removed-symbol' && lostImport);
  const judged = findings.filter(({ kind, file }) => BREAKING.has(kind) && truth.files.includes(file));
  const proven = judged.filter((it) => it.proven);
  return { real: judged.filter(isReal), proven, unconfirmed: proven.filter((it) => !isReal(it)) };
}

export async function planted(root, truth, { seed, count }) {
  const [review, pick, baseline] = [await reviewer(root), pickerFrom(seed), errorsSince(truth)];
  const definitions = truth.definitions();
  const texts = truth.files.map((file) => fs.readFileSync(path.join(root, file), 'utf8')).join('\n');
  // A function that nothing else names cannot break anything, and checking takes time.
  const isNamed = ({ name }) =>
    (texts.match(new RegExp(`\\b${name.replace('$', '\\$')}\\b`, 'g')) ?? []).length > 1;
  const score = { breaking: 0, found: 0, foundProven: 0, harmless: 0, proven: 0, confirmed: 0 };
  const tried = new Set();
  for (let tries = 0; score.breaking < count && tries < TRIES_A_PLANT * count; tries++) {
    const kind = pick(truth.kinds);
    const definition = pick(definitions);
    const { file, name, start, end } = definition;
    const text = fs.readFileSync(path.join(root, file), 'utf8');
    const label = `${kind} ${name} (${file}:${lineAt(text, start)})`;
    const edited = PLANTS[kind](text, definition, truth);
    if (!edited || !isNamed(definition) || tried.size === tried.add(label).size) continue;
    const write = (content) => {
      fs.writeFileSync(path.join(root, file), content);
      truth.changed?.(file);
    };
    const files = truth.filesFor?.(name) ?? truth.files;
    await baseline.note(files);
    write(edited);
    const errors = await baseline.added(files);
    const isOutside = (it) =>
      it.file !== file || it.line < lineAt(text, start) || it.line > lineAt(text, end);
    const { real, proven, unconfirmed } = judge(
      root,
      truth,
      definition,
      errors,
      await review.findings([file]),
    );
    write(text);
    const broken = errors.filter(isOutside);
    score[broken.length > 0 ? 'breaking' : 'harmless']++;
    score.proven += proven.length;
    score.confirmed += proven.length - unconfirmed.length;
    for (const it of unconfirmed) console.log(`unconfirmed: ${label}: ${lineOf(it)}`);
    if (broken.length === 0) continue;
    score.found += Number(real.length > 0);
    score.foundProven += Number(real.some((it) => it.proven));
    if (real.length === 0)
      console.log(`missed: ${label}: ${broken[0].file}:${broken[0].line} ${broken[0].message.slice(0, 140)}`);
  }
  await review.close();
  return score;
}
