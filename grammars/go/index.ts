import type { Grammar } from '../../server/src/extract/extractor';
import { handlerTable } from '../common/walker';
import { callHandlers } from './calls';
import { textHandlers } from './crossings/texts';
import { declarationHandlers, readDeclarations } from './declarations';
import { expressionHandlers } from './expressions';
import { functionHandlers } from './functions';
import { readHeader } from './header';
import { nameHandlers } from './names';
import { Reader } from './reader';
import { parse } from './repairs';
import { statementHandlers } from './statements';
import { structHandlers } from './structs';
import { typeHandlers } from './types';
import { variableHandlers } from './variables';

const types = handlerTable(typeHandlers, structHandlers);
// A type may stand where a value is expected, as an argument or before a method's name.
const values = handlerTable(
  typeHandlers,
  structHandlers,
  nameHandlers,
  expressionHandlers,
  textHandlers(expressionHandlers),
  callHandlers,
  variableHandlers,
  statementHandlers,
  functionHandlers,
  declarationHandlers,
);

export const go: Grammar = {
  read(facts) {
    const reader = new Reader(facts, values, types);
    readHeader(reader);
    readDeclarations(reader);
  },
  parse,
};
