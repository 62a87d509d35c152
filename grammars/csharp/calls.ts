import { builtin, member, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { Key } from '../../server/src/model/nominal';
import { readArguments, valueIn } from './arguments';
import { isConditional, pathOf, readReceiver } from './names';
import type { Handlers, Reader } from './reader';
import { noteReflection } from './reflection';
import { optional } from './types';
import { noteFrameworkCall } from './web-calls';

/** It names its argument, and runs nothing. */
function readNameOf(reader: Reader, list: SyntaxNode): Draft {
  const named = list.first && valueIn(list.first);
  const role = named?.text.endsWith('>') ? 'qualifier' : 'value';
  const path = named && pathOf(reader, named, role);
  if (path) reader.facts.use(UseKind.Mention, path.term, path.at, path.name);
  return builtin('String');
}

function readCall(reader: Reader, node: SyntaxNode): Draft {
  const [callee, list] = [node.child('function'), node.child('arguments')];
  if (!callee || !list) return UNKNOWN;
  if (callee.type === 'identifier' && callee.text === 'nameof') return readNameOf(reader, list);
  const path = pathOf(reader, callee, 'called');
  const { term, values, passed } = readArguments(
    reader,
    path?.term ?? reader.read(callee),
    list.children,
    path?.args,
  );
  reader.facts.use(UseKind.Call, term, path?.at ?? list, path?.name ?? '', values.length, passed);
  const result: Draft = { op: 'call', of: term, at: values.length };
  if (path?.receiver) {
    noteReflection(reader, path, callee, list);
    noteFrameworkCall(reader, {
      ...path,
      receiver: path.receiver,
      node,
      list: list.children,
      values,
      result,
    });
  }
  return isConditional(callee) ? optional(result) : result;
}

export function readIndexing(reader: Reader, receiver: Draft, list: SyntaxNode | undefined): Draft {
  if (!list) return UNKNOWN;
  const { term, values } = readArguments(reader, member(receiver, Key.Index), list.children);
  if (receiver.op !== 'builtin' && receiver !== UNKNOWN) reader.facts.use(UseKind.Implicit, term, list, '');
  return { op: 'call', of: term, at: values.length };
}

export const callHandlers: Handlers = {
  invocation_expression: readCall,
  element_access_expression(reader, node) {
    const item = readIndexing(
      reader,
      readReceiver(reader, node, node.child('expression')),
      node.child('subscript'),
    );
    return isConditional(node) ? optional(item) : item;
  },
};
