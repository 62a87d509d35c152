/** Pest's tests, which are symbols named by their titles. */
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import { readFunction } from './functions';
import type { Reader } from './reader';
import { argumentsOf, isClosure, stringValue } from './strings';

const RUNNERS = new Set(['it', 'test', 'describe', 'arch']);

/** False when the call declares no test, and has not been read. */
export function readPestTest(reader: Reader, call: SyntaxNode, callee: string): boolean {
  const { facts } = reader;
  if (!RUNNERS.has(callee) || reader.host || reader.names.own.has(callee)) return false;
  const [title, body] = argumentsOf(call);
  if (!title || !body || !isClosure(body)) return false;
  const name = (stringValue(title) ?? title.text).replaceAll(/\s+/g, ' ');
  const test = facts.declare(name, 'test', Trait.Handed);
  readFunction(reader, body, facts.publish(test, { start: title.start + 1, end: title.end }, call));
  return true;
}
