import type { Stub } from '../../model/bodies';
import type { SyntaxNode } from '../syntax';
import type { FunctionSource } from './source';
import { descend } from './syntax';

const WORK_REMAINS = /\b(?:TODO|FIXME)\b|\b[Nn]ot (?:yet )?implemented|\b[Ii]mplement (?:me|this|later)\b/;
/** What authors say of a function that is meant to stay as it is. */
const DELIBERATE =
  /sub-?class|overrid|abstract|\bmust\b|should (?:be )?implement|implemented (?:by|in|for|on)\b|support|\binstead\b|\b(?:can|do|does) ?(?:not|n?'t)\b|\bno[ -]?op\b|\bnothing\b|intentional|deliberate|on purpose|\bhook\b|by default|deprecated|\bremove/i;

/** In a note of work to do, words such as "support" and "must" tell of that work. These still say that none is left here. */
const LEFT_FOR_GOOD =
  /sub-?class|overrid|abstract|\bno[ -]?op\b|intentional|deliberate|on purpose|deprecated|\bremove (?:this|me|it|in|after|when|once)\b|\bremove\W*$/im;
const PROMISED = /\b(?:TODO|FIXME)\b|\byet\b/;
/** As in `log("not implemented")`. */
const ONLY_SAYS = /^[\w.:!]+\s*\(\s*(["'`])[^"'`$]*\1\s*\);?$/;

/** As in `return []`: it computes nothing. */
function isFixed(statement: SyntaxNode, { roles }: FunctionSource): boolean {
  let computes = roles.is(statement, 'jumps') && !statement.text.startsWith('return');
  descend(statement, (node) => {
    computes ||= roles.is(node, 'names') || roles.is(node, 'calls') || roles.is(node, 'shorthands');
  });
  return !computes;
}

/** `statements` are those of its body that do something. */
export function stubOf(source: FunctionSource, statements: readonly SyntaxNode[]): Stub | undefined {
  const { facts, syntax, body, head, comments, whole } = source;
  const last = statements.at(-1);
  // A line that logs, or that marks the parameters as used, may come before the failure.
  if (statements.length > 2 || statements.some((it) => it !== last && it.text.includes('\n')))
    return undefined;
  const text = facts.tree.text.slice(whole.start + head.length, whole.end);
  const inHead = comments.filter(({ start }) => start < body.start);
  const said = [...inHead.map(({ start, end }) => facts.tree.text.slice(start, end)), text].join('\n');
  const excuse = PROMISED.test(said) ? LEFT_FOR_GOOD : DELIBERATE;
  if (/\babstract/i.test(head) || excuse.test(said.replaceAll('UnsupportedOperation', ''))) return undefined;
  const failure = last?.text.replace(/^=>?\s*/, '') ?? '';
  const isGuarded = statements.some((it) => source.roles.is(it, 'ifs'));
  if (syntax.unwritten?.test(failure) && !isGuarded) return { form: 'throws', mayBeAbstract: false };
  if (syntax.unwrittenOrAbstract?.test(failure) && !isGuarded) return { form: 'throws', mayBeAbstract: true };
  if (syntax.unwrittenOrRefused?.test(failure) && !isGuarded) return { form: 'refuses', mayBeAbstract: true };
  const [only, other] = statements.filter((it) => !(ONLY_SAYS.test(it.text) && WORK_REMAINS.test(it.text)));
  if (other || (only && !isFixed(only, source))) return undefined;
  if (WORK_REMAINS.test(said)) return { form: 'noted', mayBeAbstract: false };
  // Any other comment is taken to say why it is empty.
  return last || comments.length > 0 ? undefined : { form: 'empty', mayBeAbstract: true };
}
