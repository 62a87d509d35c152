/** Holds Callscope's claims to an oracle's calls. Knows no language. */
import { DEFAULT_MIN_CONFIDENCE } from '../../server/src/model/confidence';

/** Whether a target is a claim about what the name means. A declaration cannot refute one about what runs. */
const isAboutName = ({ evidence, name }, site) =>
  evidence === 'name' || (evidence === 'flow' && name === site.name);

const placeOf = ({ file, line }) => `${file}:${line}`;
const positionOf = (call) => `${placeOf(call)}:${call.column}`;
const namedPlaceOf = (call) => `${placeOf(call)}:${call.name.replace(/^#/, '')}`;

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** One site for each position, since a macro or a template can put several calls at one. */
function sitesOf(oracle, claims) {
  const byPosition = groupBy(claims, positionOf);
  const judged = groupBy(oracle.calls, positionOf);
  // Tools disagree on columns, as after a tab or a letter of two bytes.
  const strays = groupBy(
    claims.filter((it) => !it.name || !judged.has(positionOf(it))),
    namedPlaceOf,
  );
  const namesakes = groupBy([...judged.values()], ([call]) => namedPlaceOf(call));
  return [...judged].map(([position, calls]) => {
    const named = namedPlaceOf(calls[0]);
    const here = byPosition.get(position);
    const same = here?.filter((claim) => calls.some((it) => namedPlaceOf(it) === namedPlaceOf(claim)));
    const stray = namesakes.get(named).length === 1 ? strays.get(named) : undefined;
    return {
      label: `${position} ${calls[0].name}`,
      name: calls[0].name,
      resolved: calls.some((it) => it.targets),
      declared: new Set(calls.flatMap((it) => it.targets ?? []).map(placeOf)),
      running: calls.some((it) => it.mayRun) && new Set(calls.flatMap((it) => it.mayRun ?? []).map(placeOf)),
      claimed: ((same?.length ? same : here) ?? stray ?? []).flatMap((it) => it.targets),
    };
  });
}

/** Undefined where the oracle cannot tell. Such a target is left out even if right, or only hits would count. */
function verdictOn(target, site, { compiled, unobservable }) {
  const { declared, running, resolved } = site;
  const place = placeOf(target);
  const right = declared.has(place) || (running && running.has(place));
  // A variable stands for the function in it, which is all that a judge of running code can name.
  const isHolder = target.kind === 'variable' || target.kind === 'property';
  const ofValue = !resolved || (running && running.size > 0 && declared.size === 0 && isHolder);
  if (target.certain) return ofValue ? undefined : right;
  if (!compiled.has(target.file)) return undefined;
  if (running && !unobservable.has(place) && target.kind !== 'variable') return right;
  return ofValue || !isAboutName(target, site) ? undefined : right;
}

/**
 * `calls` have a declared callee in the workspace. Of those, `answered` have a certain target, `foundCertain` the
 * true one as certain, and `found` the true one at all. `judged` lists every target that got a verdict.
 */
export function score(oracle, claims) {
  const limits = {
    compiled: new Set(oracle.files),
    unobservable: new Set(oracle.unobservable?.map(placeOf)),
  };
  const count = { calls: 0, answered: 0, foundCertain: 0, found: 0, running: 0, foundRunning: 0 };
  const lists = { wrong: [], missed: [], uncertain: [], unfollowed: [] };
  const judged = [];
  for (const site of sitesOf(oracle, claims)) {
    const { label, declared, running, claimed } = site;
    for (const target of claimed) {
      const right = verdictOn(target, site, limits);
      if (right === undefined) continue;
      judged.push({ ...target, site: label, right });
      if (target.certain && !right)
        lists.wrong.push(
          `${label} -> ${placeOf(target)}, not ${[...declared].join(' ') || 'in the workspace'}`,
        );
    }
    for (const place of running || []) {
      count.running++;
      if (claimed.some((it) => placeOf(it) === place)) count.foundRunning++;
      else lists.unfollowed.push(`${label} -> ${place}`);
    }
    if (declared.size === 0) continue;
    const hits = claimed.filter((it) => declared.has(placeOf(it)));
    const line = `${label} -> ${[...declared].join(' ')}`;
    count.calls++;
    if (claimed.some((it) => it.certain)) count.answered++;
    if (hits.length > 0) count.found++;
    if (hits.some((it) => it.certain)) count.foundCertain++;
    else (hits.length > 0 ? lists.uncertain : lists.missed).push(line);
  }
  const certain = judged.filter((it) => it.certain).length;
  return { ...count, certain, right: certain - lists.wrong.length, judged, lists };
}

/**
 * For each kind of evidence: how many targets, their mean stated confidence, and the share that is right. Those
 * below the default minimum are counted apart, since their great number would hide the rest.
 */
export function calibration(judged) {
  const mean = (targets, of) => targets.reduce((sum, it) => sum + Number(of(it)), 0) / targets.length;
  const kindOf = ({ evidence, confidence }) =>
    confidence < DEFAULT_MIN_CONFIDENCE ? `${evidence}, hidden` : evidence;
  return [...groupBy(judged, kindOf)]
    .map(([evidence, targets]) => ({
      evidence,
      targets: targets.length,
      stated: mean(targets, (it) => it.confidence),
      right: mean(targets, (it) => it.right),
    }))
    .sort((a, b) => a.evidence.localeCompare(b.evidence));
}
