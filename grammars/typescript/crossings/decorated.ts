/** NestJS controllers and TypeORM entities. */
import { declared, type DraftDeclaration } from '../../../server/src/extract/draft';
import type { SyntaxNode } from '../../../server/src/extract/syntax';
import { ANY_METHOD } from '../../../server/src/model/crossings';
import { importOf, methodNamed, snakeCase, type Parts } from '../../common/crossings';
import { stringValue } from '../nodes';
import type { Reader } from '../reader';
import { entryOf, lastName, termOf, textOf } from './texts';

/** The router that all controllers are on, and that `setGlobalPrefix` mounts. */
export const NEST = 'nest';

function pathsIn(reader: Reader, given: SyntaxNode | undefined): Parts[] {
  const node = given?.type === 'object' ? entryOf(given, 'path') : given;
  if (!node) return [['']];
  return (node.type === 'array' ? node.children : [node]).map((it) => textOf(reader, it));
}

function noteEntity(
  { facts }: Reader,
  call: SyntaxNode,
  args: readonly SyntaxNode[],
  target: DraftDeclaration,
): void {
  const options = args.find(({ type }) => type === 'object');
  const written = args[0] === options ? entryOf(options, 'name') : args[0];
  const [name, schema] = [
    stringValue(written) ?? snakeCase(target.name),
    stringValue(entryOf(options, 'schema')),
  ];
  const qualified = schema && schema !== 'public' ? `${schema}.${name}` : name;
  facts.crossings.table({ name: qualified, model: declared(target), at: written ?? call });
}

/** `call` is a decorator's expression, and `target` what it decorates. */
export function noteDecorator(reader: Reader, call: SyntaxNode, target: DraftDeclaration): void {
  const { facts } = reader;
  const [name, args] = [lastName(call), call.child('arguments')?.children];
  const from = args && importOf(facts, termOf(reader, call.child('function')));
  if (!args || !from) return;
  const method = name === 'All' ? ANY_METHOD : name === 'Sse' ? 'GET' : methodNamed(name);
  const around = facts.declarations[target.parent];
  if (target.kind === 'class' && from === 'typeorm' && (name === 'Entity' || name === 'ViewEntity')) {
    noteEntity(reader, call, args, target);
  } else if (target.kind === 'class' && name === 'Controller') {
    for (const prefix of pathsIn(reader, args[0]))
      facts.crossings.mount({ router: declared(target), on: NEST, prefix });
  } else if (method && target.kind === 'method' && around && from.startsWith('@nestjs/')) {
    for (const path of pathsIn(reader, args[0]))
      facts.crossings.route({
        method,
        path,
        at: args[0] ?? call,
        handlers: [declared(target)],
        router: declared(around),
      });
  }
}
