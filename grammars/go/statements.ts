/** Statements that open a scope, or bind names in one. */
import { first, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { readScoped } from '../common/walker';
import type { Handlers, Reader } from './reader';
import { childrenIn } from './types';
import { assign, declareLocal } from './variables';

function bindLeft(
  reader: Reader,
  node: SyntaxNode,
  values: readonly Draft[],
  types: readonly Draft[] = [],
): void {
  for (const [at, name] of (node.child('left')?.children ?? []).entries()) {
    if (node.has(':=')) declareLocal(reader, name.text, values[at], types[at]);
    else assign(reader, name, values[at]);
  }
}

export const statementHandlers: Handlers = {
  block: readScoped,
  if_statement: readScoped,
  for_statement: readScoped,
  expression_switch_statement: readScoped,
  expression_case: readScoped,
  default_case: readScoped,
  communication_case: readScoped,
  receive_statement(reader, node) {
    bindLeft(reader, node, [reader.read(node.child('right'))]);
    return undefined;
  },
  range_clause(reader, node) {
    const of = reader.read(node.child('right'));
    const values: Draft[] = [
      { op: 'element', of },
      { op: 'index', of },
    ];
    // A function is ranged over by what it passes to its own parameter.
    const yielded = (value: Draft, at: number): Draft =>
      first([value, { op: 'parameter', of: { op: 'parameter', of, at: 0 }, at }]);
    bindLeft(reader, node, values, values.map(yielded));
    return undefined;
  },
  type_switch_statement(reader, node) {
    const { facts } = reader;
    const alias = node.child('alias')?.first?.text;
    facts.inBlock(() => {
      reader.read(node.child('initializer'));
      const subject = reader.read(node.child('value'));
      for (const clause of node.children.filter(({ field }) => field === undefined)) {
        const written = childrenIn(clause, 'type');
        const types = written.flatMap((type) => (type.text === 'nil' ? [] : reader.type(type)));
        facts.inBlock(() => {
          if (alias)
            declareLocal(reader, alias, subject, (written.length === 1 ? types[0] : undefined) ?? subject);
          reader.readAll(clause.children.filter(({ field }) => field !== 'type'));
        });
      }
    });
    return undefined;
  },
};
