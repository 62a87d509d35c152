/** What an open node shows of its children, whatever else is open and wherever the slider is. */
import type { Item } from '../data/atlas';
import type { Links, Tally } from '../data/links';
import { markSize } from './scene';
import { thinned, type Tie } from './thinning';

export interface SiblingTie extends Tie {
  tally: Tally;
}

export interface Plan {
  /** The most connected first. Ties name children by their places here. */
  children: Item[];
  uses: number[];
  all: SiblingTie[];
  drawn: SiblingTie[];
  columns: number[];
}

/** The most children that are drawn with their links. */
const MOST_LINKED = 24;
/** Among more children than this, tests would hide the shape of the code. */
const MOST_WITH_TESTS = 10;

/** A few certain links say more than many guesses. */
const strengthOf = ({ certain, weight, confidence }: Tally) =>
  certain + ((weight - certain) * confidence) / 5;

export class Plans {
  private readonly known = new Map<Item, Plan>();
  private readonly mostUse: number;

  constructor(
    private readonly links: Links,
    readonly tests: boolean,
  ) {
    // The same scale everywhere, which ends at about the use of a large project's core.
    this.mostUse = Math.max(20, links.users.reduce((sum, users) => sum + users.length, 0) / 10);
  }

  /** Of the mark for an item, or for an amount of use. */
  readonly sizeOf = (use: Item | number): number =>
    markSize(typeof use === 'number' ? use : this.links.useOf(use, this.tests), this.mostUse);

  childrenOf(item: Item): Item[] {
    return this.tests ? item.children : item.children.filter(({ inTest }) => !inTest);
  }

  of(item: Item): Plan {
    const plan = this.known.get(item) ?? this.make(item);
    this.known.set(item, plan);
    return plan;
  }

  private make(parent: Item): Plan {
    const { links, tests } = this;
    const siblingOf = (other: Item) => parent.childToward(other);
    const found = this.childrenOf(parent).map((item) => {
      const used = links.tally(item, 'uses', { minConfidence: 0, tests }, siblingOf);
      const use = links.useOf(item, tests);
      const strength = [...used.values()].reduce((sum, tally) => sum + strengthOf(tally), 0);
      return {
        item,
        used,
        use,
        rank: Math.log1p(use) + Math.log1p(strength) + Math.log(item.end - item.first) / 2,
      };
    });
    found.sort((a, b) => Number(a.item.inTest) - Number(b.item.inTest) || b.rank - a.rank);
    const children = found.map(({ item }) => item);
    const places = new Map(children.map((item, at) => [item, at]));
    const all = found.flatMap(({ used }, from) =>
      [...used].map(([item, tally]) => ({
        from,
        to: places.get(item) ?? 0,
        tally,
        strength: strengthOf(tally),
        isGuess: tally.certain === 0,
      })),
    );
    const production = children.filter(({ inTest }) => !inTest).length;
    const linked = Math.min(
      MOST_LINKED,
      (children.length > MOST_WITH_TESTS && production) || children.length,
    );
    // A weak guess alone should not decide where a node goes.
    const { minConfidence } = links.atlas.data;
    const among = all.filter(
      ({ from, to, tally }) => from < linked && to < linked && tally.confidence >= minConfidence,
    );
    const { columns, ties } = thinned(linked, among);
    return { children, uses: found.map(({ use }) => use), all, drawn: ties, columns };
  }
}
