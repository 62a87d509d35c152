/** A bare name that may be a member of what is around it: the receiver, a namespace, a glob import. */
import type { TermId } from '../model/facts';
import type { Context } from './context';
import { definedMember } from './modules';
import type { Unit } from './unit';
import { either, optionsOf, perhaps, UNKNOWN, type Value } from './values';

const isFound = (value: Value): boolean => optionsOf(value).some(({ is }) => is !== 'unknown');

/** A doubtful find does not end the search, and the last lookup answers when none of the others does. */
export function firstFound(context: Context, unit: Unit, lookups: readonly TermId[]): Value {
  const possible: Value[] = [];
  // What a namespace has only in files that are not included counts only when nothing else is found.
  const unseen: Value[] = [];
  let hidden = false;
  for (const [at, id] of lookups.entries()) {
    const term = unit.term(id);
    const isLast = at === lookups.length - 1;
    let found: Value | undefined;
    let inNamespace = false;
    if (term.op !== 'member' || isLast) {
      found = context.evaluate(unit, id);
    } else {
      const owners = optionsOf(context.evaluate(unit, term.of));
      inNamespace = context.semantics.sharing === 'includes' && owners.every(({ is }) => is === 'module');
      const members = owners.flatMap((owner) => definedMember(context, owner, term.name) ?? []);
      found = members.length > 0 ? either(members) : undefined;
      // What is not in the workspace may have a member of so common a name.
      hidden ||=
        !found &&
        context.semantics.commonMethods.has(term.name) &&
        optionsOf(context.evaluate(unit, id)).some(
          (it) => it.is === 'outside' || (it.is === 'unknown' && it.why === 'foreign'),
        );
    }
    if (!found || !isFound(found)) {
      if (isLast && possible.length + unseen.length === 0) return found ?? UNKNOWN;
    } else if (optionsOf(found).some(({ is }) => is === 'unknown')) {
      (inNamespace ? unseen : possible).push(found);
    } else {
      const meaning = either([...possible, found]);
      return hidden && found.is !== 'outside' ? perhaps(meaning) : meaning;
    }
  }
  return possible.length + unseen.length > 0 ? either([...unseen, ...possible]) : UNKNOWN;
}
