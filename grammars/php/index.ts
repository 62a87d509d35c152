import type { Grammar } from '../../server/src/extract/extractor';
import { handlerTable } from '../common/walker';
import { parse } from './blade';
import { callHandlers } from './calls';
import { definitionHandlers, noteOwnNames } from './definitions';
import { expressionHandlers } from './expressions';
import { functionHandlers } from './functions';
import { memberHandlers } from './members';
import { Reader } from './reader';
import { typeHandlers } from './types';
import { variableHandlers } from './variables';

const types = handlerTable(typeHandlers);
const values = handlerTable(
  callHandlers,
  definitionHandlers,
  expressionHandlers,
  functionHandlers,
  memberHandlers,
  variableHandlers,
);

export const php: Grammar = {
  read(facts) {
    const reader = new Reader(facts, values, types);
    const statements = facts.tree.root.children;
    facts.sharesMembers = true;
    facts.publicNames = [];
    noteOwnNames(reader.names, statements);
    reader.readAll(statements);
  },
  parse,
};
