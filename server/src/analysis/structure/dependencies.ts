/** Which file depends on which, by its import statements and its certain links. */
import { append } from '../../common/collections';
import type { Scope } from '../../model/answer';
import { type FileLoads, Timing } from '../../model/loads';
import type { Semantics } from '../../model/semantics';
import type { GraphSymbol, Snapshot, SourceFile } from '../../model/snapshot';
import { DEPENDENCY_KINDS, type DependencyKind } from '../../model/structure';
import { filesInOrder } from '../refs';
import { folderOf, TOP } from './folder-steps';

export interface Dependency {
  from: SourceFile;
  to: SourceFile;
  kind: DependencyKind;
  line: number;
  column: number;
  /** What it uses, each with its number of sites. Some may lie in files that `to` passes on. */
  uses: Map<GraphSymbol, number>;
}

export interface Dependencies {
  /** In path order. */
  files: SourceFile[];
  /** By `from`, in path order. */
  links: Dependency[];
  /** The files that have imports which make no link. */
  unfollowed: Record<'missing' | 'guessed' | 'computed', string[]>;
}

const KIND_OF = { [Timing.Start]: 'import', [Timing.Later]: 'lazy', [Timing.Never]: 'type' } as const;

export const looseness = (kind: DependencyKind): number => DEPENDENCY_KINDS.indexOf(kind);

export function semanticsOf(snapshot: Snapshot, { languageId }: SourceFile): Semantics | undefined {
  return snapshot.languages.find(({ id }) => id === languageId)?.semantics;
}

/** The folder of the file's nearest manifest, or its own where the language makes each folder a package. */
export function packageOf(snapshot: Snapshot, file: SourceFile): string {
  if (semanticsOf(snapshot, file)?.sharing === 'folder') return folderOf(file.path);
  const rootPrefix = file.path.slice(0, -file.relativePath.length);
  return (rootPrefix + (file.role.packageFolder ?? '')).replace(/\/$/, '') || TOP;
}

/** Whether a symbol is a type or namespace that the file opens too. Any one of its parts stands for it in the graph. */
export function reopenedBy(snapshot: Snapshot, file: SourceFile): (symbol: GraphSymbol) => boolean {
  const parts = semanticsOf(snapshot, file)?.openTypes ? snapshot.graph.symbolsIn(file.path).slice(1) : [];
  const names = new Set(parts.flatMap(({ kind, qualifiedName }) => (isOpenKind(kind) ? qualifiedName : [])));
  return ({ kind, qualifiedName }) => isOpenKind(kind) && names.has(qualifiedName);
}

const isOpenKind = (kind: string): boolean => kind === 'class' || kind === 'module';

