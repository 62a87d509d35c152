/** Frameworks' functions whose results are plain from their arguments, though their declarations are not read. */
import { instance, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { callHandlers } from './calls';
import type { Handlers, Reader } from './reader';

/** Svelte's runes that stand for their argument. */
const RUNE = /^\$(?:state(?:\.raw)?|derived)$/;

function isAngularInject({ facts }: Reader): boolean {
  const [meaning] = facts.scope.lookUp('inject') ?? [];
  const module = meaning?.op === 'member' && meaning.name === 'inject' ? meaning.of : undefined;
  return module?.op === 'module' && facts.imports[module.at]?.[0] === '@angular/core';
}

function readCall(reader: Reader, node: SyntaxNode, expected?: Draft): Draft | undefined {
  const { facts } = reader;
  const callee = node.first;
  const first = facts.tree.text[node.start];
  const name =
    callee && (first === '$' || first === 'i') && callee.end - callee.start <= 10 ? callee.text : '';
  const argument = name ? node.child('arguments')?.first : undefined;
  if (RUNE.test(name) && !facts.scope.lookUp(name.split('.')[0] ?? name)) {
    const [type] = reader.typeArguments(node) ?? [];
    const value = reader.read(argument, type ?? expected);
    return type ? { op: 'cast', of: value, args: [type] } : value;
  }
  const result = callHandlers.call_expression?.(reader, node, expected);
  const injects = name === 'inject' && argument?.type === 'identifier' && !node.childOfType('type_arguments');
  return injects && isAngularInject(reader) ? instance(facts.name(argument.text)) : result;
}

export const knownCallHandlers: Handlers = { call_expression: readCall };
