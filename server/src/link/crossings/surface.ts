/** What other files can learn from a file's notes and models. */
import type { TermId } from '../../model/facts';
import { hashText } from '../../model/hash';
import type { Unit } from '../unit';

/** For each: the key of its declaration, or the member that it is on, and a hash. */
export function crossingSurface(unit: Unit, hashOf: (term: TermId) => number): [number | string, number][] {
  const { notes = [], tables = [] } = unit.facts.crossings ?? {};
  const part = (it: TermId | string | undefined) => (typeof it === 'number' ? hashOf(it) : it);
  const surface = notes.map(({ of, member, text, as, ...rest }): [number | string, number] => [
    member ?? unit.entity(of).key,
    hashText(JSON.stringify([rest, text?.map(part), part(as)])),
  ]);
  for (const { model, name, extending } of tables) {
    const term = model === undefined ? undefined : unit.term(model);
    if (term?.op === 'declared')
      surface.push([unit.entity(term.at).key, hashText(`${name} ${extending ?? ''}`)]);
  }
  return surface;
}
