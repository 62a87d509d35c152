import type { Grammar } from '../../server/src/extract/extractor';
import { handlerTable } from '../common/walker';
import { callHandlers } from './calls';
import { expressionHandlers } from './expressions';
import { itemHandlers, readModule } from './items';
import { parseWithMacros } from './macro-syntax';
import { macroHandlers } from './macros';
import { Reader } from './reader';
import { typeHandlers } from './types';

const handlers = handlerTable(expressionHandlers, callHandlers, macroHandlers, itemHandlers);
const types = handlerTable(typeHandlers);

export const rust: Grammar = {
  read(facts) {
    // What a name means here can depend on an `impl` anywhere in the crate.
    facts.import('crate');
    readModule(new Reader(facts, handlers, types), facts.tree.root.children);
    for (const comment of facts.tree.comments) facts.hidden.push(comment);
  },
  parse: parseWithMacros,
};
