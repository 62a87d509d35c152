/** How the reading of a file starts and ends. */
import type { FactsBuilder } from '../../server/src/extract/builder';
import { Trait } from '../../server/src/model/facts';
import { handlerTable } from '../common/walker';
import { assignmentHandlers } from './assignments';
import { callHandlers } from './calls';
import { classHandlers } from './classes';
import { baseUrlHandlers } from './crossings/requests';
import { textHandlers } from './crossings/texts';
import { expressionHandlers } from './expressions';
import { functionHandlers } from './functions';
import { knownCallHandlers } from './known-calls';
import { finishModule, moduleHandlers } from './modules';
import { nameHandlers } from './names';
import { stringValue } from './nodes';
import { doubtOverwrittenProperties, objectHandlers } from './objects';
import { Reader } from './reader';
import { typeDeclarationHandlers, typeHandlers } from './types';
import { variableHandlers } from './variables';

const handlers = handlerTable(
  nameHandlers,
  expressionHandlers,
  textHandlers(expressionHandlers),
  callHandlers,
  knownCallHandlers,
  objectHandlers,
  functionHandlers,
  classHandlers,
  variableHandlers,
  assignmentHandlers,
  baseUrlHandlers(assignmentHandlers),
  typeDeclarationHandlers,
  moduleHandlers,
);
const types = handlerTable(typeHandlers);

export const readerOf = (facts: FactsBuilder, typed: boolean): Reader =>
  new Reader(facts, typed, handlers, types);

/** A file's `'use server'` annotates all that it exports. */
function markServerActions(facts: FactsBuilder): void {
  const directive = facts.tree.root.first?.first;
  if (directive?.type !== 'string' || stringValue(directive) !== 'use server') return;
  for (const declaration of facts.declarations)
    if (declaration.traits & Trait.Exported) facts.annotate(declaration, 'use-server', directive);
}

/** Call once all of the file's code is read. */
export function finishFile(reader: Reader): void {
  const { facts, typed } = reader;
  const { text, comments } = facts.tree;
  finishModule(reader);
  markServerActions(facts);
  doubtOverwrittenProperties(reader);
  // The compiler reads `///` directives, and takes JavaScript's types from JSDoc.
  const meaningful = (at: number): boolean =>
    text.startsWith('///', at) || (!typed && text.startsWith('/**', at));
  for (const comment of comments) if (!meaningful(comment.start)) facts.hidden.push(comment);
}
