import { declared, member, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { readScoped } from '../common/walker';
import { callImplicitly, dispose } from './arguments';
import { elementOf } from './creations';
import { declareLocalFunction, readFunction, returnValue } from './functions';
import { convert } from './operators';
import { assignPieces, readPattern } from './patterns';
import type { Handler, Handlers, Reader } from './reader';
import { writtenType } from './types';

/** A local function can be called before it is declared. */
export function readStatements(reader: Reader, statements: readonly SyntaxNode[]): void {
  const functions = new Map(
    statements
      .filter(({ type }) => type === 'local_function_statement')
      .map((it) => [it, declareLocalFunction(reader, it)]),
  );
  for (const statement of statements) {
    const declaration = functions.get(statement);
    if (declaration) readFunction(reader, statement, declaration);
    else reader.read(statement);
  }
}

export const initializerOf = ({ children }: SyntaxNode): SyntaxNode | undefined =>
  children.slice(1).find(({ type }) => type !== 'bracketed_argument_list');

/** Gives the variables' types. */
function readVariables(reader: Reader, node: SyntaxNode | undefined): Draft[] {
  const written = writtenType(reader, node?.child('type'));
  return (node?.children ?? []).flatMap((declarator) => {
    if (declarator.type !== 'variable_declarator' || !declarator.first) return [];
    const value = reader.operand(declarator, initializerOf(declarator), written);
    if (declarator.first.type === 'tuple_pattern') {
      assignPieces(reader, declarator.first, value);
      return [];
    }
    const variable = reader.declareLocal(declarator.first, written ?? { op: 'written', of: value });
    if (variable && value !== UNKNOWN) variable.values = [value];
    const group = reader.groups.get(value);
    if (variable && group)
      reader.facts.crossings.mount({ router: declared(variable), on: group, prefix: '' });
    if (written) convert(reader, value, written, declarator);
    return written ?? value;
  });
}

function readForeach(reader: Reader, node: SyntaxNode): void {
  const [left, right] = [node.child('left'), node.child('right')];
  const source = reader.operand(node, right);
  const isAsync = node.has('await');
  const start = reader.extended(source, isAsync ? 'GetAsyncEnumerator' : 'GetEnumerator');
  const enumerator = callImplicitly(reader, start, [], right ?? node);
  reader.facts.use(UseKind.Implicit, member(enumerator, isAsync ? 'MoveNextAsync' : 'MoveNext'), node, '');
  const item = writtenType(reader, node.child('type')) ?? elementOf(source);
  if (left?.type.startsWith('tuple_')) assignPieces(reader, left, item);
  else reader.declareLocal(left, item);
  reader.read(node.child('body'));
}

function readSwitch(reader: Reader, node: SyntaxNode): undefined {
  const subject = reader.operand(node, node.child('value'));
  const isStatement = ({ type }: SyntaxNode): boolean => type === 'block' || type.endsWith('_statement');
  reader.facts.inBlock(() => {
    const { bindings } = reader.facts.scope;
    for (const { children } of node.child('body')?.children ?? []) {
      const before = new Set(bindings.keys());
      for (const label of children) if (!isStatement(label)) readPattern(reader, label, subject);
      // Only the variables of patterns end with their section.
      const own = [...bindings.keys()].filter((it) => !before.has(it));
      readStatements(reader, children.filter(isStatement));
      for (const name of own) bindings.delete(name);
    }
  });
}

const scoped =
  (read: (reader: Reader, node: SyntaxNode) => void): Handler =>
  (reader, node) => {
    reader.facts.inBlock(() => read(reader, node));
    return undefined;
  };

export const statementHandlers: Handlers = {
  block: scoped((reader, node) => readStatements(reader, node.children)),
  for_statement: readScoped,
  while_statement: readScoped,
  do_statement: readScoped,
  fixed_statement: readScoped,
  catch_clause: readScoped,
  foreach_statement: scoped(readForeach),
  switch_statement: readSwitch,
  if_statement(reader, node) {
    reader.read(node.child('condition'));
    for (const branch of node.children.slice(1)) reader.facts.inBlock(() => reader.read(branch));
    return undefined;
  },
  using_statement: scoped((reader, node) => {
    const [resource] = node.children.filter(({ field }) => field !== 'body');
    const values =
      resource?.type === 'variable_declaration'
        ? readVariables(reader, resource)
        : [reader.operand(node, resource)];
    for (const value of values) dispose(reader, value, node);
    reader.read(node.child('body'));
  }),
  local_declaration_statement(reader, node) {
    const values = readVariables(reader, node.childOfType('variable_declaration'));
    if (node.has('using')) for (const value of values) dispose(reader, value, node);
    return undefined;
  },
  variable_declaration: (reader, node) => void readVariables(reader, node),
  catch_declaration: (reader, node) =>
    void reader.declareLocal(node.child('name'), reader.type(node.child('type'))),
  declaration_expression: (reader, node) =>
    void reader.declareLocal(node.child('name'), reader.type(node.child('type'))),
  local_function_statement(reader, node) {
    readStatements(reader, [node]);
    return undefined;
  },
  labeled_statement: (reader, node) => void reader.read(node.children[1]),
  goto_statement: (reader, node) => (node.has('case') ? reader.read(node.first) : undefined),
  return_statement(reader, node) {
    if (node.first ?? node.has('this')) returnValue(reader, node, node.first);
    return undefined;
  },
  yield_statement(reader, node) {
    const wanted = reader.frame?.declaration.returns;
    return void reader.read(node.first, wanted && elementOf(wanted));
  },
};
