/** An impact: its subject at the centre, and a ring for each hop. */
import type { Item } from '../data/atlas';
import type { Reached } from '../data/impact';
import { count, familyOf, grouped, percent } from '../words';
import { spaced } from './columns';
import { rowsOf, unfolded, type Group } from './groups';
import { boundsOf, cellOf, directly, INSET, makeDot, markEdge, ROW, sizeOf, through } from './scene';
import type { Area, Dot, Line, Measure, Scene } from './scene';

export interface ImpactState {
  /** The subject's key. */
  subject: string;
  /** How many rings to show. */
  hops: number;
  /** The ids of the groups that are open. */
  open: Set<string>;
}

const ROWS_IN_RING = 17;
const ROWS_IN_GROUP = 24;
const RING_GAP = 62;
const INDENT = 18;
/** Of the rows that lead to one row, so many are joined to it unasked. */
const MOST_VIAS = 2;

const keyOf = ({ hop, item }: Reached) => `${hop}\0${item.key}`;

/** The last two segments tell `utils/index.ts` from any other. */
const shortPath = ({ path }: Item) => path.replace(/\/$/, '').split('/').slice(-2).join('/');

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
    private readonly useOf: (item: Item) => number,
    private readonly measure: Measure,
  ) {
    const look = {
      family: familyOf(subject),
      shape: subject.isSymbol ? 'round' : 'square',
      size: 30,
    } as const;
    const spoken = `${subject.title}, ${subject.kind}, the subject`;
    const parts = {
      ...look,
      id: `0\0${subject.key}`,
      item: subject,
      label: subject.title,
      note: '',
      hop: 0,
      spoken,
    };
    this.centre = makeDot(parts, measure);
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
    const under = { x: -this.centre.reach / 2, y: 0, width: this.centre.reach, height: 2 * ROW };
    this.bounds = boundsOf([...this.dots.slice(1).map(cellOf), ...captions, under]);
    const beyond = reached.filter(({ hop }) => hop > state.hops).length;
    const [drawn, all] = [this.lines.length, this.allLines.length];
    this.status = [
      beyond > 0 && `Showing ${state.hops} of ${count(farthest, 'hop')}; ${count(beyond, 'symbol')} beyond.`,
      drawn < all && `Showing ${grouped(drawn)} of ${count(all, 'line')}. Point at a node to trace it.`,
    ]
      .filter(Boolean)
      .join(' ');
  }

  /** The chains from a row in to the subject, and the rows that lie one hop out. */
  around(dot: Dot): ReturnType<Scene['around']> {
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
    return { dots, lines: [...lines, ...outward] };
  }

  /** Puts each row as near as it can be to the rows that lead to it. */
  private ringOf(reached: Reached[]): Dot[] {
    const wishOf = ({ members }: Group) =>
      members.reduce((sum, { via }) => sum + (this.rows.get(via)?.y ?? 0), 0) / members.length;
    const isTests = ({ members }: Group) => Number(members.every(({ item }) => item.inTest));
    const groups = rowsOf(reached, ROWS_IN_RING).map((group) => ({ group, wish: wishOf(group) }));
    groups.sort(
      (a, b) =>
        a.wish - b.wish || isTests(a.group) - isTests(b.group) || a.group.item.first - b.group.item.first,
    );
    const rows = groups.flatMap(({ group, wish }) => this.listOf(group).map((dot) => ({ dot, wish })));
    // Drawn towards the middle, so that the rings do not drift off to one side.
    const places = spaced(
      rows.map(({ wish }) => wish * 0.7),
      rows.map(() => ROW),
    );
    const ring = rows.map(({ dot }, at) => Object.assign(dot, { y: Math.round(places[at] ?? 0) }));
    this.dots.push(...ring);
    return ring;
  }

  /** A group's row, and the rows that are open under it. */
  private listOf(group: Group, parent?: Dot): Dot[] {
    const dot = makeDot({ ...this.partsOf(group, parent), parent, item: group.item }, this.measure);
    if (dot.isOpen) return [dot, ...unfolded(group, ROWS_IN_GROUP).flatMap((part) => this.listOf(part, dot))];
    for (const { item } of group.members) this.rows.set(item, dot);
    this.reachedBy.set(dot, group.members);
    return [dot];
  }

  private partsOf({ item, members, isRest }: Group, parent: Dot | undefined) {
    const [first, second] = members as [Reached, ...Reached[]];
    const { hop } = first;
    const away = `${count(hop, 'hop')} away`;
    const shape = item.isSymbol ? ('round' as const) : ('square' as const);
    if (!second) {
      const belief = first.certain ? 'certain' : `${percent(first.confidence)} sure`;
      return {
        ...{ id: keyOf(first), hop, shape, family: familyOf(item), size: sizeOf(this.useOf(item)) },
        label: item.kind === 'file' ? item.name : item.title,
        note: first.certain ? '' : percent(first.confidence),
        spoken: `${item.title}, ${item.kind}, ${away}, ${belief}, through ${first.via.title}`,
      };
    }
    const areTests = members.every((member) => member.item.inTest);
    const id = `${parent?.id ?? hop}\0${areTests}\0${isRest ?? false}\0${item.key}`;
    const name = item.isSymbol ? item.title : shortPath(item);
    const label = isRest ? 'Others' : areTests && !item.inTest ? 'Tests' : name;
    return {
      ...{ id, hop, shape, label, isOpen: this.state.open.has(id), size: sizeOf(members.length * 2) },
      members: members.map((member) => member.item),
      family: areTests ? ('test' as const) : familyOf(item),
      note: grouped(members.length),
      spoken: `${label}, ${count(members.length, 'symbol')}, ${away}`,
    };
  }

  /** The rings are ellipses around the subject, each far enough out to clear the labels of the last. */
  private bend(rings: Dot[][], reached: readonly Reached[]): void {
    const highest = this.dots.reduce((most, { y }) => Math.max(most, Math.abs(y)), 2 * ROW) + ROW;
    const indentOf = ({ parent }: Dot): number => (parent ? INDENT + indentOf(parent) : 0);
    let across = Math.max(150, this.centre.reach / 2 + 80);
    const stretch = Math.max(0, highest * 1.45 - across);
    rings.forEach((ring, at) => {
      const xAt = (y: number) => Math.round(across * Math.sqrt(1 - (y / (across + stretch)) ** 2));
      for (const dot of ring) dot.x = xAt(dot.y) + indentOf(dot);
      const hop = at + 1;
      const top = (ring[0]?.y ?? 0) - ROW;
      const text = `Hop ${hop} · ${grouped(reached.filter((each) => each.hop === hop).length)}`;
      const [width, height] = [2 * across, 2 * (across + stretch)];
      const caption = { x: xAt(top), y: top, text };
      this.areas.unshift({ id: `${hop}`, hop, x: -width / 2, y: -height / 2, width, height, caption });
      across += ring.reduce((most, dot) => Math.max(most, indentOf(dot) + dot.reach), 0) + INSET + RING_GAP;
    });
  }

  private join(from: Dot): void {
    const vias = new Map<Dot, { certain: boolean; weight: number }>();
    for (const { via, isStepCertain } of this.reachedBy.get(from) ?? []) {
      const to = this.rows.get(via);
      if (!to || to === from) continue;
      const { certain = false, weight = 0 } = vias.get(to) ?? {};
      vias.set(to, { certain: certain || isStepCertain, weight: weight + 1 });
    }
    const strongest = [...vias].sort(([, a], [, b]) => b.weight - a.weight);
    from.origin = strongest[0]?.[0];
    strongest.forEach(([to, belief], rank) => {
      const points =
        to === this.centre ? through([markEdge(from), { x: to.size / 2 + 5, y: 0 }]) : directly(from, to);
      const line = { from, to, ...belief, points };
      this.allLines.push(line);
      if (rank < MOST_VIAS && (to.hop ?? 0) === (from.hop ?? 0) - 1) this.lines.push(line);
    });
  }
}

export function ringScene(...parts: ConstructorParameters<typeof RingScene>): Scene {
  return new RingScene(...parts);
}
