import type { FactsBuilder } from '../../server/src/extract/builder';
import type { Grammar } from '../../server/src/extract/extractor';
import { handlerTable } from '../common/walker';
import { callHandlers } from './calls';
import { classHandlers } from './classes';
import { controlHandlers } from './control';
import { readFile } from './file';
import { functionHandlers } from './functions';
import { literalHandlers } from './literals';
import { nameHandlers } from './names';
import { operatorHandlers } from './operators';
import { propertyHandlers } from './properties';
import { Reader } from './reader';
import { parse } from './syntax/parse';
import { typeHandlers } from './types';

const types = handlerTable(typeHandlers);
const values = handlerTable(
  typeHandlers,
  nameHandlers,
  literalHandlers,
  operatorHandlers,
  callHandlers,
  controlHandlers,
  functionHandlers,
  propertyHandlers,
  classHandlers,
);

const reading = (isScript: boolean): Grammar => ({
  wasm: 'kotlin',
  read: (facts: FactsBuilder) => readFile(new Reader(facts, values, types), isScript),
  parse,
});

export const kotlinGrammars = { kotlin: reading(false), 'kotlin-script': reading(true) };
