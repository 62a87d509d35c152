import type { FactsBuilder } from '../../server/src/extract/builder';
import { UNKNOWN, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import { Walker, type HandlersOf, type HandlerTable } from '../common/walker';
import { Names } from './names';

export type Handlers = HandlersOf<Reader>;

/** What holds for the text being read, besides its names and its owner. */
interface Setting {
  /** What `Self` is, and the `impl` or trait that says so. */
  self: Draft;
  container?: DraftDeclaration;
  selfIsReference?: boolean;
  /** The trait that the `impl` is of. */
  trait?: Draft;
  /** The function that `return` leaves. */
  frame?: DraftDeclaration;
  /** The traits of every symbol that is declared here. */
  traits: number;
  /** What each `_` of a type stands for. */
  holes?: Draft[];
  /** Collects the associated types that a bound fixes, as `Iterator<Item = u8>` does. */
  associated?: Map<string, Draft>;
}

export class Reader extends Walker<Reader> {
  names: Names;
  /** The extensions that only list keys, by name. */
  readonly lists = new Map<string, DraftDeclaration>();
  /** Locals that hold an empty collection or `None` so far, each with the name of its type. */
  readonly unfilled = new Map<DraftDeclaration, string>();
  /** What the file's type aliases stand for, by their last names. */
  readonly aliases = new Map<string, string>();
  setting: Setting = { self: UNKNOWN, traits: 0 };

  constructor(facts: FactsBuilder, handlers: HandlerTable<Reader>, typeHandlers: HandlerTable<Reader>) {
    super(facts, handlers, typeHandlers);
    this.names = Names.ofModule(facts, facts.module, undefined, []);
  }

  inNames<T>(names: Names, read: () => T): T {
    const outer = this.names;
    this.names = names;
    const result = read();
    this.names = outer;
    return result;
  }

  inBlock<T>(read: () => T): T {
    return this.inNames(this.names.inner(), read);
  }

  inSetting<T>(changes: Partial<Setting>, read: () => T): T {
    const outer = this.setting;
    this.setting = { ...outer, ...changes };
    const result = read();
    this.setting = outer;
    return result;
  }

  /** Reads the text of a declaration, in a scope of its own. */
  inside<T>(owner: DraftDeclaration, changes: Partial<Setting>, read: () => T): T {
    return this.facts.within(owner, undefined, () => this.inSetting(changes, () => this.inBlock(read)));
  }
}
