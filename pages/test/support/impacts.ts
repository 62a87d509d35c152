import { graphData } from '../../../server/src/analysis/explorer/graph-data';
import { Atlas } from '../../explorer/data/atlas';
import { impactOf } from '../../explorer/data/impact';
import { Links } from '../../explorer/data/links';

/** The graph as a page has it. */
export function linksOf(snapshot, scope = 'all') {
  const data = graphData(snapshot, { scope, minConfidence: 0.15 });
  return new Links(new Atlas(JSON.parse(JSON.stringify(data))));
}

/** For every `stride`th symbol and each filter, what the page finds and what `impact` finds. */
export function* impactsBothWays(snapshot, filters, stride = 1) {
  const links = linksOf(snapshot);
  const symbols = [...snapshot.files.keys()].sort().flatMap((path) => snapshot.graph.symbolsIn(path));
  const row = (id, hop, { certain, confidence }) => `${id} hop ${hop} ${certain ? 'certain' : confidence}`;
  for (let number = 0; number < symbols.length; number += stride) {
    const [symbol, item] = [symbols[number], links.atlas.symbols[number]];
    for (const filter of filters) {
      const limits = { minConfidence: filter.minConfidence, depth: Infinity, production: !filter.tests };
      yield {
        question: `${symbol.id} ${JSON.stringify(filter)}`,
        page: impactOf(links, item.isTopLevel ? item.parent : item, filter)
          .map((it) => row(symbols[it.item.symbol].id, it.hop, it))
          .sort(),
        server: snapshot.graph
          .dependentsOf(symbol, limits)
          .map((it) => row(it.symbol.id, it.depth, it))
          .sort(),
      };
    }
  }
}
