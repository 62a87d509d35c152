/** What a reader knows of single values: that one is a URL, a router or a client. Other files find it by who holds it. */
import { LOCAL_ROUTER, type NoteOf } from '../model/crossings';
import type { Draft, DraftDeclaration } from './draft';

type Note = NoteOf<Draft>;

const isMade = ({ op }: Draft): boolean => op === 'call' || op === 'new';

export class Notes {
  readonly onValues = new Map<Draft, Note>();
  readonly onFunctions = new Map<DraftDeclaration, Note>();
  /** Equal calls are one term, so the routers that calls make are told apart by number. */
  private readonly made = new Map<Draft, string>();

  original(value: Draft): Draft {
    const note = this.onValues.get(value);
    return note?.is === 'same' && typeof note.as === 'object' ? note.as : value;
  }

  routerFor(given: Draft | string): Draft | string {
    const value = typeof given === 'string' ? given : this.original(given);
    if (typeof value === 'string' || !isMade(value)) return value;
    const name = this.made.get(value) ?? `${LOCAL_ROUTER}${this.made.size}`;
    this.made.set(value, name);
    return name;
  }

  /** A call that is not known to make a router may return one that has routes already. */
  routersIn(given: Draft | string): (Draft | string)[] {
    const value = typeof given === 'string' ? given : this.original(given);
    const router = this.routerFor(value);
    return typeof value === 'string' || router === value || this.onValues.has(value)
      ? [router]
      : [router, value];
  }

  /** Ask last, when all routers have been named. */
  on(declarations: readonly DraftDeclaration[]): (Note & { of: number; member?: string })[] {
    if (this.onValues.size + this.onFunctions.size + this.made.size === 0) return [];
    const found: (Note & { of: number; member?: string })[] = [];
    for (const declaration of declarations) {
      const { index: of, values, results, members } = declaration;
      const held = values ?? results ?? [];
      const note = this.onFunctions.get(declaration) ?? held.map((it) => this.about(it)).find(Boolean);
      // One of several strings is no constant.
      if (note && (note.is !== 'text' || held.length === 1)) found.push({ ...note, of });
      for (const [member, value] of members ?? []) {
        const own = this.about(value);
        if (own) found.push({ ...own, of, member });
      }
    }
    return found;
  }

  private about(given: Draft): Note | undefined {
    const value = this.original(given);
    const note = this.onValues.get(value);
    if (note?.is === 'router' || (!note && this.made.has(value)))
      return { is: 'router', as: this.routerFor(value) };
    if (note || value !== given) return note ?? { is: 'same', as: value };
    return value.op === 'cast' || value.op === 'await' || value.op === 'entered'
      ? this.about(value.of)
      : undefined;
  }
}
