import { plainName, Trait } from '../model/facts';
import { Timing, type WrittenLoad } from '../model/loads';
import type { Draft, DraftDeclaration, Scope } from './draft';
import type { LineMap, Span } from './syntax';

interface Reading {
  scope: Scope;
  moduleScope: Scope;
  lines: LineMap;
  declarations: readonly DraftDeclaration[];
  annotations: readonly unknown[];
}

interface Manner {
  /** By default it follows from where the import stands. */
  timing?: Timing;
  /** See `WrittenLoad`. */
  names?: string[];
  /** The compiler drops the import when its names are used only as types. */
  erasable?: boolean;
}

/** Collects a file's import statements. */
export class Loads {
  private readonly written: { module: Draft; load: WrittenLoad; erasable: boolean }[] = [];
  private least: Timing = Timing.Start;

  constructor(private readonly reading: Reading) {}

  /** Returns `module`, which is what `FactsBuilder.import` gave. */
  add(
    module: Draft,
    { start }: Pick<Span, 'start'>,
    { timing, names = [], erasable = false }: Manner = {},
  ): Draft {
    if (module.op !== 'module') return module;
    const { scope, lines } = this.reading;
    const own = timing ?? (scope.frame.kind === 'function' ? Timing.Later : Timing.Start);
    const load: WrittenLoad = [module.at, lines.lineAt(start), own > this.least ? own : this.least, ...names];
    this.written.push({ module, load, erasable });
    return module;
  }

  /** The imports that `read` meets take effect no sooner than this. */
  within(timing: Timing, read: () => void): void {
    const { least } = this;
    if (timing > least) this.least = timing;
    read();
    this.least = least;
  }

  /** Call once the terms that the file uses have their ids. */
  finish(): WrittenLoad[] | undefined {
    const erased = this.written.some((it) => it.erasable) ? this.usedOnlyAsTypes() : undefined;
    const distinct = new Map<string, WrittenLoad>();
    for (const { module, load, erasable } of this.written) {
      if (erasable && erased?.has(module)) load[2] = Timing.Never;
      const [at, , ...rest] = load;
      const key = [at, ...rest].join();
      if (!distinct.has(key)) distinct.set(key, load);
    }
    return distinct.size > 0 ? [...distinct.values()] : undefined;
  }

  private usedOnlyAsTypes(): Set<Draft> {
    const { moduleScope, declarations, annotations } = this.reading;
    const [types, values] = [new Set<Draft>(), new Set<Draft>()];
    // Beside a decorator, the compiler may keep a type as a value.
    if (annotations.length > 0 || declarations.some(({ traits }) => traits & Trait.Decorated)) return types;
    for (const [name, meanings] of moduleScope.bindings) {
      for (const meaning of meanings) {
        if (meaning.id !== undefined)
          (name === plainName(name) ? values : types).add(meaning.op === 'member' ? meaning.of : meaning);
      }
    }
    for (const module of values) types.delete(module);
    return types;
  }
}
