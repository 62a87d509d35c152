/** Reads what files share as members of their modules, in a language whose files all see each other. */
import type { TermId } from '../model/facts';
import type { Context } from './context';
import { filesSharing, namespaceOf } from './shared';
import type { Entity, Unit } from './unit';

interface SharedEntry {
  unit: Unit;
  term: TermId;
}

/** Gives each file's linking a memory of its own. */
export function memoryOf<T>(): (context: Context) => Map<string, T> {
  const memories = new WeakMap<Context, Map<string, T>>();
  return (context) => {
    let memory = memories.get(context);
    if (!memory) memories.set(context, (memory = new Map<string, T>()));
    return memory;
  };
}

const sharers = memoryOf<string[]>();

export function filesWith(context: Context, key: string): readonly string[] {
  const known = sharers(context);
  let files = known.get(key);
  if (!files) known.set(key, (files = filesSharing(context, namespaceOf(context.unit, ''), key)));
  return files;
}

export function entriesOf(context: Context, key: string, files = filesWith(context, key)): SharedEntry[] {
  return files.flatMap((file) => {
    const unit = context.unitAt(file);
    const term = unit && context.member(context.entity(unit, 0), key);
    if (!unit || term === undefined) return [];
    const all = unit.term(term);
    return (all.op === 'either' ? all.args : [term]).map((it) => ({ unit, term: it }));
  });
}

export function declarationsOf(context: Context, key: string, files?: readonly string[]): Entity[] {
  return entriesOf(context, key, files).flatMap(({ unit, term }) => {
    const meaning = unit.term(term);
    return meaning.op === 'declared' ? context.entity(unit, meaning.at) : [];
  });
}
