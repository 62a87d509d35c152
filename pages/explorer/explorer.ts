/** Joins the controls to the picture. */
import type { GraphMessage } from '../../server/src/model/pages/explorer';
import { element } from '../common/dom';
import type { Host } from '../common/host';
import { details, doubtList, type Actions } from './controls/details';
import { stepFrom } from './controls/keys';
import { legend } from './controls/legend';
import { searchBox } from './controls/search-box';
import { button, filterControls, themeButton } from './controls/toolbar';
import type { Item } from './data/atlas';
import { search } from './data/search';
import { Exploration } from './exploration';
import type { Dot } from './layout/scene';
import { sourceLink } from './source-links';
import { Stage, type Framing } from './stage';

const ZOOM_STEP = 1.25;

export class Explorer implements Actions {
  private readonly exploration: Exploration;
  private readonly stage: Stage;
  private readonly filters;
  private readonly search;
  private readonly back = button('← Map', () => this.showImpact(), 'Back to the map');
  private readonly further = button('Next hop', () =>
    this.showHops((this.exploration.impact?.hops ?? 0) + 1),
  );
  private readonly trail = element('nav', { class: 'trail', 'aria-label': 'Enclosing' });
  private readonly status = element('p', { role: 'status' });
  private readonly details = element('div', { class: 'details' });
  private readonly doubts = element('details', { class: 'doubts' });

