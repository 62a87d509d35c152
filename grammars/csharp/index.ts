import type { Grammar } from '../../server/src/extract/extractor';
import { handlerTable } from '../common/walker';
import { callHandlers } from './calls';
import { classHandlers } from './classes';
import { creationHandlers } from './creations';
import { unreadIn } from './directives';
import { expressionHandlers } from './expressions';
import { functionHandlers } from './functions';
import { literalHandlers } from './literals';
import { readMarkup } from './markup';
import { memberHandlers } from './members';
import { nameHandlers } from './names';
import { namespaceHandlers, readItems } from './namespaces';
import { operatorHandlers } from './operators';
import { patternHandlers } from './patterns';
import { propertyHandlers } from './properties';
import { Reader } from './reader';
import { parse } from './repairs';
import { statementHandlers } from './statements';
import { typeHandlers } from './types';

const types = handlerTable(typeHandlers);
const values = handlerTable(
  nameHandlers,
  literalHandlers,
  callHandlers,
  creationHandlers,
  operatorHandlers,
  expressionHandlers,
  patternHandlers,
  statementHandlers,
  functionHandlers,
  memberHandlers,
  propertyHandlers,
  classHandlers,
  namespaceHandlers,
);

const csharp: Grammar = {
  read(facts) {
    const { tree } = facts;
    facts.sharesMembers = true;
    facts.generated = tree.comments
      .slice(0, 5)
      .some(({ start, end }) => /<auto-?generated/i.test(tree.text.slice(start, end)));
    readItems(new Reader(facts, values, types), tree.root.children);
    for (const span of unreadIn(tree)) {
      const words = [...new Set(tree.text.slice(span.start, span.end).match(/[\p{L}_][\p{L}\p{N}_]*/gu))];
      facts.reflections.push({ among: 'words', words, line: facts.lines.lineAt(span.start) });
    }
  },
  parse,
};

export const csharpFamily: Record<string, Grammar> = {
  csharp,
  'csharp-markup': { read: readMarkup, plain: true },
};
