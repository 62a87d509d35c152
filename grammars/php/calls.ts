/** Calls and `new`. */
import { declared, instance, member, perhaps, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { readCall } from './arguments';
import {
  namedByString,
  noteComputedFunction,
  readComputedClass,
  readComputedMethod,
  readPair,
} from './callables';
import { readAnonymousClass } from './classes';
import { noteQuery } from './eloquent';
import { classInLiteral, readClassLiteral, readScope } from './members';
import { readPestTest } from './pest';
import type { Handlers, Reader } from './reader';
import { noteRequest, withRoutes } from './routes';
import { argumentsOf, isComputedString } from './strings';
import { classNamed, isName, lastNameOf } from './types';
import { originOf } from './variables';

function readUnnamedCall(reader: Reader, node: SyntaxNode): Draft {
  reader.readAll(argumentsOf(node));
  return UNKNOWN;
}

function readFunctionCall(reader: Reader, node: SyntaxNode): Draft | undefined {
  const callee = node.child('function');
  if (!callee) return undefined;
  if (isName(callee)) {
    if (readPestTest(reader, node, callee.text)) return undefined;
    const at = lastNameOf(callee);
    noteRequest(reader, node, at.text);
    return readCall(reader, node, {
      term: reader.names.valueNamed(callee.text, 'function'),
      at,
      name: at.text,
    });
  }
  const origin = originOf(reader, callee);
  const pair = callee.type === 'array_creation_expression' ? readPair(reader, callee, true) : undefined;
  if (pair === null) return readUnnamedCall(reader, node);
  const spelled = pair ?? namedByString(reader, origin, 'function');
  if (spelled) return readCall(reader, node, { ...spelled, term: perhaps(spelled.term), at: callee });
  const term = reader.read(callee);
  noteComputedFunction(reader, callee);
  return term.op === 'declared'
    ? readUnnamedCall(reader, node)
    : readCall(reader, node, { term, at: callee, name: '' });
}

function readMethodCall(reader: Reader, node: SyntaxNode, owner: Draft): Draft {
  const at = node.child('name');
  if (at?.type === 'name') {
    const [name, key] = [at.text, at.text.toLowerCase()];
    const required = owner.op === 'self' || owner.op === 'ownClass' ? reader.host?.required : undefined;
    const receiver = required?.members?.has(key) ? instance(declared(required)) : owner;
    noteQuery(reader, node, name, owner);
    noteRequest(reader, node, name);
    return readCall(reader, node, { term: member(receiver, key), at, name });
  }
  if (at) readComputedMethod(reader, owner, at);
  return readUnnamedCall(reader, node);
}

const readMemberCall = (reader: Reader, node: SyntaxNode): Draft =>
  readMethodCall(reader, node, reader.read(node.child('object')));

function readStaticCall(reader: Reader, node: SyntaxNode): Draft {
  const scope = node.child('scope');
  if (scope?.text === 'parent') return readMethodCall(reader, node, reader.host?.inherited ?? UNKNOWN);
  // On any other value the method is guessed by its name, and so only its class needs a doubt.
  const isBuilt = scope && !isName(scope) && isComputedString(originOf(reader, scope));
  return readMethodCall(reader, node, isBuilt ? readComputedClass(reader, scope) : readScope(reader, scope));
}

function readNew(reader: Reader, node: SyntaxNode): Draft | undefined {
  const { first } = node;
  if (!first) return undefined;
  if (first.type === 'anonymous_class')
    return readCall(
      reader,
      first,
      { term: readAnonymousClass(reader, first), at: first, name: '' },
      UseKind.New,
    );
  if (isName(first)) return readCall(reader, node, classNamed(reader, first), UseKind.New);
  const literal = classInLiteral(first.type === 'parenthesized_expression' ? first.first : undefined);
  const term = literal ? readClassLiteral(reader, literal) : readComputedClass(reader, first);
  return perhaps(readCall(reader, node, { term, at: first, name: '' }, UseKind.New));
}

export const callHandlers: Handlers = {
  function_call_expression: readFunctionCall,
  member_call_expression: withRoutes(readMemberCall),
  nullsafe_member_call_expression: readMemberCall,
  scoped_call_expression: withRoutes(readStaticCall),
  object_creation_expression: readNew,
};
