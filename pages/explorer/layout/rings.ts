/** An impact: its subject at the centre, and a ring for each hop. */
import type { Item } from '../data/atlas';
import type { Reached } from '../data/impact';
import { count, grouped } from '../words';
import { spaced } from './columns';
import { directly, labelEnd, markEdge, through } from './curves';
import { rowsOf, unfolded, type Group } from './groups';
import type { Plans } from './plans';
import { rowLook, subjectLook } from './ring-rows';
import { boundsOf, cellOf, INSET, levelOf, makeDot, ROW } from './scene';
import type { Area, Around, Dot, Line, Measure, Point, Scene } from './scene';

export interface ImpactState {
  /** The subject's key. */
  subject: string;
  /** How many rings to show. */
  hops: number;
  /** The ids of the groups that are open. */
  open: Set<string>;
}

const ROWS_IN_RING = 17;
/** A short ring spreads out, so that it reads as a ring. */
const ROOMY_ROW = 52;
const ROWS_IN_GROUP = 14;
const FIRST_RING = 160;
const RING_GAP = 66;
const INDENT = 18;

class RingScene implements Scene {
  readonly dots: Dot[] = [];
  readonly areas: Area[] = [];
  readonly lines: Line[] = [];
  readonly bounds;
  readonly status;
  private readonly centre: Dot;
  /** The row of each item that was reached, and what each row stands for. */
  private readonly rows = new Map<Item, Dot>();
  private readonly reachedBy = new Map<Dot, Reached[]>();
  private readonly allLines: Line[] = [];

  constructor(
    subject: Item,
    reached: readonly Reached[],
    private readonly state: ImpactState,
    private readonly sizeOf: Plans['sizeOf'],
    private readonly measure: Measure,
  ) {
    this.centre = makeDot({ ...subjectLook(subject), size: 30 }, measure);
    this.dots.push(this.centre);
    this.rows.set(subject, this.centre);

    const farthest = reached.at(-1)?.hop ?? 0;
    const rings: Dot[][] = [];
    for (let hop = 1; hop <= Math.min(state.hops, farthest); hop++)
      rings.push(this.ringOf(reached.filter((each) => each.hop === hop)));
    this.bend(rings, reached);
    for (const dot of this.reachedBy.keys()) this.join(dot);

    const captions = this.areas.flatMap(({ caption }) =>
      caption ? { ...caption, width: 120, height: 1 } : [],
    );
    const under = { x: Math.min(-40, 50 - this.centre.reach), y: 0, width: 0, height: 2 * ROW };
    this.bounds = boundsOf([...this.dots.slice(1).map(cellOf), ...captions, under]);
    const beyond = reached.filter(({ hop }) => hop > state.hops).length;
    const [drawn, all] = [this.lines.length, this.allLines.length];
    this.status = [
      drawn < all && `Showing ${grouped(drawn)} of ${count(all, 'line')}; point at a node to see its own.`,
      beyond > 0 && `Beyond hop ${state.hops} of ${farthest}: ${count(beyond, 'symbol')}.`,
    ]
      .filter(Boolean)
      .join(' ');
  }

  /** The chains from a row in to the subject, and the rows that lie one hop out. */
  around(dot: Dot): Around | undefined {
    if (dot === this.centre || dot.isOpen) return undefined;
    const dots = new Set([dot]);
    const lines: Line[] = [];
    for (const each of dots) {
      const inward = this.allLines.filter(({ from }) => from === each);
      for (const line of each === dot ? inward : inward.slice(0, 1)) {
        lines.push(line);
        dots.add(line.to);
      }
    }
    const outward = this.allLines.filter((line) => line.to === dot && !lines.includes(line));
    for (const { from } of outward) dots.add(from);
    return { dots: new Map([...dots].map((each) => [each, []])), lines: [...lines, ...outward] };
  }

  /** Puts each row as near as it can be to the row that most leads to it, so that those lines do not cross. */
  private ringOf(reached: Reached[]): Dot[] {
    const wishOf = ({ members }: Group) => this.viasOf(members)[0]?.[0].y ?? 0;
    const isTests = ({ members }: Group) => Number(members.every(({ item }) => item.inTest));
    const all = rowsOf(reached, ROWS_IN_RING);
    const groups = all.map((group) => ({ group, wish: wishOf(group) }));
    groups.sort(
      (a, b) =>
        a.wish - b.wish || isTests(a.group) - isTests(b.group) || a.group.item.first - b.group.item.first,
    );
    const rows = groups.flatMap(({ group, wish }) => this.listOf(group, all).map((dot) => ({ dot, wish })));
    const pitch = Math.max(ROW, Math.min(ROOMY_ROW, (ROWS_IN_RING * ROW * 0.9) / all.length));
    // Drawn towards the middle, so that the rings do not drift off to one side.
    const places = spaced(
      rows.map(({ wish }) => wish * 0.7),
      rows.map(({ dot }) => (dot.parent ? ROW : pitch)),
    );
    const ring = rows.map(({ dot }, at) => Object.assign(dot, { y: Math.round(places[at] ?? 0) }));
    this.dots.push(...ring);
    return ring;
  }

