import type { FactsBuilder } from '../../server/src/extract/builder';
import { builtin } from '../../server/src/extract/draft';
import type { Grammar } from '../../server/src/extract/extractor';
import { handlerTable } from '../common/walker';
import { constantHandlers } from './constants';
import { callHandlers } from './dispatch';
import { expressionHandlers } from './expressions';
import { literalHandlers } from './literals';
import { methodHandlers } from './methods';
import { Reader, VIEW } from './reader';
import { blank, readIndented, rubyInErb } from './templates';
import { typeHandlers } from './types';
import { variableHandlers } from './variables';

const handlers = handlerTable(
  constantHandlers,
  callHandlers,
  expressionHandlers,
  literalHandlers,
  methodHandlers,
  typeHandlers,
  variableHandlers,
);

const readTree = (reader: Reader): void => reader.readAll(reader.facts.tree.root.children);

function read(facts: FactsBuilder, readFile: (reader: Reader) => void, self?: string): void {
  const reader = new Reader(facts, handlers);
  facts.sharesMembers = true;
  reader.at(self ? { self: builtin(self) } : {}, () => readFile(reader));
  reader.finish();
  for (const comment of facts.tree.comments) facts.hidden.push(comment);
}

const view: Grammar = { wasm: 'ruby', read: (facts) => read(facts, readTree, VIEW) };

export const rubyFamily: Record<string, Grammar> = {
  ruby: { read: (facts) => read(facts, readTree) },
  rubyView: view,
  erb: { ...view, parse: (text, parseAs) => parseAs(rubyInErb(text)) },
  haml: {
    wasm: 'ruby',
    read: (facts) => read(facts, readIndented, VIEW),
    parse: (text, parseAs) => parseAs(blank(text)),
  },
};
