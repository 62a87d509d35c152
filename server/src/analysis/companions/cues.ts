/** Turns history, the graph and names into numbers for each file that may change with the subject. */
import { likeness, named } from './names';
import { changesWithEverything, type Partner } from './partners';
import { NO_TIE, type Tie } from './ties';

/** Paths are workspace paths. */
export interface Surroundings {
  subject: string;
  partners: ReadonlyMap<string, Partner>;
  /** See `Partners.experienceOf`. */
  experience: number;
  ties: ReadonlyMap<string, Tie>;
  /** Whether each source file is a test. */
  sources: ReadonlyMap<string, boolean>;
  exists(path: string): boolean;
}

export interface Candidate {
  path: string;
  partner: Partner | undefined;
  tie: Tie;
  /** `test`: one of the two is named like a test of the other. */
  namesake: 'test' | 'other' | undefined;
  cues: Cues;
}

export type Cues = ReturnType<typeof cuesOf>;

interface Facts extends Omit<Candidate, 'path' | 'cues'> {
  /** How far the name singles it out: 1 for the only namesake, or the one in the same folder. */
  rarity: number;
  likeness: number;
  isNear: boolean;
  isTest: boolean;
  /** 1 without any history of the subject, and falling towards 0. */
  ignorance: number;
  totals: Tie;
}

function cuesOf({ partner, tie, namesake, rarity, likeness, isNear, isTest, ignorance, totals }: Facts) {
  const part = (kind: keyof Tie): number => Math.sqrt(tie[kind] / (totals[kind] + 1));
  const beyondChance = (share = 0): number => Math.sqrt(Math.max(0, share - (partner?.background ?? 0) / 2));
  const [recentShare, testName] = [beyondChance(partner?.recentShare), Number(namesake === 'test')];
  return {
    always: 1,
    share: beyondChance(partner?.share),
    recentShare,
    habit: recentShare ** 2 * (1 - ignorance),
    // The graph cannot speak for a document or a manifest, so history says more there.
    untiedShare: tie.users + tie.used + tie.tests === 0 ? recentShare : 0,
    returnShare: Math.sqrt(partner?.returnShare ?? 0),
    activity: Math.sqrt(partner?.activity ?? 0),
    testName,
    sameName: namesake === 'other' ? rarity : 0,
    likeness,
    sameFolder: Number(isNear),
    isTest: Number(isTest),
    users: part('users'),
    used: part('used'),
    tests: part('tests'),
    ignorance,
    testNameAlone: testName * ignorance,
    usersAlone: part('users') * ignorance,
  };
}

/** Of the namesakes, those that are the subject's tests or what it tests: no other path is more like either of the two. */
function testPairsOf({ subject, sources }: Surroundings, namesakes: readonly string[]): Set<string> {
  const isTest = sources.get(subject);
  if (isTest === undefined) return new Set();
  const rivals = namesakes.filter((path) => sources.get(path) === isTest).map(named);
  const own = named(subject);
  const fits = namesakes
    .filter((path) => sources.get(path) === !isTest)
    .map((path) => ({ path, name: named(path), fit: likeness(own, named(path)) }));
  const best = fits.reduce((most, { fit }) => Math.max(most, fit), 0);
  const pairs = fits.filter(
    ({ name, fit }) => fit === best && rivals.every((it) => likeness(it, name) <= fit),
  );
  return new Set(pairs.map(({ path }) => path));
}

/** `everywhere` has the files that only history suggests, and that change with everything. */
export function candidatesOf(around: Surroundings): { candidates: Candidate[]; everywhere: string[] } {
  const { subject, partners, ties, sources } = around;
  const own = named(subject);
  const namesakes = new Set(
    [...new Set([...sources.keys(), ...partners.keys()])].filter(
      (path) => path !== subject && own.stem !== '' && named(path).stem === own.stem && around.exists(path),
    ),
  );
  const testPairs = testPairsOf(around, [...namesakes]);
  const totals = { ...NO_TIE };
  for (const tie of ties.values())
    for (const kind of ['users', 'used', 'tests'] as const) totals[kind] += tie[kind];

  const [candidates, everywhere]: [Candidate[], string[]] = [[], []];
  for (const path of new Set([...partners.keys(), ...ties.keys(), ...namesakes])) {
    if (!around.exists(path)) continue;
    const partner = partners.get(path);
    if (partner && changesWithEverything(partner) && !ties.has(path) && !namesakes.has(path)) {
      everywhere.push(path);
      continue;
    }
    const other = named(path);
    const [isNear, isTest] = [other.folder === own.folder, sources.get(path) ?? false];
    const namesake = !namesakes.has(path) ? undefined : testPairs.has(path) ? 'test' : 'other';
    const known = { partner, tie: ties.get(path) ?? NO_TIE, namesake } as const;
    const cues = cuesOf({
      ...known,
      rarity: isNear ? 1 : 1 / Math.max(1, namesakes.size),
      likeness: likeness(own, other),
      ignorance: 1 / (1 + around.experience / 2),
      ...{ isNear, isTest, totals },
    });
    candidates.push({ path, ...known, cues });
  }
  return { candidates, everywhere };
}
