/** Puts a replayed commit to the ranking and to the baselines, with the history of its parent. */
import { candidatesOf } from '../../server/src/analysis/companions/cues';
import { missingCompanions } from '../../server/src/analysis/companions/missing';
import { Partners } from '../../server/src/analysis/companions/partners';

function reviewOf(partners, changed, existing) {
  const findings = (files) =>
    missingCompanions(partners, files, (it) => existing.has(it) && !files.includes(it)).map(
      (it) => it.companion,
    );
  const omissions = changed.filter((it) => existing.has(it));
  const caught = omissions.filter((left) => findings(changed.filter((it) => it !== left)).includes(left));
  return { alarms: findings(changed).length, omissions: omissions.length, caught: caught.length };
}

function plainShares(history, file, existing) {
  const own = history.changes.get(file) ?? [];
  const counts = new Map();
  for (const other of own.flatMap((at) => history.commits[at].files))
    if (other !== file && existing.has(other)) counts.set(other, (counts.get(other) ?? 0) + 1);
  return [...counts].map(([other, together]) => [other, together / own.length]);
}

export async function questionsOf(histories, folder, replayed) {
  const history = await histories.of(folder, replayed.parent);
  if ('code' in history) throw new Error(history.message);
  const partners = new Partners(history);
  const [existing, sources] = [new Set(replayed.existing), new Map(replayed.sources)];
  const questions = replayed.seeds.map(({ file, ties }) => {
    const around = { subject: file, ties: new Map(ties), sources, exists: (it) => existing.has(it) };
    const cuesWith = (past) =>
      candidatesOf({ ...around, ...past }).candidates.map(({ path, cues }) => ({ path, cues }));
    const truth = replayed.changed.filter((it) => it !== file);
    return {
      truth,
      possible: truth.filter((it) => existing.has(it)).length,
      candidates: cuesWith({ partners: partners.of(file), experience: partners.experienceOf(file) }),
      withoutHistory: cuesWith({ partners: new Map(), experience: 0 }),
      callers: ties.map(([other, tie]) => [other, tie.callers]).filter(([, callers]) => callers > 0),
      shares: plainShares(history, file, existing),
    };
  });
  return { questions, review: reviewOf(partners, replayed.changed, existing) };
}
