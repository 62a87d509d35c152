import { contentHash } from '../extract/text';
import type { SourceFile } from '../model/snapshot';

export type Files = ReadonlyMap<string, Pick<SourceFile, 'surface' | 'imports'>>;

interface Frame {
  path: string;
  imports: readonly string[];
  nextImport: number;
  order: number;
  lowest: number;
}

function looksTheSame(before: Files, after: Files): boolean {
  if (before.size !== after.size) return false;
  for (const [path, file] of after) {
    const old = before.get(path);
    if (old === file) continue;
    if (old?.surface !== file.surface || old.imports.length !== file.imports.length) return false;
    if (old.imports.some((imported, at) => imported !== file.imports[at])) return false;
  }
  return true;
}

/** For each file, one hash of its surface and the surfaces of all that it transitively imports. */
export class Closures {
  private readonly hashes: Map<string, string>;

  /** The hashes of `previous` are taken over when no surface or import has changed. */
  constructor(
    private readonly files: Files,
    previous?: Closures,
  ) {
    this.hashes =
      previous && looksTheSame(previous.files, files) ? previous.hashes : new Map<string, string>();
  }

  of(path: string): string {
    if (!this.hashes.has(path)) this.hashFrom(path);
    return this.hashes.get(path) ?? '';
  }

  /** Tarjan's algorithm, without recursion: files that import each other share a hash, so each is visited once. */
  private hashFrom(start: string): void {
    const orders = new Map<string, number>();
    const unfinished: string[] = [];
    const frames: Frame[] = [];
    const enter = (path: string): void => {
      const order = orders.size;
      orders.set(path, order);
      unfinished.push(path);
      frames.push({
        path,
        imports: this.files.get(path)?.imports ?? [],
        nextImport: 0,
        order,
        lowest: order,
      });
    };
    enter(start);
    for (let frame = frames.at(-1); frame; frame = frames.at(-1)) {
      const imported = frame.imports[frame.nextImport++];
      if (imported === undefined) {
        frames.pop();
        const caller = frames.at(-1);
        if (caller) caller.lowest = Math.min(caller.lowest, frame.lowest);
        if (frame.lowest === frame.order)
          this.hashCycle(unfinished.splice(unfinished.lastIndexOf(frame.path)));
      } else if (!this.hashes.has(imported)) {
        const order = orders.get(imported);
        if (order === undefined) enter(imported);
        else frame.lowest = Math.min(frame.lowest, order);
      }
    }
  }

  private hashCycle(members: readonly string[]): void {
    const lines = members.map((path) => {
      const file = this.files.get(path);
      // Fellow members have no hash yet, and stand by name.
      const imports = file?.imports.map((imported) => this.hashes.get(imported) ?? imported) ?? [];
      return [path, file?.surface, ...imports.sort()].join('\0');
    });
    const hash = contentHash(lines.sort().join('\n'));
    for (const path of members) this.hashes.set(path, hash);
  }
}
