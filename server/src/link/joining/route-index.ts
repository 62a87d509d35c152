/** All the routes of a workspace under their whole paths, and which of them a request reaches. */
import { Reason } from '../../model/confidence';
import { ANY_METHOD, ROUTE_NAME } from '../../model/crossings';
import { HOLE } from '../../model/joins';
import type { IndexedFile } from '../../model/linked';
import { routeName, segmentsOf, type Segment } from '../../model/route-paths';
import { mayRequest, nearest } from './nearness';
import { Prefixes, type Prefix } from './prefixes';
import { below, urlOf, type Url } from './urls';

interface Entry {
  node: number;
  method: string;
  file: IndexedFile;
  /** Tests may mount a router in their own way. Then this is the test file that did, or else the route's file. */
  forTests?: IndexedFile;
}

interface Branch {
  literals: Map<string, Branch>;
  others: [Segment, Branch][];
  entries: Entry[];
}

interface Match {
  entry: Entry;
  /** A digit a segment, higher for a closer fit, so that a literal beats a parameter from the left. */
  fit: string;
  /** How many segments were put down to a base URL or a prefix that is not known. */
  guessed: number;
}

const FIT = { literal: '4', mixed: '3', parameter: '2', rest: '1', gap: '' } as const;
const MOST_GUESSED = 4;
/** A request that fits more routes than this equally well says nothing. */
const MOST_ROUTES = 4;

const newBranch = (): Branch => ({ literals: new Map(), others: [], entries: [] });

function branchFor(from: Branch, segment: Segment): Branch {
  const { is, text, pattern } = segment;
  const known =
    is === 'literal'
      ? from.literals.get(text.toLowerCase())
      : from.others.find(([it]) => it.is === is && it.pattern?.source === pattern?.source)?.[1];
  if (known) return known;
  const branch = newBranch();
  if (is === 'literal') from.literals.set(text.toLowerCase(), branch);
  else from.others.push([segment, branch]);
  return branch;
}

function accepts({ is, pattern }: Segment, text: string): boolean {
  return !pattern || (is === 'parameter' && text.includes(HOLE)) || pattern.test(text);
}

function walk(
  branch: Branch,
  segments: readonly string[],
  fit: string,
  guessed: number,
  found: Match[],
): void {
  const [text, ...rest] = segments;
  if (text === undefined) for (const entry of branch.entries) found.push({ entry, fit, guessed });
  // What is added to the end of a path is mostly a query.
  const literal =
    text && branch.literals.get((rest.length === 0 ? text.replace(/(?<=\w)\0$/, '') : text).toLowerCase());
  if (literal) walk(literal, rest, fit + FIT.literal, guessed, found);
  for (const [segment, next] of branch.others) {
    if (segment.is === 'rest') {
      walk(next, [], fit + (text === undefined ? '0' : FIT.rest), guessed, found);
    } else if (segment.is === 'gap') {
      for (let count = 0; count <= Math.min(MOST_GUESSED, segments.length); count++)
        walk(next, segments.slice(count), fit, guessed + 1 + count, found);
    } else if (text !== undefined && accepts(segment, text)) {
      walk(next, rest, fit + FIT[segment.is], guessed, found);
    }
  }
}

const literalsIn = ({ fit }: Match): number => fit.replaceAll(/[^34]/g, '').length;
/** A route that ends where the URL does comes before one with an empty rest. */
const closeness = ({ fit }: Match): string => `${fit}5`;

function best(matches: readonly Match[], method: string): Match[] {
  const isGuess = matches.some(({ guessed }) => guessed > 0);
  const order = (a: Match, b: Match): number =>
    (isGuess ? literalsIn(b) - literalsIn(a) || a.guessed - b.guessed : 0) ||
    (closeness(a) === closeness(b) ? 0 : closeness(a) < closeness(b) ? 1 : -1) ||
    (method === ANY_METHOD ? 0 : Number(b.entry.method === method) - Number(a.entry.method === method));
  const [first] = matches.toSorted(order);
  return first ? matches.filter((it) => order(first, it) === 0) : [];
}

