/** Branches, loops, `with`, `try` and `match`. */
import { either, instance, member, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { Timing } from '../../server/src/model/loads';
import { assignTo } from './bindings';
import { readCondition } from './calls';
import { readReceiver } from './names';
import { isPath } from './nodes';
import { readSubscript, useIteration, useManager } from './protocols';
import type { Handler, Handlers, Reader } from './reader';

const branching =
  (read: (reader: Reader, node: SyntaxNode) => void): Handler =>
  (reader, node) => {
    reader.branchDepth++;
    read(reader, node);
    reader.branchDepth--;
    return undefined;
  };

/** When the imports under a condition take effect. */
function timingUnder(condition: SyntaxNode | undefined): Timing {
  const text = condition && condition.end - condition.start < 40 ? condition.text : '';
  if (/^(?:(?:\w+\.)?TYPE_CHECKING|MYPY|False)$/.test(text)) return Timing.Never;
  return /^__name__\s*==\s*.__main__.$/.test(text) ? Timing.Later : Timing.Start;
}

const readBranches = branching((reader, node) => {
  for (const child of node.children) {
    if (child.field === 'condition') readCondition(reader, child);
    else if (child.field === 'consequence')
      reader.facts.loads.within(timingUnder(node.child('condition')), () => reader.read(child));
    else reader.read(child);
  }
});

/** Binds the targets of a `for` statement or clause. */
export function readIteration(
  reader: Reader,
  node: SyntaxNode,
  source = reader.read(node.child('right')),
): void {
  const left = node.child('left');
  useIteration(reader, source, node.start, node.has('async'));
  if (left) assignTo(reader, left, { op: 'element', of: source });
}

function readManager(reader: Reader, item: SyntaxNode, statement: SyntaxNode): void {
  const written = item.child('value');
  const target = written?.child('alias')?.first;
  const manager = reader.read(target ? written.first : written);
  useManager(reader, manager, statement);
  if (target) assignTo(reader, target, { op: 'entered', of: manager });
}

function readDottedName(reader: Reader, { children }: SyntaxNode): void {
  children.reduce<Draft | undefined>((of, part) => {
    const term = of ? member(of, part.text) : reader.name(part.text);
    return reader.facts.use(UseKind.Mention, term, part, part.text);
  }, undefined);
}

function readPattern(reader: Reader, node: SyntaxNode): void {
  const { type, children, first } = node;
  if (type === 'identifier') {
    assignTo(reader, node, UNKNOWN);
  } else if (type === 'dotted_name' && children.length > 1) {
    readDottedName(reader, node);
  } else if (first && (type === 'class_pattern' || type === 'keyword_pattern')) {
    if (type === 'class_pattern') readDottedName(reader, first);
    else reader.facts.use(UseKind.Read, member(UNKNOWN, first.text), first, first.text);
    for (const child of children.slice(1)) readPattern(reader, child);
  } else {
    for (const child of children) readPattern(reader, child);
  }
}

export const statementHandlers: Handlers = {
  if_statement: readBranches,
  elif_clause: readBranches,
  while_statement: readBranches,
  try_statement: readBranches,
  for_statement: branching((reader, node) => {
    readIteration(reader, node);
    reader.read(node.child('body'));
    reader.read(node.child('alternative'));
  }),
  match_statement: branching((reader, node) => {
    for (const child of node.children) {
      reader.read(child);
      if (child.field === 'subject' && isPath(child)) reader.facts.narrow(child.text, { type: UNKNOWN });
    }
  }),
  case_pattern(reader, node) {
    readPattern(reader, node);
    return undefined;
  },
  raise_statement(reader, { children, start }) {
    const [raised] = children.map((child) => reader.read(child));
    // A class that is raised is instantiated.
    if (raised && isPath(children[0])) reader.facts.use(UseKind.Implicit, raised, { start, end: start }, '');
    return undefined;
  },
  assert_statement(reader, { children }) {
    for (const child of children) readCondition(reader, child);
    return undefined;
  },
  with_statement(reader, node) {
    for (const child of node.children) {
      if (child.type === 'with_clause') for (const item of child.children) readManager(reader, item, node);
      else reader.read(child);
    }
    return undefined;
  },
  delete_statement(reader, { first }) {
    for (const target of first?.type === 'expression_list' ? first.children : [first]) {
      if (target?.type === 'subscript') readSubscript(reader, target, 'del');
      else reader.read(target);
    }
    return undefined;
  },
  except_clause(reader, node) {
    for (const child of node.children) {
      const [caught, target] = [child.first, child.child('alias')?.first];
      if (!caught || !target) {
        reader.read(child);
        continue;
      }
      const classes = caught.type === 'tuple' ? caught.children : [caught];
      assignTo(reader, target, either(classes.map((option) => instance(readReceiver(reader, option)))));
    }
    return undefined;
  },
};
