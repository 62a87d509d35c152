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

/** A name, and what the text around it tells. */
interface Word {
  node: SyntaxNode;
  name: string;
  before: string;
  after: string;
  isCalled: boolean;
  /** What stands before its `::`, if it has one. */
  qualifier: Draft | undefined;
}

function wordAt(text: string, node: SyntaxNode, owner: Draft | undefined): Word {
  const before = text.slice(Math.max(0, node.start - CONTEXT), node.start);
  const after = text.slice(node.end, node.end + CONTEXT);
  return {
    node,
    name: text[node.start - 1] === '$' ? `$${node.text}` : nameOf(node),
    before,
    after,
    isCalled: /^(?:::<[^()]*>)?\(/.test(after),
    qualifier: /::\s*$/.test(before) ? (owner ?? UNKNOWN) : undefined,
  };
}

function readMember({ facts }: Reader, { node, name, isCalled }: Word, receiver: Draft): Draft {
  if (!isCalled) return fieldOf(receiver, name);
  // The macro may bind the receiver's name anew.
  return resultOf(facts.use(UseKind.Call, member(perhaps(receiver), name), node, name, ANY_COUNT));
}

const startsPath = ({ name, after, isCalled }: Word): boolean =>
  !isCalled && after.startsWith('::') && (isCapitalised(name) || after[2] !== '<');

function readOwner(reader: Reader, { node, name, after, qualifier }: Word): Draft | undefined {
  const owner = after.startsWith('::<') ? undefined : segmentOf(reader, qualifier, name, typeKey(name));
  if (isCapitalised(name) && name !== 'Self')
    reader.facts.use(UseKind.Mention, segmentOf(reader, qualifier, name, typeKey(name)), node, name);
  return owner;
}

function readValue(reader: Reader, { node, name, before, isCalled, qualifier }: Word): Draft {
  if (DECLARING.test(before) || VARIANTS.test(name) || name.startsWith('$')) return UNKNOWN;
  const local = qualifier ? undefined : reader.names.local(name);
  const term =
    local ?? segmentOf(reader, qualifier, name, isCapitalised(name) && !isCalled ? typeKey(name) : name);
  if (isCalled || (!local && name !== 'self'))
    reader.facts.use(isCalled ? UseKind.Call : UseKind.Read, term, node, name);
  if (!qualifier) useAsMember(reader, node);
  return isCalled ? resultOf(term) : (local ?? UNKNOWN);
}

export function readTokens(reader: Reader, nodes: readonly SyntaxNode[]): void {
  const { text } = reader.facts.tree;
  let value = UNKNOWN;
  let owner: Draft | undefined;
  for (const node of nodes) {
    if (!NAMES.has(node.type)) {
      if (node.type.startsWith('token_')) readTokens(reader, node.children);
      if (!/[\w>]/.test(text[node.start - 1] ?? '') || !node.text.startsWith('(')) value = UNKNOWN;
      continue;
    }
    const word = wordAt(text, node, owner);
    if (/[^.]\.$/.test(word.before) && !word.name.startsWith('$')) value = readMember(reader, word, value);
    else if (startsPath(word)) owner = readOwner(reader, word);
    else if (/^!\s*[([{]/.test(word.after)) useMacro(reader, node, word.qualifier);
    else value = readValue(reader, word);
  }
}