class Builder {
  private readonly files: Map<string, SourceFile>;
  private readonly byFolder = new Map<string, SourceFile[]>();
  private readonly loads = new Map<SourceFile, FileLoads>();
  private readonly imports = new Map<SourceFile, Map<SourceFile, Dependency>>();
  private readonly imported = new Set<SourceFile>();
  private readonly offers = new Map<SourceFile, Set<GraphSymbol>>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly scope: Scope,
  ) {
    const inScope = filesInOrder(snapshot).filter(
      (it) => !it.notSource && (scope === 'all' || !it.role.test),
    );
    this.files = new Map(inScope.map((file) => [file.path, file]));
    for (const file of inScope) {
      if (!file.role.test) append(this.byFolder, folderOf(file.absolutePath), file);
      this.readImports(file);
    }
  }

  build(): Dependencies {
    const files = [...this.files.values()];
    const having = (has: (loads: FileLoads) => boolean): string[] =>
      [...this.loads].flatMap(([file, loads]) => (has(loads) ? file.path : []));
    const steps = new Set(files.flatMap(({ path }) => path.toLowerCase().split(/[/.]/)));
    // A text such as "error.%s" is the start of a module's name only if some folder or file is called so.
    const mayLoad = (prefix: string): boolean =>
      prefix
        .toLowerCase()
        .split(/[/.:\\]/)
        .slice(0, -1)
        .slice(-1)
        .every((it) => !/^\w/.test(it) || steps.has(it));
    return {
      files,
      links: files.flatMap((file) => this.linksFrom(file).sort((a, b) => (a.to.path < b.to.path ? -1 : 1))),
      unfollowed: {
        missing: having((it) => it.missing > 0),
        guessed: having((it) => it.guessed > 0),
        computed: having((it) => it.computed.some(mayLoad)),
      },
    };
  }

  private readImports(from: SourceFile): void {
    const loads = this.snapshot.graph.loadsIn(from.path);
    const own = new Map<SourceFile, Dependency>();
    for (const { path, line, timing } of loads.files) {
      const [to, kind] = [this.files.get(path), KIND_OF[timing]];
      const known = to && own.get(to);
      if (!to || to === from || (known && looseness(known.kind) <= looseness(kind))) continue;
      own.set(to, { from, to, kind, line, column: 1, uses: new Map() });
      this.imported.add(to);
    }
    this.loads.set(from, loads);
    this.imports.set(from, own);
  }

  private linksFrom(from: SourceFile): Dependency[] {
    const { graph } = this.snapshot;
    const links = new Map(this.imports.get(from));
    const sharing = semanticsOf(this.snapshot, from)?.sharing;
    const reaches = this.reachOf(from);
    const isReopened = reopenedBy(this.snapshot, from);
    const linkFor = (symbol: GraphSymbol, to: SourceFile): Dependency | undefined => {
      // Where imports are all that brings a name in, an inferred type is no dependency of its own.
      if (!sharing && reaches(to)) return this.passingOn(from, symbol);
      // A header names its prototypes, though each is one symbol with its definition.
      if (sharing === 'includes' && this.imported.has(from) && !this.imported.has(to)) return undefined;
      const link: Dependency = { from, to, kind: 'use', line: Infinity, column: 1, uses: new Map() };
      links.set(to, link);
      return link;
    };
    graph.walkCertain((user, symbol, _isCall, line, column) => {
      const to = symbol.path === from.path || isReopened(symbol) ? undefined : this.files.get(symbol.path);
      if (!to || (this.scope === 'production' && (graph.inTest(user) || graph.inTest(symbol)))) return;
      const link = links.get(to) ?? linkFor(symbol, to);
      if (!link) return;
      if (link.kind === 'use' && line < link.line) Object.assign(link, { line, column });
      // A constructor's call also targets its class.
      if (symbol.kind !== 'module' && symbol.kind !== 'constructor')
        link.uses.set(symbol, (link.uses.get(symbol) ?? 0) + 1);
    }, from.path);
    this.addReexports(from, links);
    this.addFolderImports(from, links);
    return [...links.values()];
  }

  /** What a file passes on, it uses, though at no site. */
  private addReexports(from: SourceFile, links: Map<SourceFile, Dependency>): void {
    const { snapshot } = this;
    for (const symbol of this.offersOf(from)) {
      const to = this.files.get(symbol.path);
      if (!to || to === from || symbol.kind === 'module') continue;
      let link = links.get(to) ?? this.passingOn(from, symbol);
      if (
        !link &&
        semanticsOf(snapshot, from)?.packageIsUnit &&
        packageOf(snapshot, from) !== packageOf(snapshot, to)
      )
        links.set(to, (link = { from, to, kind: 'use', line: 1, column: 1, uses: new Map() }));
      if (link && !link.uses.has(symbol)) link.uses.set(symbol, 0);
    }
  }

  private offersOf(file: SourceFile): Set<GraphSymbol> {
    let offers = this.offers.get(file);
    if (!offers) this.offers.set(file, (offers = new Set(this.snapshot.graph.offersOf(file.path))));
    return offers;
  }

  /** An import of a folder leads to the files of it that are used; to all of them when it is only run. */
  private addFolderImports(from: SourceFile, links: Map<SourceFile, Dependency>): void {
    for (const { path, line } of this.loads.get(from)?.folders ?? []) {
      const members = (this.byFolder.get(path) ?? []).filter(
        (it) => it !== from && it.family === from.family,
      );
      const used = members.filter((it) => links.has(it));
      for (const to of used.length > 0 ? used : members)
        links.set(to, {
          from,
          to,
          kind: 'import',
          line,
          column: 1,
          uses: links.get(to)?.uses ?? new Map<GraphSymbol, number>(),
        });
    }
  }

  /** Whether imports lead from one file to another. The search goes only as far as the questions need. */
  private reachOf(from: SourceFile): (to: SourceFile) => boolean {
    const seen = new Set([from]);
    const waiting = seen.values();
    return (to) => {
      while (!seen.has(to)) {
        const { value: file } = waiting.next();
        if (!file) return false;
        for (const next of this.imports.get(file)?.keys() ?? []) seen.add(next);
      }
      return true;
    };
  }

  /** The import whose file re-exports the symbol, or the definition around it. */
  private passingOn(from: SourceFile, symbol: GraphSymbol): Dependency | undefined {
    const { graph } = this.snapshot;
    for (let it: GraphSymbol | undefined = symbol; it; it = graph.parentOf(it)) {
      for (const [to, link] of this.imports.get(from) ?? []) if (this.offersOf(to).has(it)) return link;
    }
    return undefined;
  }
}

const known = new WeakMap<Snapshot, Partial<Record<Scope, Dependencies>>>();

export function dependenciesOf(snapshot: Snapshot, scope: Scope): Dependencies {
  const byScope = known.get(snapshot) ?? {};
  known.set(snapshot, byScope);
  return (byScope[scope] ??= new Builder(snapshot, scope).build());
}
