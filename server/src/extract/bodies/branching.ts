/** How a function branches: how much, and on which names. */
import type { Switch } from '../../model/bodies';
import type { SyntaxNode } from '../syntax';
import { type FunctionSource, namedAt, positionOf } from './source';
import { descend, operatorOf } from './syntax';

const EQUALS = /^(?:===?|is)$/;
const EITHER = /^(?:\|\||or)$/;
const DOTTED_NAME = /^[\p{L}_\\][\p{L}\p{N}_\\]*(?:(?:\.|::)[\p{L}_][\p{L}\p{N}_]*)*$/u;
const DEFAULT_CASE = /^(?:default\b|else\b|(?:case\s+)?(?:_|[a-z]\w*)\s*(?:=>|:(?!:)))/;

/** The `if` that continues a chain after `else`. */
function nextIf({ children }: SyntaxNode, { roles }: FunctionSource): SyntaxNode[] {
  return children.slice(2).flatMap((it) => {
    const inner = it.type.startsWith('else') && it.children.length === 1 ? (it.first ?? it) : it;
    return roles.is(inner, 'ifs') ? inner : [];
  });
}

export function complexityOf(source: FunctionSource): number {
  const { roles, body } = source;
  const chained = new Set<SyntaxNode>();
  const measure = (node: SyntaxNode, depth: number): number => {
    if (source.isOther(node)) return 0;
    if (roles.is(node, 'ifs')) for (const next of nextIf(node, source)) chained.add(next);
    const isChoice = roles.isChoice(node);
    const nests = isChoice && !chained.has(node);
    const own = nests ? 1 + depth : Number(isChoice);
    return node.children.reduce((sum, child) => sum + measure(child, depth + Number(nests)), own);
  };
  return measure(body, 0);
}

/** Each dotted name in a label, as its parts. */
function namesIn(label: SyntaxNode, { facts }: FunctionSource): Switch['labels'] {
  const found: Switch['labels'] = [];
  descend(label, (node) => {
    if (node.field === 'condition' && node !== label) return false;
    if (node.end - node.start > 200 || !DOTTED_NAME.test(node.text)) return true;
    const parts: Switch['labels'][number] = [];
    descend(node, (part) => {
      if (part.children.length === 0) parts.push(namedAt(facts, part));
    });
    found.push(parts);
    return false;
  });
  return found;
}

function switchAt(node: SyntaxNode, source: FunctionSource): Switch {
  const { roles, facts } = source;
  const labels: Switch['labels'] = [];
  descend(node, (it) => {
    if (it !== node && (roles.is(it, 'switches') || roles.is(it, 'ifs'))) return false;
    it.children.forEach((child, at) => {
      if (roles.slotOf(it, at) === 'labels') labels.push(...namesIn(child, source));
    });
    return true;
  });
  const cases = [...node.children, ...(node.children.at(-1)?.children ?? [])];
  const named = new Set(labels.flatMap((it) => (it.length === 1 && it[0] ? it[0].name : [])));
  const isDefault = ({ text }: SyntaxNode): boolean =>
    DEFAULT_CASE.test(text) && !(text.startsWith('case') && named.has(/\w+(?=\s*:)/.exec(text)?.[0] ?? ''));
  return { ...positionOf(facts, node.start), labels, hasDefault: cases.some(isDefault) };
}

/** The sides of `a == b`, or of each in `a == b || a == c`. */
function comparisons(node: SyntaxNode | undefined, source: FunctionSource): [SyntaxNode, SyntaxNode][] {
  if (node?.children.length === 1 && source.roles.is(node, 'wrappers'))
    return comparisons(node.first, source);
  const [left, right] = node?.children ?? [];
  if (!node || !left || !right) return [];
  if (EITHER.test(operatorOf(node))) return [left, right].flatMap((it) => comparisons(it, source));
  return EQUALS.test(operatorOf(node)) ? [[left, right]] : [];
}

/** Branches, one after the other, that compare one thing with names. Such a chain is never meant to be complete. */
function chainsIn(ifs: readonly SyntaxNode[], source: FunctionSource): Switch[] {
  const bySubject = new Map<
    string,
    { first: SyntaxNode; branches: Set<SyntaxNode>; labels: Switch['labels'] }
  >();
  for (const node of ifs) {
    for (const [subject, label] of comparisons(node.child('condition'), source)) {
      if (!DOTTED_NAME.test(label.text)) continue;
      const chain = bySubject.get(subject.text) ?? { first: node, branches: new Set(), labels: [] };
      bySubject.set(subject.text, chain);
      chain.branches.add(node);
      chain.labels.push(...namesIn(label, source));
    }
  }
  return [...bySubject.values()]
    .filter(({ branches }) => branches.size > 1)
    .map(({ first, labels }) => ({ ...positionOf(source.facts, first.start), labels, hasDefault: true }));
}

export function switchesIn(source: FunctionSource): Switch[] {
  const { roles, body } = source;
  const [switches, ifs] = [[] as Switch[], [] as SyntaxNode[]];
  descend(body, (node) => {
    if (source.isOther(node)) return false;
    if (roles.is(node, 'switches')) switches.push(switchAt(node, source));
    else if (roles.is(node, 'ifs')) ifs.push(node);
    return true;
  });
  return [...switches, ...chainsIn(ifs, source)].filter(({ labels }) => labels.length > 1);
}
