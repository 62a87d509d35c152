/** The scopes around a name, as `model/implicit.ts` lists them for the linker. */
import { either, first, type Draft } from '../../../server/src/extract/draft';

export interface Sources {
  /** Receivers, types and imports whose members are in scope, nearest first. */
  values?: Draft[];
  /** Those of them that can also bring types. */
  types?: Draft[];
}

export class Level {
  /** By key: the locals, or the imports, that are bound here. */
  private bindings: Map<string, Draft[]> | undefined;
  /** By the text of a name or a chain of members: the type that a test has shown it to have. */
  narrowings: Map<string, Draft> | undefined;
  /** The keys that a class declares, which hide the locals and imports around it. */
  hides: ReadonlySet<string> | undefined;
  private readonly chains: { values?: Draft; types?: Draft } = {};

  constructor(
    readonly parent: Level | undefined,
    private readonly sources: Sources = {},
    readonly holds: 'locals' | 'imports' = 'locals',
  ) {}

  /** A variable replaces what the key meant here. A function or an import is added to it. */
  bind(key: string, meaning: Draft, adds = false): void {
    this.bindings ??= new Map();
    this.bindings.set(key, [...((adds && this.bindings.get(key)) || []), meaning]);
    this.narrowings?.delete(key);
  }

  /** What the nearest scope that binds the key binds it to. */
  nearest(key: string): { level: Level; meanings: Draft[] } | undefined {
    const meanings = this.bindings?.get(key);
    if (meanings) return { level: this, meanings };
    return this.hides?.has(key) ? undefined : this.parent?.nearest(key);
  }

  narrowingOf(path: string, head: string): Draft | undefined {
    return (
      this.narrowings?.get(path) ??
      (this.bindings?.has(head) ? undefined : this.parent?.narrowingOf(path, head))
    );
  }

  forgetNarrowing(path: string): void {
    this.narrowings?.delete(path);
    this.parent?.forgetNarrowing(path);
  }

  /** Locals come before all receivers, however near those are. */
  chainFor(key: string, kind: keyof Sources): Draft {
    if (!this.nearest(key)) return this.chain(kind);
    const [locals, others]: [Draft[], Draft[]] = [[], []];
    this.collect(key, kind, locals, others);
    return first([...locals, ...others]);
  }

  private collect(key: string, kind: keyof Sources, locals: Draft[], others: Draft[]): void {
    const meanings = this.bindings?.get(key);
    if (meanings) (this.holds === 'locals' ? locals : others).push({ op: 'written', of: either(meanings) });
    others.push(...(this.sources[kind] ?? []));
    this.parent?.collect(key, kind, locals, others);
  }

  private chain(kind: keyof Sources): Draft {
    const known = this.chains[kind];
    if (known) return known;
    const [own, outer] = [this.sources[kind], this.parent?.chain(kind) ?? first([])];
    return (this.chains[kind] = own && outer.op === 'first' ? first([...own, ...outer.args]) : outer);
  }
}

/** The scope of an import of all the members of `owners`. */
export const imported = (owners: Draft[]): Draft => ({ op: 'all', args: owners });
