import type { Database, Statement } from 'sql.js';

const abandoned = new FinalizationRegistry<Database>((database) => database.close());

/** The rows of `bodies`, fetched as they are needed. Closes the database once none can be needed any more. */
export class Bodies {
  private readonly select: Statement;
  private rows = 0;
  private fetched = 0;

  constructor(private readonly database: Database) {
    this.select = database.prepare('SELECT packed FROM bodies WHERE rowid = ?');
    abandoned.register(this, database);
  }

  /** Returns the function that gives the next row. */
  next(): () => Uint8Array {
    const row = ++this.rows;
    let body: Uint8Array | undefined;
    return () => (body ??= this.fetch(row));
  }

  private fetch(row: number): Uint8Array {
    const [body] = this.select.get([row]);
    if (!(body instanceof Uint8Array)) throw new RangeError('The cache lacks a file that it lists.');
    if (++this.fetched === this.rows) this.database.close();
    return body;
  }
}
