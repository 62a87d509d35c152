/** The map: each open node is a box around its children, with links drawn between siblings. */
import type { Item } from '../data/atlas';
import type { Filter, Links, Tally } from '../data/links';
import { count, familyOf, grouped } from '../words';
import { inColumns, type Cell } from './columns';
import { aside, clearWay, directly, markEdge, through } from './curves';
import { inGrid } from './grid';
import { lineOf, neighboursOf } from './neighbours';
import type { Plans, SiblingTie } from './plans';
import { boundsOf, INSET, levelOf, makeDot, ROW } from './scene';
import type { Area, Around, Dot, Line, Measure, Point, Scene } from './scene';

/** Items are named by their keys. */
export interface MapState {
  open: Set<string>;
  /** Shown even where their siblings are too many to show. */
  pinned: Set<string>;
  /** How often an open item was asked for more of its children. */
  pages: Map<string, number>;
}

const FIRST_PAGE = 36;
const PAGE = 150;
const PADDING = 12;
const ABOVE_GRID = 18;
const MOST_UNPLANNED = 12;

/** A node with all that is open inside it. `put` moves it to its final place, and adds it to the scene. */
interface Block extends Cell {
  dot: Dot;
  /** Of the open boxes inside it, counting its own. */
  levels: number;
  put(corner: Point): void;
}

const moved = (point: Point, by: Point): Point => ({ x: point.x + by.x, y: point.y + by.y });

class MapScene implements Scene {
  readonly dots: Dot[] = [];
  readonly areas: Area[] = [];
  readonly lines: Line[] = [];
  readonly bounds;
  readonly status;
  /** The node of each item that has one, and of each that waits behind a "more". */
  private readonly shown = new Map<Item, Dot>();
  private linkCount = 0;
  /** Lines that the layout left no room for. They are drawn when they are few, and cross no label. */
  private readonly unplanned: [from: Dot, to: Dot, tally: Tally][] = [];

  constructor(
    private readonly links: Links,
    private readonly plans: Plans,
    private readonly state: MapState,
    private readonly filter: Filter,
    private readonly measure: Measure,
  ) {
    const { width, height, put } = this.contentOf(links.atlas.root, undefined);
    put({ x: 0, y: 0 });
    this.bounds = { x: 0, y: 0, width, height };
    this.findCrossingLines();
    for (const [from, to, tally] of this.unplanned.length <= MOST_UNPLANNED ? this.unplanned : []) {
      const points = clearWay(from, to, this.dots);
      if (points) this.lines.push(lineOf(from, to, tally, points));
    }
    const [drawn, all] = [this.lines.length, this.linkCount];
    this.status =
      drawn < all
        ? `Showing ${grouped(drawn)} of ${count(all, 'line')}. Point at a node to mark all that it links to.`
        : this.dots.length > 0
          ? ''
          : 'There are only tests here.';
  }

  around(dot: Dot): Around | undefined {
    if (dot.isOpen || dot.members) return undefined;
    const dotFor = (other: Item) => this.dotFor(other);
    return neighboursOf(dot, (direction) => this.links.tally(dot.item, direction, this.filter, dotFor), this);
  }

  private dotFor(item: Item): Dot | undefined {
    return this.shown.get(item) ?? (item.parent && this.dotFor(item.parent));
  }

  /** Links between symbols in different boxes. */
  private findCrossingLines(): void {
    const isSymbol = (dot: Dot | undefined) => dot?.item.isSymbol && !dot.isOpen && !dot.members;
    for (const from of this.dots.filter(isSymbol)) {
      const elsewhere = (other: Item) => {
        const to = this.dotFor(other);
        return isSymbol(to) && to?.parent !== from.parent ? to : undefined;
      };
      for (const [to, tally] of this.links.tally(from.item, 'uses', this.filter, elsewhere)) {
        this.unplanned.push([from, to, tally]);
        this.linkCount++;
      }
    }
  }

  private blockOf(item: Item, use: number, parent: Dot | undefined): Block {
    const inside = this.plans.childrenOf(item).length;
    const isOpen = inside > 0 ? this.state.open.has(item.key) : undefined;
    const holding = inside > 0 ? `, holds ${grouped(inside)}` : '';
    const dot = makeDot(
      {
        ...{
          id: item.key,
          item,
          parent,
          isOpen,
          label: item.name,
          family: familyOf(item),
          size: this.plans.sizeOf(use),
        },
        shape: item.isSymbol ? 'round' : 'square',
        note: inside > 0 ? grouped(inside) : '',
        spoken: `${item.name}, ${item.kind}${holding}, ${count(Math.round(use), 'use')}`,
      },
      this.measure,
    );
    this.shown.set(item, dot);
    const head = this.leaf(dot);
    if (!isOpen) return head;
    const content = this.contentOf(item, dot);
    const width = Math.max(head.width, content.width + PADDING) + PADDING;
    const height = ROW + 4 + content.height + PADDING;
    const put = (corner: Point) => {
      this.areas.push({
        id: dot.id,
        level: levelOf(dot),
        x: corner.x - 6,
        y: corner.y - 5,
        width: width + 4,
        height: height + 4,
      });
      head.put(corner);
      content.put(moved(corner, { x: PADDING, y: ROW + 6 }));
    };
    return { ...head, width, height: height + 10, levels: content.levels + 1, put };
  }