  constructor(
    private message: GraphMessage,
    private readonly host?: Host<never>,
  ) {
    const exploration = (this.exploration = new Exploration(message.graph));
    this.filters = filterControls(message.graph, (part) => {
      exploration.filter = { ...exploration.filter, ...part };
      this.draw(exploration.impact && !this.stage.dotWith(exploration.selected)?.hop ? 'fit' : 'steady');
    });
    this.search = searchBox(
      (query) => search(exploration.atlas, query, exploration.filter.tests),
      (item) => this.locate(item),
      () => this.stage.tree.focus(),
    );
    const view = element(
      'div',
      { class: 'view' },
      button('Reset', () => this.collapseAll(), 'Reset: collapse what was expanded'),
      button('−', () => this.stage.zoomBy(1 / ZOOM_STEP), 'Zoom out'),
      button('+', () => this.stage.zoomBy(ZOOM_STEP), 'Zoom in'),
      button('Fit', () => this.stage.fit(), 'Fit everything in sight'),
      ...(host ? [] : [themeButton()]),
    );
    const main = element(
      'main',
      {},
      this.trail,
      element('div', { class: 'status' }, this.status, this.further),
    );
    document.body.append(
      element('header', {}, this.back, this.search.box, ...this.filters.parts, view),
      main,
      element('aside', { 'aria-label': 'Details' }, this.details, this.doubts),
      element('footer', {}, legend()),
    );
    this.stage = new Stage(main, (dot) => this.click(dot));
    document.addEventListener('keydown', (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.target === this.search.input) return;
      if (event.target === document.body && event.key.startsWith('Arrow')) this.stage.tree.focus();
      if (this.press(event.key, document.activeElement === this.stage.tree)) event.preventDefault();
    });
    this.start();
  }

  receive(message: GraphMessage): void {
    const isAsked = message.request !== this.message.request;
    this.message = message;
    this.exploration.follow(message.graph);
    if (isAsked) this.start();
    else this.draw('steady');
  }

  locate(item: Item): void {
    this.exploration.locate(item);
    this.draw('reveal');
    this.stage.tree.focus();
  }

  showImpact(item?: Item): void {
    this.exploration.showImpact(item);
    this.draw('fit');
    this.stage.tree.focus();
  }

  showHops(wanted: number): void {
    const { impact, reached } = this.exploration;
    if (!impact) return;
    const farthest = reached.at(-1)?.hop ?? 1;
    impact.hops = Math.max(1, Math.min(wanted, farthest));
    this.draw('outermost');
  }

  linkTo(item: Item, text: string): HTMLElement {
    return sourceLink(item, text, this.message, this.host);
  }

  private start(): void {
    const { subject = -1 } = this.message.graph;
    const item = this.exploration.atlas.symbols[subject];
    // A module's impact is that of its whole file.
    this.exploration.showImpact(item?.isTopLevel ? item.parent : item);
    this.draw('fit');
  }

  private collapseAll(): void {
    this.exploration.reset();
    this.draw('fit');
  }

  private draw(framing: Framing, anchor = this.exploration.selected): void {
    const { exploration, message } = this;
    const scene = this.stage.show((measure) => exploration.scene(measure), anchor, framing);
    document.title = `${(exploration.subject ?? exploration.atlas.root).title} · Callscope`;
    this.status.textContent = scene.status;
    this.back.hidden = !exploration.impact;
    this.further.hidden = (exploration.reached.at(-1)?.hop ?? 0) <= (exploration.impact?.hops ?? 0);
    if (this.further.hidden && document.activeElement === this.further) this.stage.tree.focus();
    this.filters.show(exploration.filter);
    this.doubts.replaceChildren(...doubtList(message.doubts, message.graph.floor));
    this.doubts.hidden = !this.doubts.hasChildNodes();
    this.select(exploration.selected);
  }

  private select(id: string | undefined): void {
    const dot = this.stage.select(id);
    this.exploration.selected = dot?.id;
    const around = dot && !this.exploration.impact ? [...dot.item.ancestors()].reverse().slice(1) : [];
    this.trail.replaceChildren(...around.map((item) => button(item.name, () => this.locate(item))));
    const controls = () => [...this.details.querySelectorAll<HTMLElement>('a, button')];
    const focused = controls().findIndex((control) => control === document.activeElement);
    this.details.replaceChildren(...details(dot, this.exploration, this));
    if (focused >= 0) (controls()[focused] ?? this.stage.tree).focus();
  }

  private toggle(dot: Dot): void {
    this.exploration.toggle(dot);
    const shown = dot.shape === 'more' ? dot.members?.[0]?.key : dot.id;
    this.exploration.selected = dot.shape === 'more' ? dot.parent?.id : dot.isOpen ? undefined : dot.id;
    this.draw(dot.isOpen ? 'steady' : 'reveal', shown);
  }

  private open({ item, members }: Dot): void {
    if (!members && item.place) this.linkTo(item, '').click();
  }

  /** Outside an editor, opening leaves the browser, so it takes a second click. */
  private click(dot: Dot | undefined): void {
    const wasSelected = dot?.id === this.exploration.selected;
    if (dot && (dot.isOpen !== undefined || dot.members)) {
      this.toggle(dot);
      if (this.host && dot.item.isSymbol && !dot.isOpen) this.open(dot);
      return;
    }
    this.select(dot?.id);
    if (dot && (this.host ?? wasSelected)) this.open(dot);
  }

  /** Returns whether the key meant anything. */
  private press(key: string, isInGraph: boolean): boolean {
    const { stage, exploration } = this;
    const dot = stage.dotWith(exploration.selected);
    const hops = Math.min(exploration.impact?.hops ?? 0, exploration.reached.at(-1)?.hop ?? 0);
    const toggle = () => {
      if (!dot || (dot.isOpen === undefined && !dot.members)) return;
      this.toggle(dot);
      if (dot.isOpen) this.select(dot.id);
      else if (dot.shape === 'more') this.select(dot.members?.[0]?.key);
    };
    const step = isInGraph ? stepFrom(stage.scene?.dots ?? [], dot, key) : undefined;
    if (step === 'toggle') toggle();
    else if (step) {
      stage.keepInSight(step);
      this.select(step.id);
    }
    const inGraph: Record<string, () => void> = {
      Enter: () => (dot?.item.place && !dot.members ? this.open(dot) : toggle()),
      ' ': toggle,
    };
    const anywhere: Record<string, () => void> = {
      '/': () => this.search.input.focus(),
      '+': () => stage.zoomBy(ZOOM_STEP),
      '=': () => stage.zoomBy(ZOOM_STEP),
      '-': () => stage.zoomBy(1 / ZOOM_STEP),
      '0': () => stage.fit(),
      '[': () => this.showHops(hops - 1),
      ']': () => this.showHops(hops + 1),
      i: () => dot?.item.parent && this.showImpact(dot.item),
      Escape: () => (dot?.hop || !exploration.impact ? this.select(undefined) : this.showImpact()),
    };
    const run = (isInGraph ? inGraph[key] : undefined) ?? anywhere[key === 'I' ? 'i' : key];
    run?.();
    return step !== undefined || run !== undefined;
  }
}
