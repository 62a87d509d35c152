/** What the user has opened and chosen, and the scene that follows from it. It outlives the data. */
import type { GraphData } from '../../server/src/model/pages/explorer';
import { Atlas, type Item } from './data/atlas';
import { impactOf, type Reached } from './data/impact';
import { Links, type Filter } from './data/links';
import { mapScene, type MapState } from './layout/map';
import { Plans } from './layout/plans';
import { subjectLook } from './layout/ring-rows';
import { ringScene, type ImpactState } from './layout/rings';
import type { Dot, Measure, Scene } from './layout/scene';

const FIRST_HOPS = 3;
/** A folder with this share of its parent's production code starts open. */
const DOMINANT = 0.6;

export class Exploration {
  links: Links;
  filter: Filter;
  impact?: ImpactState;
  /** A node's id. */
  selected?: string;
  private map: MapState = { open: new Set(), pinned: new Set(), pages: new Map() };
  private plans: Plans;
  private walked?: { key: string; reached: Reached[] };

  constructor(data: GraphData) {
    this.links = new Links(new Atlas(data));
    this.filter = { minConfidence: data.minConfidence, tests: data.hasTests };
    this.plans = new Plans(this.links, this.filter.tests);
    this.reset();
  }

  get atlas(): Atlas {
    return this.links.atlas;
  }

  get subject(): Item | undefined {
    return this.atlas.find(this.impact?.subject);
  }

  /** What depends on the subject. */
  get reached(): Reached[] {
    const { subject, filter } = this;
    const key = JSON.stringify([subject?.key, filter]);
    if (this.walked?.key !== key)
      this.walked = { key, reached: subject ? impactOf(this.links, subject, filter) : [] };
    return this.walked.reached;
  }

  follow(data: GraphData): void {
    this.links = new Links(new Atlas(data));
    this.plans = new Plans(this.links, this.filter.tests);
    this.walked = undefined;
  }

  scene(measure: Measure): Scene {
    const { links, filter, impact, subject } = this;
    if (this.plans.tests !== filter.tests) this.plans = new Plans(links, filter.tests);
    if (impact && subject) return ringScene(subject, this.reached, impact, this.plans.sizeOf, measure);
    return mapScene(links, this.plans, this.map, filter, measure);
  }

  /** Closes everything but the folders that hold most of the code, which alone would say nothing. */
  reset(): void {
    this.selected = undefined;
    this.impact?.open.clear();
    if (this.impact) return;
    this.map = { open: new Set(), pinned: new Set(), pages: new Map() };
    const bulk = (item: Item) => this.atlas.inside(item).filter(({ inTest }) => !inTest).length;
    const { root } = this.atlas;
    const least = DOMINANT * (bulk(root) - 1);
    const main = root.children.find((child) => child.kind === 'folder' && bulk(child) > least);
    if (main) this.map.open.add(main.key);
  }

  /** Opens or closes a node, or shows the children that it stands for. */
  toggle({ id, item, shape, isOpen }: Dot): void {
    const { open } = this.impact && this.subject ? this.impact : this.map;
    const { pages } = this.map;
    if (shape === 'more') pages.set(item.key, (pages.get(item.key) ?? 0) + 1);
    else if (!isOpen) open.add(id);
    else if (open.delete(id)) pages.delete(id);
  }

  /** Goes to the map, with the item in it and selected. */
  locate(item: Item): void {
    this.impact = undefined;
    if (item.inTest) this.filter = { ...this.filter, tests: true };
    for (const { key } of item.ancestors()) this.map.open.add(key);
    this.map.pinned.add(item.key);
    this.selected = item.key;
  }

  showImpact(item: Item | undefined): void {
    this.impact = item && { subject: item.key, hops: FIRST_HOPS, open: new Set() };
    this.selected = item && subjectLook(item).id;
  }
}