  /** A group's row, and the rows that are open under it. */
  private listOf(group: Group, beside: readonly Group[], parent?: Dot): Dot[] {
    const look = rowLook(group, beside, parent);
    const isOpen = look.members && this.state.open.has(look.id);
    const size = this.sizeOf(look.members ? look.members.length : group.item);
    const dot = makeDot({ ...look, size, parent, isOpen }, this.measure);
    this.reachedBy.set(dot, group.members);
    if (isOpen) {
      const parts = unfolded(group, ROWS_IN_GROUP);
      return [dot, ...parts.flatMap((part) => this.listOf(part, parts, dot))];
    }
    for (const { item } of group.members) this.rows.set(item, dot);
    return [dot];
  }

  /** The rings are ellipses around the subject, each far enough out to clear the labels of the last. */
  private bend(rings: Dot[][], reached: readonly Reached[]): void {
    const highest = this.dots.reduce((most, { y }) => Math.max(most, Math.abs(y)), 2 * ROW) + ROW;
    const indentOf = (dot: Dot) => INDENT * levelOf(dot);
    let across = FIRST_RING;
    const stretch = Math.max(0, highest * 1.45 - across);
    rings.forEach((ring, at) => {
      const xAt = (y: number) => Math.round(across * Math.sqrt(1 - (y / (across + stretch)) ** 2));
      for (const dot of ring) dot.x = xAt(dot.y) + indentOf(dot);
      const hop = at + 1;
      const top = (ring[0]?.y ?? 0) - ROW - 2;
      const text = `Hop ${hop} · ${grouped(reached.filter((each) => each.hop === hop).length)}`;
      const [width, height] = [2 * across, 2 * (across + stretch)];
      const caption = { x: xAt(top), y: top, text };
      this.areas.unshift({ id: `${hop}`, hop, x: -width / 2, y: -height / 2, width, height, caption });
      across += ring.reduce((most, dot) => Math.max(most, indentOf(dot) + dot.reach), 0) + INSET + RING_GAP;
    });
  }

  /** The rows that lead to these symbols: those of the ring before first, and then by how many they lead to. */
  private viasOf(members: readonly Reached[]) {
    const vias = new Map<Dot, { certain: boolean; weight: number }>();
    for (const { via, isStepCertain } of members) {
      const to = this.rows.get(via);
      if (!to) continue;
      const { certain = false, weight = 0 } = vias.get(to) ?? {};
      vias.set(to, { certain: certain || isStepCertain, weight: weight + 1 });
    }
    const isBefore = ({ hop = 0 }: Dot) => Number(hop + 1 === members[0]?.hop);
    return [...vias].sort(([a, ofA], [b, ofB]) => isBefore(b) - isBefore(a) || ofB.weight - ofA.weight);
  }

  private join(from: Dot): void {
    const strongest = this.viasOf(this.reachedBy.get(from) ?? []).filter(([to]) => to !== from);
    from.origin = strongest[0]?.[0];
    strongest.forEach(([to, belief], rank) => {
      const line = { from, to, ...belief, points: this.way(from, to) };
      this.allLines.push(line);
      // The rows of an open group leave it to the group's line.
      if (rank === 0 && !from.parent) this.lines.push(line);
    });
  }

  /** All turn at the same distance, past the inner ring's longest label, so they cross neither it nor each other. */
  private way(from: Dot, to: Dot): Point[] {
    if (to === this.centre) return through([markEdge(from), { x: to.size / 2 + 8, y: 0 }]);
    if (to.hop !== (from.hop ?? 0) - 1) return directly(from, to);
    const inner = this.dots.filter(({ hop }) => hop === to.hop);
    const ends = inner.map((dot) => ((dot.y - from.y) * (dot.y - to.y) <= 0 ? dot : to).x + dot.reach);
    const clear = Math.max(...ends) - 6;
    const turn = Math.min(clear, markEdge(from).x - 40);
    const stops = turn > labelEnd(to).x + 8 ? [{ x: turn, y: to.y }] : [];
    return through([markEdge(from), ...stops, labelEnd(to)]);
  }
}

export function ringScene(...parts: ConstructorParameters<typeof RingScene>): Scene {
  return new RingScene(...parts);
}
