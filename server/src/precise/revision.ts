import fs from 'node:fs';
import { contentHash } from '../extract/text';
import type { Language } from '../model/language';
import type { SettledFile } from '../model/session';
import type { GraphSymbol, OpenSite, Snapshot, SourceFile } from '../model/snapshot';
import { Closures } from './closures';
import { stampOnDisk } from './places';
import { folderOf, sightOf } from './sight';

type Origin = 'server' | 'index';

/** One language's share of one snapshot: what there is to ask, and what an answer depends on. */
export class Revision {
  /** The snapshot that readers have, answers and all. Asking it for open sites spares building a second graph. */
  published: Snapshot;
  private ownFiles: SourceFile[] | undefined;
  private builtClosures: Closures | undefined;
  /** Of an earlier revision, until this one has its own. */
  private earlierClosures: Closures | undefined;
  private readonly endings = new Map<string, boolean>();
  private readonly callablesByFolder = new Map<string, Map<string, GraphSymbol[]>>();
  private readonly openSites = new Map<string, OpenSite[]>();
  private setUpStamp: string | undefined;
  private readonly sharedStamps: Partial<Record<Origin, string>> = {};

  /** `snapshot` has no answers applied. */
  constructor(
    readonly snapshot: Snapshot,
    readonly language: Language,
    /** Looks for the servers, so it is called only when an answer is at stake. */
    private readonly serverIdentity: () => string,
    previous?: Revision,
  ) {
    this.published = snapshot;
    this.earlierClosures = previous?.builtClosures ?? previous?.earlierClosures;
  }

  /** Those that a server can read. In path order, which keeps a server within one project at a time. */
  get files(): readonly SourceFile[] {
    if (!this.ownFiles) {
      this.ownFiles = [];
      for (const file of this.snapshot.files.values())
        if (file.languageId === this.language.id && !file.role.embedded) this.ownFiles.push(file);
    }
    return this.ownFiles;
  }

  /** Changes with whatever a server reads besides source. A first install changes no manifest, so it counts too. */
  get setUp(): string {
    if (this.setUpStamp === undefined) {
      const installed = this.snapshot.roots.map((root) =>
        this.language.dependencyFolders.filter((name) => fs.existsSync(`${root.path}/${name}`)),
      );
      const settings = this.snapshot.roots.map((root) =>
        this.language.servers?.settingsFiles?.(root.path).map((name) => stampOnDisk(`${root.path}/${name}`)),
      );
      const { manifestStamp } = this.snapshot;
      this.setUpStamp = JSON.stringify([this.serverIdentity(), manifestStamp, installed, settings]);
    }
    return this.setUpStamp;
  }

  get closures(): Closures {
    this.builtClosures ??= new Closures(sightOf(this.files, this.language), this.earlierClosures);
    this.earlierClosures = undefined;
    return this.builtClosures;
  }

  /** An imported index was made elsewhere, so what it says does not depend on this machine's set-up. */
  stampOf(file: SourceFile, origin: Origin = 'server'): string {
    this.sharedStamps[origin] ??= contentHash(
      [
        origin === 'server' ? this.setUp : this.snapshot.manifestStamp,
        ...this.files.filter((each) => each.ambient).map((each) => this.closures.of(each.path)),
      ].join('\n'),
    );
    return file.hash + this.closures.of(file.path) + this.sharedStamps[origin];
  }

  /** Whether what was once said of this file is still what would be said. */
  holds(file: SourceFile, settled: SettledFile, origin: Origin = 'server'): boolean {
    if (settled.stamp !== this.stampOf(file, origin)) return false;
    // A server may follow an import that the linker could not.
    for (const path in settled.targets) {
      if (this.snapshot.declarationsStamp(path) !== settled.targets[path]) return false;
    }
    return true;
  }

  /** May hold sites that have been answered since. */
  openSitesIn(file: SourceFile): OpenSite[] {
    let sites = this.openSites.get(file.path);
    if (!sites) this.openSites.set(file.path, (sites = this.published.openSitesIn(file.path)));
    return sites;
  }

  hasFileEndingIn(ending: string): boolean {
    let found = this.endings.get(ending);
    if (found === undefined)
      this.endings.set(ending, (found = this.files.some((file) => file.absolutePath.endsWith(ending))));
    return found;
  }

  /** The callables in the symbol's folder that have its qualified name, itself included. */
  namesakesOf({ path, qualifiedName }: GraphSymbol): readonly GraphSymbol[] {
    const folder = folderOf(path);
    let byName = this.callablesByFolder.get(folder);
    if (!byName) {
      this.callablesByFolder.set(folder, (byName = new Map<string, GraphSymbol[]>()));
      for (const file of this.files.filter((each) => folderOf(each.path) === folder)) {
        for (const it of this.published.graph.symbolsIn(file.path))
          if (it.callable) byName.set(it.qualifiedName, [...(byName.get(it.qualifiedName) ?? []), it]);
      }
    }
    return byName.get(qualifiedName) ?? [];
  }
}
