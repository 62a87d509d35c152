/** The targets of a place after a change, and those that it had before. */
import type { Edge, Snapshot } from '../../model/snapshot';
import type { Found, ReviewContext } from './context';

type At = Found['at'];

class EdgesByPlace {
  private readonly files = new Map<string, Map<string, Edge[]>>();

  constructor(private readonly snapshot: Snapshot) {}

  at({ path, line, column }: At): Edge[] {
    let places = this.files.get(path);
    if (!places) {
      const { graph } = this.snapshot;
      this.files.set(path, (places = new Map<string, Edge[]>()));
      for (const edge of graph.symbolsIn(path).flatMap((it) => graph.edgesFrom(it))) {
        const key = `${edge.line}:${edge.column}`;
        const known = places.get(key);
        if (known) known.push(edge);
        else places.set(key, [edge]);
      }
    }
    return places.get(`${line}:${column}`) ?? [];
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
