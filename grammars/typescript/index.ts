import type { FactsBuilder } from '../../server/src/extract/builder';
import type { Grammar } from '../../server/src/extract/extractor';
import { handlerTable } from '../common/walker';
import { assignmentHandlers } from './assignments';
import { callHandlers } from './calls';
import { classHandlers } from './classes';
import { expressionHandlers } from './expressions';
import { functionHandlers } from './functions';
import { finishModule, moduleHandlers } from './modules';
import { nameHandlers } from './names';
import { doubtOverwrittenProperties, objectHandlers } from './objects';
import { Reader } from './reader';
import { repair } from './repairs';
import { typeDeclarationHandlers, typeHandlers } from './types';
import { variableHandlers } from './variables';

const handlers = handlerTable(
  nameHandlers,
  expressionHandlers,
  callHandlers,
  objectHandlers,
  functionHandlers,
  classHandlers,
  variableHandlers,
  assignmentHandlers,
  typeDeclarationHandlers,
  moduleHandlers,
);
const types = handlerTable(typeHandlers);

function read(facts: FactsBuilder, typed: boolean): void {
  const { root, text, comments } = facts.tree;
  const reader = new Reader(facts, typed, handlers, types);
  reader.readAll(root.children);
  finishModule(reader);
  doubtOverwrittenProperties(reader);
  // The compiler reads `///` directives, and takes JavaScript's types from JSDoc.
  const meaningful = (at: number): boolean =>
    text.startsWith('///', at) || (!typed && text.startsWith('/**', at));
  for (const comment of comments) if (!meaningful(comment.start)) facts.hidden.push(comment);
}

export const typescript: Grammar = {
  read: (facts) => {
    read(facts, true);
  },
  repair,
};

export const javascript: Grammar = {
  read: (facts) => {
    read(facts, false);
  },
  repair,
};
