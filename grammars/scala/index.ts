import type { Grammar } from '../../server/src/extract/extractor';
import { handlerTable } from '../common/walker';
import { callHandlers } from './calls';
import { controlHandlers } from './control';
import { declareFunction, functionHandlers } from './functions';
import { importHandlers } from './imports';
import { lambdaHandlers } from './lambdas';
import { literalHandlers } from './literals';
import { nameHandlers } from './names';
import { packageHandlers, readFile } from './packages';
import { Reader } from './reader';
import { parse } from './syntax';
import { declareTemplate, templateHandlers } from './templates';
import { typeHandlers } from './types';
import { valueHandlers } from './values';

const types = handlerTable(typeHandlers);
const values = handlerTable(
  typeHandlers,
  nameHandlers,
  literalHandlers,
  callHandlers,
  lambdaHandlers,
  controlHandlers,
  functionHandlers,
  valueHandlers,
  templateHandlers,
  importHandlers,
  packageHandlers,
);

const reading = (isScript: boolean): Grammar => ({
  wasm: 'scala',
  read(facts) {
    const reader = new Reader(facts, values, types);
    reader.ahead = (node) => {
      const declaration = (node.type === 'function_definition' ? declareFunction : declareTemplate)(
        reader,
        node,
      );
      if (declaration) reader.declaredAhead.set(node.start, declaration);
    };
    readFile(reader, isScript);
  },
  parse,
});

export const scala = reading(false);
export const scalaScript = reading(true);
