import type { Doubt } from '../model/answer';
import type { CallRow, SymbolRow } from '../model/results';
import type { GraphSymbol, Snapshot } from '../model/snapshot';
import { isBelieved } from './links';
import { doubtIf, type Filter } from './outcome';
import { beliefOf, filesInOrder, isInScope, placeIn, symbolRef } from './refs';
import { count } from './words';

/** The whole graph, made a row at a time, since it can be larger than memory allows. */
export class GraphRows implements Iterable<SymbolRow | CallRow> {
  private leftOut = 0;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly filter: Filter,
  ) {}

  *[Symbol.iterator](): Generator<SymbolRow | CallRow> {
    const { snapshot, filter } = this;
    const inScope = (symbol: GraphSymbol) => isInScope(snapshot, symbol, filter.scope);
    const files = filesInOrder(snapshot);
    this.leftOut = 0;
    for (const { path } of files) {
      for (const symbol of snapshot.graph.symbolsIn(path)) {
        if (inScope(symbol)) yield { type: 'symbol', ...symbolRef(snapshot, symbol) };
      }
    }
    for (const { path } of files) {
      for (const site of snapshot.graph.callSitesIn(path)) {
        if (!inScope(site.caller)) continue;
        const possible = site.targets.filter((target) => inScope(target.symbol));
        const targets = possible
          .filter((target) => isBelieved(target, filter.minConfidence))
          .map((target) => ({ symbol: target.symbol.id, ...beliefOf(target) }));
        this.leftOut += possible.length - targets.length;
        if (targets.length === 0) continue;
        yield {
          type: 'call',
          name: site.name,
          ...placeIn(snapshot, path, site),
          caller: site.caller.id,
          targets,
        };
      }
    }
  }

  /** Complete once the rows have been read. */
  doubts(): Doubt[] {
    const { unresolved } = this.snapshot.graph.callCounts();
    const weak = `Left out ${count(this.leftOut, 'target')} below confidence ${this.filter.minConfidence}`;
    const unknown = `Left out ${count(unresolved, 'call')} with no known target; \`doctor\` names the commonest.`;
    return [
      ...doubtIf(this.leftOut > 0, 'below-min-confidence', `${weak}; --min-confidence 0 shows them.`),
      ...doubtIf(unresolved > 0, 'unresolved-calls', unknown),
    ];
  }
}
