/** Follows a term back to where its value was made, through variables, imports and returns, for what was noted there. */
import { LOCAL_ROUTER, type NoteOf, type TextOf } from '../../model/crossings';
import { WHOLE_MODULE, type TermId } from '../../model/facts';
import { hashText, mix } from '../../model/hash';
import { HOLE, type RouterKey } from '../../model/joins';
import type { Context } from '../context';
import type { Entity, Unit } from '../unit';
import { optionsOf } from '../values';

/** One stop on the way: a declaration that the value passed through, or a note on it. */
type Origin =
  | { entity: Entity; note?: undefined; unit?: undefined }
  | { unit: Unit; note: NoteOf<TermId>; entity?: undefined };

const MAX_STEPS = 60;
const MAX_TEXT_DEPTH = 6;
const MAX_TEXT_LENGTH = 2000;
const ALIASING = new Set(['declared', 'member', 'global', 'module', 'first']);

const notesByUnit = new WeakMap<Unit, Map<string, NoteOf<TermId>>>();

export function noteOn({ unit, key }: Entity, member = ''): NoteOf<TermId> | undefined {
  const written = unit.facts.crossings?.notes;
  if (!written) return undefined;
  let notes = notesByUnit.get(unit);
  if (!notes) {
    notes = new Map(written.map((it) => [`${unit.entity(it.of).key} ${it.member ?? ''}`, it]));
    notesByUnit.set(unit, notes);
  }
  return notes.get(`${key} ${member}`);
}

class Trace {
  readonly origins: Origin[] = [];
  private steps = MAX_STEPS;

  constructor(private readonly context: Context) {}

  term(unit: Unit, id: TermId): void {
    if (this.steps-- <= 0) return;
    const { context } = this;
    const term = unit.term(id);
    switch (term.op) {
      case 'either':
        for (const option of term.args) this.term(unit, option);
        return;
      case 'cast':
      case 'await':
      case 'entered':
      case 'guarded':
      case 'element':
        this.term(unit, term.of);
        return;
      case 'call':
        for (const callee of this.functionsAt(unit, term.of)) this.held(callee, callee.declaration.results);
        return;
      case 'parameter':
        for (const callee of this.functionsAt(unit, term.of)) {
          const entity = context.parametersOf(callee)[term.at];
          if (entity) this.origins.push({ entity });
        }
        return;
      case 'member':
        if (
          optionsOf(context.evaluate(unit, term.of)).some(
            (it) => it.is === 'module' && this.exported(it.unit, term.name),
          )
        )
          return;
    }
    for (const option of optionsOf(context.evaluate(unit, id))) {
      if (option.is === 'named') this.entity(option.entity);
      else if (option.is === 'instance' && option.entity.isSymbol)
        this.origins.push({ entity: option.entity });
      else if (option.is === 'module' && option.unit && !this.exported(option.unit, WHOLE_MODULE))
        this.origins.push({ entity: context.entity(option.unit, 0) });
    }
  }

  private functionsAt(unit: Unit, id: TermId): Entity[] {
    const inner = new Trace(this.context);
    inner.steps = this.steps >> 1;
    inner.term(unit, id);
    return inner.origins.flatMap(({ entity }) => (entity?.isFunction ? entity : []));
  }

  /** An export may be an expression, which no declaration holds. False when the module has no such member itself. */
  private exported(unit: Unit | undefined, key: string): boolean {
    const module = unit && this.context.entity(unit, 0);
    const term = module && this.context.member(module, key);
    if (!module || term === undefined) return false;
    const before = this.origins.length;
    const note = noteOn(module, key);
    if (note) this.noted(module.unit, note);
    else this.term(module.unit, term);
    return this.origins.length > before;
  }

  private entity(entity: Entity): void {
    const { values, kind } = entity.declaration;
    if (!entity.isHolder) return void this.origins.push({ entity });
    const [only] = values?.length === 1 && kind !== 'parameter' ? values : [];
    const isAlias =
      (kind !== 'parameter' && noteOn(entity) !== undefined) ||
      (only !== undefined && ALIASING.has(entity.unit.term(only).op));
    const before = this.origins.length;
    if (!isAlias) this.origins.push({ entity });
    this.held(entity, values ?? entity.declaration.results);
    if (this.origins.length === before) this.origins.push({ entity });
  }

  private held(entity: Entity, values: readonly TermId[] = []): void {
    const note = noteOn(entity);
    if (note && note.is !== 'sender') this.noted(entity.unit, note);
    else for (const value of values) this.term(entity.unit, value);
  }

  private noted(unit: Unit, note: NoteOf<TermId>): void {
    if (note.is === 'same' && typeof note.as === 'number') this.term(unit, note.as);
    else this.origins.push({ unit, note });
  }
}

/** The nearest first. A variable that is only another name for something is left out. */
export function originsOf(context: Context, unit: Unit, term: TermId): Origin[] {
  context.startUse();
  const trace = new Trace(context);
  trace.term(unit, term);
  return trace.origins;
}

/** A parameter's default, or one of several values, says nothing of the text. */
function constantAt(context: Context, unit: Unit, term: TermId, depth: number): string {
  const [origin, ...others] = depth < MAX_TEXT_DEPTH ? originsOf(context, unit, term) : [];
  if (!origin || origin.entity || origin.note.is !== 'text' || others.length > 0) return HOLE;
  return textOf(context, origin.unit, origin.note.text, depth + 1);
}

export function textOf(context: Context, unit: Unit, parts: TextOf<TermId> = [], depth = 0): string {
  let text = '';
  for (const part of parts) {
    if (text.length > MAX_TEXT_LENGTH) break;
    text += typeof part === 'string' ? part : constantAt(context, unit, part, depth);
  }
  return text.replaceAll(/\0+/g, HOLE);
}

export const keyOfName = (unit: Unit, name: string): RouterKey =>
  name.startsWith(LOCAL_ROUTER) ? hashText(name, unit.key) : `${unit.language.id} ${name}`;

/** The router itself, then those that it was made from. `known`: a reader saw one of them being made. */
export function routersAt(
  context: Context,
  router: TermId | string | undefined,
): { keys: RouterKey[]; known: boolean } {
  const { unit } = context;
  if (typeof router !== 'number')
    return { keys: router ? [keyOfName(unit, router)] : [], known: router !== undefined };
  const origins = originsOf(context, unit, router);
  const keys = origins.flatMap((it) => {
    if (it.entity) return mix(it.entity.unit.key, it.entity.key);
    return it.note.is === 'router' && typeof it.note.as === 'string' ? keyOfName(it.unit, it.note.as) : [];
  });
  return { keys: [...new Set(keys)], known: origins.some(({ note }) => note?.is === 'router') };
}
