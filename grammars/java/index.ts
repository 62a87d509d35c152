import type { Grammar } from '../../server/src/extract/extractor';
import { handlerTable } from '../common/walker';
import { annotationHandlers } from './annotations';
import { callHandlers } from './calls';
import { classHandlers, declareMembers } from './classes';
import { expressionHandlers } from './expressions';
import { headerHandlers, inPackage } from './header';
import { lambdaHandlers } from './lambdas';
import { literalHandlers } from './literals';
import { nameHandlers } from './names';
import { Reader, type Handlers } from './reader';
import { repair } from './repairs';
import { statementHandlers } from './statements';
import { typeHandlers } from './types';

export const javaHandlers: Handlers = {
  ...typeHandlers,
  ...headerHandlers,
  ...annotationHandlers,
  ...classHandlers,
  ...statementHandlers,
  ...expressionHandlers,
  ...literalHandlers,
  ...nameHandlers,
  ...callHandlers,
  ...lambdaHandlers,
};
const values = handlerTable(javaHandlers);
export const types = handlerTable(typeHandlers);

export function readFile(reader: Reader): void {
  inPackage(reader, (nodes) => {
    const { readings } = declareMembers(reader, nodes);
    reader.facts.inBlock(() => readings.forEach((read) => read()));
  });
}

export const java: Grammar = { read: (facts) => readFile(new Reader(facts, values, types)), repair };
