import fs from 'node:fs';
import { contentHash } from '../extract/text';
import type { Language } from '../model/language';
import type { SettledFile } from '../model/session';
import type { OpenSite, Snapshot, SourceFile } from '../model/snapshot';
import { Closures } from './closures';

/** One language's share of one snapshot: what there is to ask, and what an answer depends on. */
export class Revision {
  /** In path order, which keeps a server within one project at a time. */
  readonly files: readonly SourceFile[];
  /** The snapshot that readers have, answers and all. Asking it for open sites spares building a second graph. */
  published: Snapshot;
  private readonly closures: Closures;
  private readonly openSites = new Map<string, OpenSite[]>();
  private setUpStamp: string | undefined;
  private sharedStamp: string | undefined;

  /** `snapshot` has no answers applied. */
  constructor(
    readonly snapshot: Snapshot,
    readonly language: Language,
    private readonly serverVersion: string,
    previous?: Revision,
  ) {
    this.published = snapshot;
    this.files = [...snapshot.files.values()]
      .filter((file) => file.languageId === language.id)
      .sort((a, b) => (a.path < b.path ? -1 : 1));
    this.closures = new Closures(snapshot.files, previous?.closures);
  }

  /** Changes with whatever a server reads besides source. A first install changes no manifest, so it counts too. */
  get setUp(): string {
    if (this.setUpStamp === undefined) {
      const installed = this.snapshot.roots.map((root) =>
        this.language.dependencyFolders.filter((name) => fs.existsSync(`${root.path}/${name}`)),
      );
      this.setUpStamp = JSON.stringify([this.serverVersion, this.snapshot.manifestStamp, installed]);
    }
    return this.setUpStamp;
  }

  stampOf(file: SourceFile): string {
    if (this.sharedStamp === undefined) {
      const ambient = this.files.filter((each) => each.ambient).map((each) => this.closures.of(each.path));
      this.sharedStamp = contentHash([this.setUp, ...ambient].join('\n'));
    }
    return file.hash + this.closures.of(file.path) + this.sharedStamp;
  }

  /** Whether what a server once said of this file is still what it would say. */
  holds(file: SourceFile, settled: SettledFile): boolean {
    if (settled.stamp !== this.stampOf(file)) return false;
    // A server may follow an import that the linker could not.
    for (const path in settled.targets) {
      if (this.snapshot.files.get(path)?.surface !== settled.targets[path]) return false;
    }
    return true;
  }

  /** May hold sites that have been answered since. */
  openSitesIn(file: SourceFile): OpenSite[] {
    let sites = this.openSites.get(file.path);
    if (!sites) this.openSites.set(file.path, (sites = this.published.openSitesIn(file.path)));
    return sites;
  }
}
