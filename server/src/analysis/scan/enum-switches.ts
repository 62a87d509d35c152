/** The places that switch on one enum: a new member has to be added to each. */
import type { Switch } from '../../model/bodies';
import type { GraphSymbol } from '../../model/snapshot';
import type { ReadFunction } from '../bodies';
import { count, someOf } from '../words';
import { type Found, grouping, saturated, type ScanContext } from './context';

const FEWEST_PLACES = 2;
const SCATTERED = { places: 4, files: 3 };
/** For labels that nothing resolves, whose names only one enum has. */
const CONFIDENCE_BY_NAMES = 0.9;

interface Enum {
  symbol: GraphSymbol;
  family: string;
  members: Set<string>;
}

interface Place {
  of: Enum;
  within: GraphSymbol;
  at: Switch;
  handled: Set<string>;
  certain: boolean;
}

class Enums {
  /** By its own id, and by those of its members. */
  private readonly byId = new Map<string, Enum>();
  private readonly byMember: Map<string, { name: string; of: Enum }[]>;

  constructor(private readonly context: ScanContext) {
    for (const file of context.filesFor('enum-switch')) {
      for (const { members, ...place } of file.enums) {
        const symbol = place.isApart ? context.meaningsAt(file.file.path, place)[0] : file.symbolAt(place);
        if (!symbol) continue;
        const known = this.byId.get(symbol.id) ?? { symbol, family: file.file.family, members: new Set() };
        this.byId.set(symbol.id, known);
        for (const member of members) {
          known.members.add(member.name);
          this.byId.set(file.symbolAt(member)?.id ?? symbol.id, known);
        }
      }
    }
    const members = [...new Set(this.byId.values())].flatMap((of) =>
      [...of.members].map((name) => ({ name, of })),
    );
    this.byMember = grouping(members, ({ name }) => name);
  }

  placesOf({ symbol, file }: ReadFunction, at: Switch): Place[] {
    const nameOf = (label: Switch['labels'][number]): string => label.at(-1)?.name ?? '';
    const labels = at.labels.filter((label) => this.byMember.has(nameOf(label)));
    if (labels.length < 2) return [];
    const meanings = (label: Switch['labels'][number]): GraphSymbol[] =>
      label.flatMap((part) => this.context.meaningsAt(file.path, part));
    const resolved = grouping(labels, (label) =>
      meanings(label)
        .flatMap(({ id }) => this.byId.get(id) ?? [])
        .find(({ members }) => members.has(nameOf(label))),
    );
    const placeOf = (of: Enum, own: Switch['labels'], certain: boolean): Place[] => {
      const handled = new Set(own.map(nameOf));
      return handled.size > 1 ? [{ of, within: symbol, at, handled, certain }] : [];
    };
    if (resolved.size > 0) return [...resolved].flatMap(([of, own]) => placeOf(of, own, true));
    if (at.labels.some((label) => label.length > 1 || meanings(label).length > 0)) return [];
    const [only, other] = (this.byMember.get(nameOf(labels[0] ?? [])) ?? []).filter(
      ({ of }) => of.family === file.family && at.labels.every((label) => of.members.has(nameOf(label))),
    );
    return only && !other ? placeOf(only.of, labels, false) : [];
  }
}

function noteOf({ of, within, at, handled }: Place): string {
  const missing = [...of.members].filter((name) => !handled.has(name));
  const rest = at.hasDefault ? '' : `, with no default for ${someOf(missing)}`;
  return `${within.qualifiedName} names ${missing.length > 0 ? `${handled.size} of ${of.members.size}${rest}` : `all ${handled.size}`}`;
}

export function enumSwitches(context: ScanContext): Found[] {
  const enums = new Enums(context);
  const all = context
    .filesFor('enum-switch')
    .flatMap(({ functions }) => functions)
    .flatMap((read) => read.body.switches.flatMap((at) => enums.placesOf(read, at)));
  return [...grouping(all, ({ of }) => of)].flatMap(([{ symbol }, places]): Found[] => {
    // An enum's own methods are where such switches belong.
    const outside = places.filter(({ within }) => context.graph.parentOf(within)?.id !== symbol.id);

    const functionsOf = (some: Place[]): number => new Set(some.map(({ within }) => within.id)).size;
    if (functionsOf(outside) < FEWEST_PLACES) return [];
    const [functions, files] = [functionsOf(places), new Set(places.map(({ within }) => within.path)).size];
    return [
      {
        kind: 'enum-switch',
        key: symbol.id,
        at: symbol,
        symbol,
        message: `${count(functions, 'function')} in ${count(files, 'file')} switch on ${symbol.qualifiedName}, so a new member may need a change in each.`,
        urgency: functions >= SCATTERED.places && files >= SCATTERED.files ? 'medium' : 'low',
        weight: saturated(functions + 3 * (files - 1) - 1, 12),
        confidence: places.every(({ certain }) => certain) ? 1 : CONFIDENCE_BY_NAMES,
        related: places.map((place) => ({
          at: { path: place.within.path, line: place.at.line, column: place.at.column },
          note: noteOf(place),
        })),
      },
    ];
  });
}
