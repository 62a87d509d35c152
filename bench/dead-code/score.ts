/** Holds a tool's findings to what ran, and to what was planted. A finding covers the lines `start` to `end`. */
import { KIND_NAMES } from './plants';

export const TIERS = ['certain', 'likely', 'test-only'];

/** What only tests reach is not said to be dead. */
export const calledDead = (findings) => findings.filter(({ tier }) => tier !== 'test-only');

const covers = (finding, { file, line }) =>
  finding.file === file && finding.start <= line && line <= finding.end;

/** Gives a peer's finding the extent of the definition that it names. One that names none is not about a function. */
export function withExtents(findings, definitions) {
  return findings.flatMap((finding) => {
    if (finding.end !== undefined) return finding;
    const named = definitions.filter((it) => it.name === finding.name && covers(it, finding));
    return named.slice(-1).map(({ start, end }) => ({ ...finding, start, end }));
  });
}

/** `executed` has one line or more of every function that ran. */
export const executedAmong = (findings, executed) =>
  findings.filter((finding) => executed.some((place) => covers(finding, place)));

export const findingFor = (plant, findings) => findings.find((it) => covers(it, plant));

/** Rows of a table: for each kind, how many were planted and how many each tool reported. */
export function tally(plants, findingsByTool) {
  const row = (label, these) => ({
    label,
    planted: these.length,
    reported: Object.fromEntries(
      Object.entries(findingsByTool).map(([tool, findings]) => {
        const found = these.flatMap((it) => findingFor(it, findings) ?? []);
        return [
          tool,
          { all: found.length, tiers: TIERS.map((it) => found.filter(({ tier }) => tier === it).length) },
        ];
      }),
    ),
  });
  const dead = plants.filter(({ isApi }) => !isApi);
  return {
    kinds: KIND_NAMES.map((kind) =>
      row(
        kind,
        dead.filter((it) => it.kind === kind),
      ),
    ).filter(({ planted }) => planted > 0),
    dead: row('all dead plants', dead),
    api: row(
      'added to the public API',
      plants.filter(({ isApi }) => isApi),
    ),
  };
}