  private leaf(dot: Dot): Block {
    const put = (corner: Point) =>
      this.dots.push(Object.assign(dot, moved(corner, { x: INSET, y: ROW / 2 })));
    return { dot, x: 0, y: 0, width: INSET + dot.reach, height: ROW, levels: 0, put };
  }

  private moreOf(item: Item, members: Item[], parent: Dot | undefined): Block {
    const label = `${grouped(members.length)} more`;
    const spoken = `Show ${members.length > PAGE ? `${PAGE} of the ` : ''}${label} in ${item.name}`;
    const look = { family: 'folder', shape: 'more', size: 12, note: '' } as const;
    const dot = makeDot(
      { ...look, id: `${item.key}\0more`, item, members, parent, label, spoken },
      this.measure,
    );
    for (const member of members) this.shown.set(member, dot);
    return this.leaf(dot);
  }

  private contentOf(item: Item, parent: Dot | undefined) {
    const { children, uses, all, drawn, columns } = this.plans.of(item);
    const { pages, pinned, open } = this.state;
    const paged = FIRST_PAGE + PAGE * (pages.get(item.key) ?? 0);
    const limit = children.length <= paged + 4 ? Infinity : paged;
    const isShown = ({ key }: Item, at: number) => at < limit || pinned.has(key) || open.has(key);
    const blocks = children.map(
      (child, at) => isShown(child, at) && this.blockOf(child, uses[at] ?? 0, parent),
    );
    const cells = blocks.filter((block) => block !== false);
    const isBelieved = ({ tally }: SiblingTie) => tally.confidence >= this.filter.minConfidence;
    this.linkCount += all.filter((tie) => blocks[tie.from] && blocks[tie.to] && isBelieved(tie)).length;

    const isBack = ({ from, to }: SiblingTie) => (columns[from] ?? 0) > (columns[to] ?? 0);
    const stops = inColumns(cells, columns, drawn, (tie) => `${tie.tally.certain > 0} ${isBack(tie)}`);
    const hasTie = (_: Block, at: number) => drawn.some(({ from, to }) => from === at || to === at);
    const linked = cells.filter(hasTie).sort((a, b) => a.x - b.x || a.y - b.y);
    const diagram = boundsOf([...linked, ...stops.flat().map((stop) => ({ ...stop, width: 0, height: 4 }))]);
    const rest = cells.filter((cell) => !linked.includes(cell));
    rest.sort(
      ({ dot: { item: a } }, { dot: { item: b } }) =>
        Number(a.inTest) - Number(b.inTest) || a.first - b.first,
    );
    const hidden = children.filter((_, at) => !blocks[at]);
    if (hidden.length > 0) rest.push(this.moreOf(item, hidden, parent));
    inGrid(rest, linked.length > 0 ? diagram.y + diagram.height + ABOVE_GRID : 0, diagram.width);

    const levels = cells.reduce((most, cell) => Math.max(most, cell.levels), 0);
    const put = (corner: Point) => {
      for (const block of [...linked, ...rest]) block.put(moved(block, corner));
      drawn.forEach((tie, at) => {
        const [from, to] = [cells[tie.from], cells[tie.to]];
        if (!from || !to || !isBelieved(tie)) return;
        const [left, right] = isBack(tie) ? [to, from] : [from, to];
        const start = { x: corner.x + left.x + left.width, y: left.dot.y };
        const end = right.dot.isOpen ? { x: corner.x + right.x - 7, y: right.dot.y } : markEdge(right.dot);
        const way = (stops[at] ?? []).map((stop) => moved(stop, corner)).filter(({ x }) => x > start.x + 8);
        const forward = through([start, ...way, end]);
        const points = isBack(tie) ? aside(forward).reverse() : forward;
        const isBeside = columns[tie.from] === columns[tie.to];
        const line = lineOf(from.dot, to.dot, tie.tally, isBeside ? directly(from.dot, to.dot) : points);
        this.lines.push({ ...line, distance: levels });
      });
      // The guesses that a lower slider lets in had no say in the layout.
      for (const tie of all) {
        const [from, to] = [blocks[tie.from], blocks[tie.to]];
        const isWeak = tie.tally.confidence < this.links.atlas.data.minConfidence;
        if (from && to && isWeak && isBelieved(tie) && levels === 0)
          this.unplanned.push([from.dot, to.dot, tie.tally]);
      }
    };
    const { x, y, width, height } = boundsOf([diagram, ...rest]);
    return { width: x + width, height: y + height, levels, put };
  }
}

export function mapScene(...parts: ConstructorParameters<typeof MapScene>): Scene {
  return new MapScene(...parts);
}
