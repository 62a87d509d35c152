import type { Body } from '../../model/bodies';
import type { Span } from '../syntax';
import { type FunctionSource, positionOf } from './source';
import { descend } from './syntax';

const MARKED_UNUSED = /^\$?(?:_|unused|ignore|dummy)/i;

/** The stretches in which a word is no use of a variable. */
function inertSpans({ facts, node, roles, syntax, comments }: FunctionSource): Span[] {
  const spans = [...comments];
  descend(node, (it) => {
    if (roles.is(it, 'constants') && !syntax.namesInStrings) {
      spans.push(it);
      return false;
    }
    it.children.forEach((child, at) => {
      const slot = roles.slotOf(it, at);
      const isKey = slot === 'keys' && it.children.length > 1;
      // What is called like a method may be a parameter all the same.
      const isField = slot === 'members' && at > 0 && facts.tree.text[child.end] !== '(';
      if (child.children.length === 0 && (isKey || isField)) spans.push(child);
    });
    return true;
  });
  return spans;
}

/** Of the parameters that the tree shows no use of, those that the text does not name either. */
export function unusedAmong(names: readonly string[], source: FunctionSource): Body['unused'] {
  const { facts, syntax, whole, head, node, declaration } = source;
  const suspects = names.filter((name) => /^\$?\w+$/.test(name) && !MARKED_UNUSED.test(name));
  const text = facts.tree.text.slice(whole.start, whole.end);
  if (suspects.length === 0 || syntax.opaque?.test(text)) return [];
  const inert = inertSpans(source);
  const [line = 0, column = 0] = declaration.place ?? [];
  return suspects.flatMap((name) => {
    const pattern = name.replace('$', '\\$');
    if (syntax.excusedParameter?.(pattern).test(head)) return [];
    const mentions = [...text.matchAll(new RegExp(`(?<!\\w)${pattern}(?!\\w)`, 'g'))]
      .map(({ index }) => whole.start + index)
      .filter((at) => at >= node.start && !inert.some(({ start, end }) => start <= at && at < end))
      .map((at) => positionOf(facts, at))
      .filter((at) => at.line !== line || at.column !== column);
    const [declared] = mentions;
    return declared && mentions.length === 1 ? { name, ...declared } : [];
  });
}
