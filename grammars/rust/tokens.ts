/** Finds paths and calls among tokens that are no Rust syntax, such as the arguments of `json!`. */
import { member, perhaps, resultOf, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { ANY_COUNT, typeKey, UseKind } from '../../server/src/model/facts';
import { useAsMember, useMacro } from './macro-names';
import { fieldOf, isCapitalised, nameOf } from './nodes';
import { segmentOf } from './paths';
import type { Reader } from './reader';

const NAMES = new Set(['identifier', 'self', 'super', 'crate', 'metavariable', 'primitive_type']);
/** What stands before a name that is being declared, or is no name of code. */
const DECLARING = /(?:\b(?:fn|let|mod|struct|enum|const|static|type)\s+|['#$])$/;
const VARIANTS = /^(?:Some|None|Ok|Err|Self|_)$/;
const CONTEXT = 80;

export function readTokens(reader: Reader, nodes: readonly SyntaxNode[]): void {
  const { facts } = reader;
  const { text } = facts.tree;
  let value = UNKNOWN;
  let owner: Draft | undefined;
  for (const node of nodes) {
    if (!NAMES.has(node.type)) {
      if (node.type.startsWith('token_')) readTokens(reader, node.children);
      if (!/[\w>]/.test(text[node.start - 1] ?? '') || !node.text.startsWith('(')) value = UNKNOWN;
      continue;
    }
    const name = text[node.start - 1] === '$' ? `$${node.text}` : nameOf(node);
    const before = text.slice(Math.max(0, node.start - CONTEXT), node.start);
    const after = text.slice(node.end, node.end + CONTEXT);
    const isCalled = /^(?:::<[^()]*>)?\(/.test(after);
    const qualifier = /::\s*$/.test(before) ? (owner ?? UNKNOWN) : undefined;
    if (/[^.]\.$/.test(before) && !name.startsWith('$')) {
      // The macro may bind the receiver's name anew.
      const method = member(perhaps(value), name);
      value = isCalled
        ? resultOf(facts.use(UseKind.Call, method, node, name, ANY_COUNT))
        : fieldOf(value, name);
    } else if (!isCalled && after.startsWith('::') && (isCapitalised(name) || after[2] !== '<')) {
      owner = after.startsWith('::<') ? undefined : segmentOf(reader, qualifier, name, typeKey(name));
      if (isCapitalised(name) && name !== 'Self')
        facts.use(UseKind.Mention, segmentOf(reader, qualifier, name, typeKey(name)), node, name);
    } else if (/^!\s*[([{]/.test(after)) {
      useMacro(reader, node, qualifier);
    } else if (DECLARING.test(before) || VARIANTS.test(name) || name.startsWith('$')) {
      value = UNKNOWN;
    } else {
      const local = qualifier ? undefined : reader.names.local(name);
      const term =
        local ?? segmentOf(reader, qualifier, name, isCapitalised(name) && !isCalled ? typeKey(name) : name);
      if (isCalled || (!local && name !== 'self'))
        facts.use(isCalled ? UseKind.Call : UseKind.Read, term, node, name);
      if (!qualifier) useAsMember(reader, node);
      value = isCalled ? resultOf(term) : (local ?? UNKNOWN);
    }
  }
}