const serves = ({ method }: Entry, asked: string): boolean =>
  method === asked || method === ANY_METHOD || asked === ANY_METHOD || (asked === 'HEAD' && method === 'GET');

export class RouteIndex {
  /** By node: the route's name under each way in which it is mounted. */
  readonly names = new Map<number, string[]>();
  private readonly root = newBranch();
  private readonly byName = new Map<string, Entry[]>();
  private readonly prefixes: Prefixes;

  constructor(files: readonly IndexedFile[]) {
    const everywhere = new Prefixes(files);
    this.prefixes = new Prefixes(files.filter(({ role }) => !role.test));
    for (const file of files) {
      for (const [node, method, own, router, name] of file.linked.joins?.routes ?? []) {
        const add = (prefix: Prefix, forTests?: IndexedFile): string => {
          const entry = { node, method, file, forTests };
          const segments = [...segmentsOf(prefix.path), ...segmentsOf(own)];
          this.add(this.root, segments, entry);
          for (const key of name === undefined ? [] : new Set([prefix.namespace + name, `.${name}`]))
            this.byName.set(key, [...(this.byName.get(key) ?? []), entry]);
          return routeName(method, segments);
        };
        const inTests = everywhere
          .of(router, file)
          .map((it) => add(it, file.role.test ? file : (it.test ?? file)));
        const names = file.role.test ? inTests : this.prefixes.of(router, file).map((it) => add(it));
        this.names.set(node, [...new Set(names)]);
      }
    }
  }

  /** `client` is the router whose prefix is the request's base URL. */
  reachedBy(
    from: IndexedFile,
    method: string,
    written: string,
    client?: string,
  ): { nodes: number[]; reason: Reason } {
    const allowed = (entry: Entry): boolean =>
      serves(entry, method) &&
      (entry.forTests ? from.role.test && mayRequest(from, entry.forTests) : !from.role.test);
    const [, name] = written.split(ROUTE_NAME);
    const [base] = client === undefined ? [] : this.prefixes.of(client, from);
    const url = name === undefined ? urlOf(below(base?.path ?? '', written)) : undefined;
    const named = (this.byName.get(name ?? '') ?? []).map((entry) => ({ entry, fit: '', guessed: 0 }));
    const matches = (url ? this.matching(url) : named).filter(({ entry }) => allowed(entry));
    const chosen = nearest(best(matches, method), from, ({ entry }) => entry.forTests ?? entry.file);
    const nodes = [...new Set(chosen.map(({ entry }) => entry.node))];
    if (nodes.length > 1)
      return { nodes: nodes.length > MOST_ROUTES ? [] : nodes, reason: Reason.OneOfRoutes };
    const isGuess = chosen.every(({ guessed }) => guessed > 0) || (!!url?.hasBase && !from.role.test);
    return { nodes, reason: isGuess ? Reason.LikelyRequest : Reason.Request };
  }

  private add(branch: Branch, segments: readonly Segment[], entry: Entry): void {
    const optionals = segments.filter(({ optional }) => optional);
    // Optional parameters are left out from the last to the first.
    for (let kept = 0; kept <= optionals.length; kept++) {
      const present = segments.filter((it) => !it.optional || optionals.indexOf(it) < kept);
      present.reduce(branchFor, branch).entries.push(entry);
    }
  }

  private matching({ segments, hasBase }: Url): Match[] {
    const found: Match[] = [];
    let level = [this.root];
    for (let guessed = 0; guessed <= (hasBase ? MOST_GUESSED : 0); guessed++) {
      for (const branch of level) walk(branch, segments, '', guessed, found);
      if (hasBase) level = level.flatMap(({ literals }) => [...literals.values()]);
    }
    // Parameters alone fit any URL: that is evidence only where the whole URL is known, and never for a catch-all.
    return found.filter(
      (it) => literalsIn(it) > 0 || (!hasBase && it.guessed === 0 && !it.fit.includes(FIT.rest)),
    );
  }
}
