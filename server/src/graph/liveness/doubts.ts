/** Reasons why an unreachable symbol may be used after all. */
import { posix } from 'node:path';
import { Trait } from '../../model/facts';
import type { Language } from '../../model/language';
import { NO_NODE, type IndexedFile, type LinkedSymbol } from '../../model/linked';
import { interfaceMembersFor, interfaceMembersLike } from '../method-sets';
import type { Structure } from '../structure';
import { has, type SymbolTable } from '../symbol-table';
import { isRegistered, mayFitOutside } from './entries';
import type { Hints } from './hints';
import { TYPE_KINDS } from './matcher';

interface Knowledge {
  hints: Hints;
  /** See `Verdicts.closed`. */
  closed: ReadonlySet<number>;
  languages: readonly Language[];
}

/** Whether a computed import that starts with `prefix`, written in `importer`, could name `path`. */
function couldLoad(importer: string, prefix: string, path: string): boolean {
  if (/^\.\.?\//.test(prefix))
    return path.startsWith(posix.join(posix.dirname(importer), prefix).replace(/^\.\//, ''));
  return `/${path}`.includes(`/${prefix.replaceAll('.', '/').replace(/^\/+/, '')}`);
}

export class Doubts {
  /** Where members are picked by a computed name, by the receiver's type; then by language, for any receiver. */
  private readonly byType = new Map<number, string>();
  private readonly byLanguage = new Map<string, string>();
  private readonly handed = new Map<number, string>();
  private readonly loaders = new Map<string, { file: IndexedFile; prefix: string; place: string }>();
  private readonly loaded = new Map<IndexedFile, string | undefined>();
  private readonly unreadWords = new Map<string, string>();
  private readonly paths = new Map<string, string>();
  private readonly skipped = new Map<string, string>();
  private readonly caveats = new Map<string, string>();
  private imported: Set<string> | undefined;

  constructor(
    private readonly table: SymbolTable,
    private readonly structure: Structure,
    private readonly isLive: (node: number) => boolean,
    private readonly knowledge: Knowledge,
  ) {
    for (const { id, caveat } of knowledge.languages) if (caveat) this.caveats.set(id, caveat);
    for (const file of table.files) {
      if (file.skipped && !file.notSource && !file.role.generated) this.skipped.set(file.family, file.path);
      for (const reflection of file.linked.reflections) {
        const place = reflection.line > 0 ? `${file.path}:${reflection.line}` : file.path;
        if (reflection.among === 'words') {
          for (const word of reflection.words) this.unreadWords.set(word, file.path);
        } else if (reflection.among === 'paths') {
          if (!file.role.test) this.paths.set(reflection.name, place);
        } else if (reflection.among === 'modules') {
          const { prefix } = reflection;
          this.loaders.set(prefix.includes('/') ? place : file.family + prefix, { file, prefix, place });
        } else if ('type' in reflection && reflection.type !== NO_NODE) {
          this.noteType(reflection.among === 'handed' ? this.handed : this.byType, reflection.type, place);
        } else if (reflection.among === 'members' && !file.role.test) {
          this.byLanguage.set(file.family, place);
        }
      }
    }
  }

  /** Completes "Nothing reaches it, but …". Undefined when it is certainly dead. */
  about(symbol: LinkedSymbol): string | undefined {
    const file = this.table.fileOf(symbol);
    const parent = this.table.get(symbol.parent);
    return (
      this.knowledge.hints.about(symbol, parent, file) ??
      this.aboutCode(symbol, parent, file) ??
      this.caveats.get(file.languageId)
    );
  }

  private hasOpenBase(type: LinkedSymbol): boolean {
    return has(type, Trait.OutsideBase) && !this.knowledge.closed.has(type.node);
  }

  private aboutCode(symbol: LinkedSymbol, parent: LinkedSymbol, file: IndexedFile): string | undefined {
    if (file.errorLines.length > 0) return 'its file has syntax errors, which may hide a use';
    if (mayFitOutside(symbol)) {
      const [required] = interfaceMembersFor(this.structure, symbol);
      return required
        ? `it implements ${required.qualifiedName}`
        : 'an interface from outside the workspace, or reflection, could call it';
    }
    const hidden = has(symbol, Trait.Private) || (parent.kind === 'variable' && has(parent, Trait.Private));
    const { kind, privateModule, test } = file.role;
    // An object can leave a private module, and take its methods with it.
    const inReach = !privateModule || TYPE_KINDS.has(parent.kind);
    if (!hidden && kind === 'library' && inReach && !test) return "the library's users could name it";
    // What is private to its package can still be used by other files.
    const ownFileOnly = hidden && !has(symbol, Trait.Exported);
    const unread = ownFileOnly && parent.kind !== 'class' ? undefined : this.unreadWords.get(symbol.name);
    if (unread) return `${unread} mentions it, and could be parsed only in part`;
    const skipped = ownFileOnly ? undefined : this.skipped.get(file.family);
    if (skipped) return `${skipped} was skipped, and could use it`;
    if (!ownFileOnly && file.role.unreadUsers)
      return `${file.role.unreadUsers} are not read, and could use it`;
    const spelled = this.paths.get(symbol.name);
    if (spelled) return `a string at ${spelled} names it`;
    const byName = this.byType.get(parent.node);
    if (byName && !symbol.name.startsWith('#')) return `${byName} picks a member by a computed name`;
    return this.structure.isMember(symbol)
      ? this.aboutMember(symbol, parent, hidden)
      : this.aboutTopLevel(symbol, file, hidden);
  }

  private noteType(places: Map<number, string>, node: number, place: string): void {
    const type = this.table.at(node);
    if (!type || places.get(node) === place) return;
    for (const member of this.structure.familyOf(type)) if (!places.has(member)) places.set(member, place);
  }

  private aboutMember(symbol: LinkedSymbol, parent: LinkedSymbol, hidden: boolean): string | undefined {
    const { structure, table } = this;
    const override = structure.overridesOf(symbol.node).find(this.isLive);
    if (override !== undefined) return `${table.get(override).qualifiedName}, which is in use, overrides it`;
    const required =
      structure
        .overriddenBy(symbol.node)
        .flatMap((it) => table.at(it) ?? [])
        .find((it) => has(it, Trait.Bodyless) || !it.callable) ?? interfaceMembersFor(structure, symbol)[0];
    if (required) return `it implements ${required.qualifiedName}`;
    // An unnamed type may embed its class, and so complete the interface.
    const [alike] = interfaceMembersLike(structure, symbol);
    if (alike) return `it has the name and parameters of ${alike.qualifiedName}`;
    if (this.hasOpenBase(parent) && has(symbol, Trait.Unchecked) && !symbol.name.startsWith('#')) {
      return 'a base class from outside the workspace could call it';
    }
    if (hidden) return undefined;
    const annotation = this.knowledge.hints.unknownOn(parent);
    if (annotation) return `${annotation} is given its class`;
    if (isRegistered(table, parent)) return 'a decorator or metaclass is given its class';
    const handed = this.handed.get(parent.node);
    if (handed) return `${handed} hands its class to outside code, or uses it as another type`;
    const anywhere = this.byLanguage.get(table.fileOf(symbol).family);
    return anywhere && `${anywhere} picks a member of an unknown object by a computed name`;
  }

  private aboutTopLevel(symbol: LinkedSymbol, file: IndexedFile, hidden: boolean): string | undefined {
    const own = file.linked.reflections.find(({ among }) => among === 'file');
    if (own) return `line ${own.line} looks names up at run time`;
    if (hidden) return undefined;
    if (this.hasOpenBase(symbol) && has(symbol, Trait.Unchecked)) {
      return 'its base class from outside the workspace could register it';
    }
    const loader = this.loaderOf(file);
    if (loader) return `${loader} imports modules by computed names`;
    if (file.ambient) return 'it is global, so a page or another script could call it';
    this.imported ??= new Set(this.table.files.flatMap(({ imports }) => imports));
    return has(symbol, Trait.DefaultExport) && !this.imported.has(file.path)
      ? 'it is the default export of a file that nothing imports, which a tool could load'
      : undefined;
  }

  private loaderOf(file: IndexedFile): string | undefined {
    if (!this.loaded.has(file)) {
      const loader = [...this.loaders.values()].find(
        (it) =>
          it.file.family === file.family &&
          (it.prefix || !it.file.role.test) &&
          couldLoad(it.file.path, it.prefix, file.path),
      );
      this.loaded.set(file, loader?.place);
    }
    return this.loaded.get(file);
  }
}
