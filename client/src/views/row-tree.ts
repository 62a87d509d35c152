import { messageOf } from '../text';
import { noteRow, type Row } from './row';

/** A row, and the rows below it once they have been asked for. */
export class RowNode {
  private loaded?: Promise<RowNode[]>;

  constructor(
    readonly id: string,
    public row: Row,
    readonly parent?: RowNode,
  ) {}

  children(): Promise<RowNode[]> {
    return (this.loaded ??= this.childRows().then((rows) => rows.map((row) => this.nodeFor(row))));
  }

  /** Loads again whatever has been loaded, and says whether any of it looks different. */
  async reload(): Promise<boolean> {
    if (!this.loaded) return false;
    const before = await this.loaded;
    const rows = await this.childRows();
    const changed = lookOf(before.map(({ row }) => row)) !== lookOf(rows);
    const known = new Map(before.map((node) => [node.row.key, node]));
    const nodes = rows.map((row) => Object.assign(known.get(row.key) ?? this.nodeFor(row), { row }));
    this.loaded = Promise.resolve(nodes);
    const below = await Promise.all(nodes.map((node) => node.reload()));
    return changed || below.includes(true);
  }

  private nodeFor(row: Row): RowNode {
    return new RowNode(`${this.id}\n${row.key}`, row, this);
  }

  private async childRows(): Promise<Row[]> {
    try {
      return (await this.row.children?.()) ?? [];
    } catch (error) {
      return [noteRow('failure', messageOf(error))];
    }
  }
}

function lookOf(rows: Row[]): string {
  return JSON.stringify(rows, (_, value: unknown) => (typeof value === 'function' ? true : value));
}
