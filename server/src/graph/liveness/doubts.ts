/** Reasons why an unreachable symbol may be used after all. */
import { Trait } from '../../model/facts';
import type { Language } from '../../model/language';
import type { IndexedFile, LinkedSymbol } from '../../model/linked';
import { interfaceMembersFor, interfaceMembersLike } from '../method-sets';
import type { Structure } from '../structure';
import { has, type SymbolTable } from '../symbol-table';
import { isRegistered, mayFitOutside } from './entries';
import type { Hints } from './hints';
import { TYPE_KINDS } from './matcher';
import type { Reflections } from './reflections';

interface Knowledge {
  hints: Hints;
  reflections: Reflections;
  /** See `Verdicts.closed`. */
  closed: ReadonlySet<number>;
  languages: readonly Language[];
}

export class Doubts {
  private readonly reflections: Reflections;
  private imported: Set<string> | undefined;

  constructor(
    private readonly table: SymbolTable,
    private readonly structure: Structure,
    private readonly isLive: (node: number) => boolean,
    private readonly knowledge: Knowledge,
  ) {
    this.reflections = knowledge.reflections;
  }

  /** Completes "Nothing reaches it, but …". Undefined when it is certainly dead. */
  about(symbol: LinkedSymbol): string | undefined {
    const file = this.table.fileOf(symbol);
    const parent = this.table.get(symbol.parent);
    return (
      this.knowledge.hints.about(symbol, parent, file) ??
      this.aboutCode(symbol, parent, file) ??
      this.languageOf(file)?.caveat
    );
  }

  private languageOf({ languageId }: IndexedFile): Language | undefined {
    return this.knowledge.languages.find(({ id }) => id === languageId);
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
    const leaves = !privateModule || TYPE_KINDS.has(parent.kind);
    // Where all types are declared, a member is named only by way of a type that is itself in reach.
    const inReach = leaves && !(has(parent, Trait.Private) && this.languageOf(file)?.semantics.nominal);
    if (!hidden && kind === 'library' && inReach && !test) return "the library's users could name it";
    // What is private to its package can still be used by other files.
    const ownFileOnly = hidden && !has(symbol, Trait.Exported);
    const unread =
      ownFileOnly && parent.kind !== 'class' ? undefined : this.reflections.unreadWords.get(symbol.name);
    if (unread) return `${unread} mentions it, and could be parsed only in part`;
    const skipped = ownFileOnly ? undefined : this.reflections.skipped.get(file.family);
    if (skipped) return `${skipped} was skipped, and could use it`;
    if (!ownFileOnly && file.role.unreadUsers)
      return `${file.role.unreadUsers} are not read, and could use it`;
    const spelled = this.reflections.paths.get(symbol.name);
    if (spelled) return `a string at ${spelled} names it`;
    const byName = this.reflections.byType.get(parent.node);
    if (byName && this.reflections.pages.has(byName)) return `${byName} loads it as a script of the page`;
    if (byName && !symbol.name.startsWith('#')) return `${byName} picks a member by a computed name`;
    return this.structure.isMember(symbol)
      ? this.aboutMember(symbol, parent, hidden)
      : this.aboutTopLevel(symbol, file, hidden);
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
    const handed = this.reflections.handed.get(parent.node);
    if (handed) return `${handed} hands its class to outside code, or uses it as another type`;
    const anywhere = this.reflections.byFamily.get(table.fileOf(symbol).family);
    return anywhere && `${anywhere} picks a member of an unknown object by a computed name`;
  }

  private aboutTopLevel(symbol: LinkedSymbol, file: IndexedFile, hidden: boolean): string | undefined {
    const own = file.linked.reflections.find(({ among }) => among === 'file');
    if (own) return `line ${own.line} looks names up at run time`;
    if (hidden) return undefined;
    if (this.hasOpenBase(symbol) && has(symbol, Trait.Unchecked)) {
      return 'its base class from outside the workspace could register it';
    }
    const loader = this.reflections.loaderOf(file);
    if (loader) return `${loader} imports modules by computed names`;
    const isModule = has(symbol, Trait.Exported) && !this.languageOf(file)?.semantics.sharing;
    if (file.ambient && !isModule)
      return 'it is global, so a script or a page that is not read could call it';
    this.imported ??= new Set(this.table.files.flatMap(({ imports }) => imports));
    return has(symbol, Trait.DefaultExport) && !this.imported.has(file.path)
      ? 'it is the default export of a file that nothing imports, which a tool could load'
      : undefined;
  }
}
