/** The targets of a place after a change, and those that it had before. */
import type { Edge, GraphSymbol, Snapshot } from '../../model/snapshot';
import type { Found, ReviewContext } from './context';

type At = Found['at'];

class EdgesByPlace {
  private readonly bySymbol = new Map<string, Edge[]>();

  constructor(private readonly snapshot: Snapshot) {}

  at({ path, line, column }: At): Edge[] {
    const { graph } = this.snapshot;
    const isAround = (it: GraphSymbol | undefined): boolean =>
      it !== undefined && it.startLine <= line && line <= it.endLine;
    // A call in a field's initialiser belongs to the constructor.
    return graph
      .symbolsIn(path)
      .filter((it) => isAround(it) || (it.kind === 'constructor' && isAround(graph.parentOf(it))))
      .flatMap((it) => this.from(it))
      .filter((edge) => edge.line === line && edge.column === column);
  }

  private from(symbol: GraphSymbol): Edge[] {
    let edges = this.bySymbol.get(symbol.id);
    if (!edges) this.bySymbol.set(symbol.id, (edges = this.snapshot.graph.edgesFrom(symbol)));
    return edges;
  }
}

export class Sites {
  private readonly old: EdgesByPlace;
  private readonly current: EdgesByPlace;

  constructor(private readonly context: ReviewContext) {
    this.old = new EdgesByPlace(context.before);
    this.current = new EdgesByPlace(context.after);
  }

  after(at: At): Edge[] {
    return this.current.at(at);
  }

  /** Undefined when the change wrote the line. */
  before(at: At): Edge[] | undefined {
    const place = this.context.texts.placeBefore(at);
    return place && this.old.at(place);
  }
}
