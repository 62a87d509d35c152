/** What a name that could not be resolved may still mean, going by the name alone. */
import { Reason } from '../model/confidence';
import { plainName, type Term } from '../model/facts';
import { NameDetail } from '../model/linked';
import { held } from './contents';
import type { Context } from './context';
import { memberOf } from './members';
import { FOREIGN, optionsOf, type Unknown } from './values';

export interface Found {
  node: number;
  reason: Reason;
  detail: number;
}

/** Whether a type that the receiver probably has gets the member from outside the workspace. */
function isLikelyForeign(context: Context, { of, name }: Term & { op: 'member' }): boolean {
  return optionsOf(held(context, context.evaluate(context.unit, of))).some(
    (it) => it.is === 'instance' && memberOf(context, it, name) === FOREIGN,
  );
}

function unboundGuesses(context: Context, term: Term & { op: 'member' | 'global' }, detail: number): Found[] {
  const { starsBindLocally, sharing } = context.semantics;
  const node = context.nameNode(plainName(term.name));
  const isBare = term.op === 'global';
  // An unbound name can mean only a global, whereas an import that was not followed can mean any export.
  const among = isBare && !starsBindLocally ? NameDetail.Global : NameDetail.Read;
  const topLevel: Found = { node, reason: Reason.TopLevelName, detail: among };
  // In a macro's body, or under a base that cannot be seen, it may also be a member.
  return isBare && sharing === 'includes'
    ? [topLevel, { node, reason: Reason.WeakName, detail }]
    : [topLevel];
}

/** `detail` is a `NameDetail` or a count of arguments. `isRivalled` says that the term has a likelier meaning. */
export function guessesAt(
  context: Context,
  term: Term,
  { why }: Unknown,
  detail: number,
  isRivalled: boolean,
): Found[] {
  if ((term.op !== 'member' && term.op !== 'global') || why === 'absent' || why === 'module') return [];
  if (why === 'export') return unboundGuesses(context, term, detail);
  if (term.op !== 'member' || term.name !== plainName(term.name)) return [];
  const { constructors, commonMethods } = context.semantics;
  // Every class has a constructor, so that name tells nothing.
  if (context.unit.term(term.of).op === 'super' && constructors.includes(term.name)) return [];
  const weak =
    why === 'foreign' || isRivalled || commonMethods.has(term.name) || isLikelyForeign(context, term);
  return [{ node: context.nameNode(term.name), reason: weak ? Reason.WeakName : Reason.Name, detail }];
}
