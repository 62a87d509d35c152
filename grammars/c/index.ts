import type { FactsBuilder } from '../../server/src/extract/builder';
import type { Grammar } from '../../server/src/extract/extractor';
import type { SyntaxNode, SyntaxTree } from '../../server/src/extract/syntax';
import { handlerTable } from '../common/walker';
import { bodyHandlers } from './bodies';
import { callHandlers } from './calls';
import { classHandlers, taggedTypeHandlers } from './classes';
import { constructionHandlers } from './constructions';
import { noteJoinedTests } from './conventions';
import { directiveAsides } from './directives';
import { expressionHandlers } from './expressions';
import { functionHandlers } from './functions';
import { readTokens, tokensIn } from './loose';
import { nameHandlers } from './names';
import { namespaceHandlers } from './namespaces';
import { Reader, type Dialect } from './reader';
import { prepare } from './text/prepare';
import type { Source } from './text/source';
import { typeHandlers } from './types';
import { variableHandlers } from './variables';

const WHOLE = /(?:_definition|declaration|_statement|_list|_specifier)$/;

/** Among what the parser gave up on, whole declarations and statements are read as such, and the rest as tokens. */
function readError(reader: Reader, node: SyntaxNode): undefined {
  let start = node.start;
  for (const child of node.children) {
    if (!WHOLE.test(child.type) || /^(?:argument|parameter)/.test(child.type)) continue;
    readTokens(reader, tokensIn(reader, { start, end: child.start }));
    reader.read(child);
    start = child.end;
  }
  readTokens(reader, tokensIn(reader, { start, end: node.end }));
}

const handlers = handlerTable(
  nameHandlers,
  expressionHandlers,
  callHandlers,
  constructionHandlers,
  variableHandlers,
  bodyHandlers,
  functionHandlers,
  classHandlers,
  namespaceHandlers,
  { ERROR: readError },
);
const types = handlerTable(typeHandlers, taggedTypeHandlers);
const sources = new WeakMap<SyntaxTree, Source>();

function read(facts: FactsBuilder, dialect: Dialect): void {
  const { tree } = facts;
  const source = sources.get(tree) ?? prepare(tree.text, dialect.isC);
  const reader = new Reader(facts, handlers, types, source, dialect);
  const asides = source.asides.map((tokens) => ({
    start: tokens[0]?.start ?? 0,
    read: () => void readTokens(reader, tokens),
  }));
  reader.asides = [...directiveAsides(reader), ...asides].sort((a, b) => b.start - a.start);
  facts.sharesMembers = true;
  reader.readList(tree.root);
  reader.catchUp(Infinity);
  reader.passingMacros.clear();
  for (const finish of reader.deferred) finish();
  noteJoinedTests(facts.declarations);
  for (const comment of tree.comments) facts.hidden.push(comment);
}

const grammarOf = (wasm: string, dialect: Dialect): Grammar => ({
  wasm,
  read: (facts) => read(facts, dialect),
  parse(text, parseAs) {
    const source = prepare(text, dialect.isC);
    const tree = parseAs(source.rewritten());
    sources.set(tree, source);
    return tree;
  },
});

/** A header may be of either language, and the grammar of C++ reads both. */
export const cFamily: Record<string, Grammar> = {
  c: grammarOf('c', { isC: true, isHeader: false }),
  cpp: grammarOf('cpp', { isC: false, isHeader: false }),
  header: grammarOf('cpp', { isC: false, isHeader: true }),
};
