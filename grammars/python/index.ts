import type { Grammar } from '../../server/src/extract/extractor';
import { handlerTable } from '../common/walker';
import { bindingHandlers } from './bindings';
import { callHandlers } from './calls';
import { classHandlers } from './classes';
import { textHandlers } from './crossings/texts';
import { expressionHandlers } from './expressions';
import { functionHandlers } from './functions';
import { finishModule, importHandlers } from './imports';
import { nameHandlers } from './names';
import { Reader } from './reader';
import { repair } from './repairs';
import { statementHandlers } from './statements';

const handlers = handlerTable(
  nameHandlers,
  expressionHandlers,
  textHandlers(expressionHandlers),
  callHandlers,
  bindingHandlers,
  statementHandlers,
  functionHandlers,
  classHandlers,
  importHandlers,
);

export const python: Grammar = {
  read(facts) {
    const { root, text, comments } = facts.tree;
    const reader = new Reader(facts, handlers);
    reader.readAll(root.children);
    finishModule(reader);
    for (const comment of comments)
      if (!text.startsWith('# type:', comment.start)) facts.hidden.push(comment);
  },
  repair,
  placeholder: 'pass',
};
