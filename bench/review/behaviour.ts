/** Makes edits that change no signature, one at a time, and scores the plain and the assisted review of each. */
import fs from 'node:fs';
import path from 'node:path';
import { output } from '../dead-code/programs';
import { lineOf, reviewer } from './reviewing';

/** These follow from which function was touched, whatever was done to it. */
const SAME_FOR_ANY_EDIT = new Set(['companion-file', 'untested']);

function scoreInto(score, { kind, callers }, { result }) {
  const findings = result.findings.items.filter((it) => !SAME_FOR_ANY_EDIT.has(it.kind));
  const onCaller = findings.filter(({ file, line }) =>
    callers.some((it) => it.file === file && it.from <= line && line <= it.to),
  );
  if (kind === 'harmless') score.falseAlarms += Number(findings.length > 0);
  else {
    score.found += Number(onCaller.length > 0);
    score.elsewhere += findings.length - onCaller.length;
  }
  return findings.map((it) => `  ${onCaller.includes(it) ? 'on a caller' : 'elsewhere'}: ${lineOf(it)}`);
}

export async function behaviour(root, { seed, count, source = 'src', python = 'python3' }, assisting) {
  const review = await reviewer(root);
  // With nothing changed this asks no model, and fails early on a missing flag.
  await review.answer([], assisting);
  const script = path.join(__dirname, 'truth/behaviour.py');
  const edits = JSON.parse(output(root, python, [script, source, `${seed}`, `${count}`]));
  const plain = { found: 0, elsewhere: 0, falseAlarms: 0 };
  const assisted = { ...plain, unfinished: 0, made: 0, refuted: 0, unverified: 0, tokens: 0, seconds: 0 };
  let previous = [];
  for (const edit of edits) {
    const file = path.join(root, edit.file);
    const original = fs.readFileSync(file);
    fs.writeFileSync(file, edit.text);
    scoreInto(plain, edit, await review.answer([edit.file, ...previous]));
    const answer = await review.answer([], assisting);
    const lines = scoreInto(assisted, edit, answer);
    fs.writeFileSync(file, original);
    previous = [edit.file];
    review.forgetLearned();

    const { outcome, claims, tokens, seconds, requests } = answer.result.assist;
    const spent = { ...claims, tokens: tokens.input + tokens.output, seconds: Math.round(seconds) };
    for (const [name, amount] of Object.entries(spent)) assisted[name] += amount;
    assisted.unfinished += Number(outcome !== 'finished');
    const doubts = answer.doubts
      .filter(({ code }) => code.startsWith('assist-'))
      .map((it) => `  ${it.message}`);
    const title = `${edit.kind}: ${edit.name} (${edit.file}:${edit.line}), ${requests} requests`;
    console.log([title, ...lines, ...doubts].join('\n'));
  }
  await review.close();
  const harmless = edits.filter(({ kind }) => kind === 'harmless').length;
  return { plants: edits.length - harmless, harmless, plain, assisted };
}
