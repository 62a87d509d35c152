import { NOTHING, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Label } from '../../server/src/model/nominal';
import { call, callValue, readTest, type Passed } from '../common/sought/calls';
import { nameOf } from '../common/sought/reader';
import { passedIn } from './arguments';
import { readLambda } from './functions';
import { namingOf, pathOf, receiverOf } from './names';
import { assume } from './narrowing';
import type { Handlers, Reader } from './reader';
import { groupTitleOf, titleOf } from './tests';
import { typeArgumentsIn } from './types';

const NEVER_RETURNS = /^(?:error|TODO|fail|exitProcess)$/;
const ASSERTS = /^(?:require|check|assert|assertTrue)$/;

/** What `require(x is A)` and its like tell the code after them. */
function noteAssertion(reader: Reader, node: SyntaxNode, name: string, [type]: readonly Draft[]): void {
  const argument = node.childOfType('value_arguments')?.first?.first;
  const subject =
    name === 'assertIs'
      ? argument
      : /^shouldBe(?:Instance|Type)Of$/.test(name)
        ? node.first?.first
        : undefined;
  if (subject && type) reader.narrow(pathOf(subject), type);
  else if (argument && ASSERTS.test(name)) assume(reader, argument, true);
}

/** What stands before the dot, as frameworks know it: a name, or that of the method which is called there. */
function receiverName(callee: SyntaxNode): string | undefined {
  const owner = callee.type === 'navigation_expression' ? callee.first : undefined;
  const last = owner?.type === 'call_expression' ? owner.first : owner;
  const name = last?.type === 'navigation_expression' ? last.children[1] : last;
  return name && (name.type === 'identifier' ? name.text : '');
}

function readCall(reader: Reader, node: SyntaxNode): Draft {
  const [callee, trailing] = [node.first, node.childOfType('annotated_lambda')];
  const block = trailing?.childOfType('lambda_literal');
  if (!callee) return UNKNOWN;
  const title = block && reader.home.holdsTests ? titleOf(node) : undefined;
  if (title && block) {
    return readTest(reader, title, node, () => {
      reader.readAll(node.children.filter((it) => it !== trailing && it.type !== 'identifier'));
      readLambda(reader, block, undefined);
    });
  }
  const naming = namingOf(reader, callee, true);
  const value = naming ? UNKNOWN : reader.read(callee);
  const label = trailing?.childOfType('label')?.text.slice(0, -1) ?? naming?.name;
  const passed: Passed[] = passedIn(reader, node);
  if (block)
    passed.push({ label: Label.Trailing, read: (expected) => readLambda(reader, block, expected, label) });
  if (!naming) return callValue(reader, value, node.children.at(-1) ?? node, passed);
  const typeArguments = typeArgumentsIn(reader, node) ?? [];
  const result = call(reader, { ...naming, typeArguments, receiver: receiverName(callee) }, passed);
  noteAssertion(reader, node, naming.name, typeArguments);
  return callee.type === 'identifier' && NEVER_RETURNS.test(naming.name) ? NOTHING : result;
}

/** True if it declares a group of tests. */
export function readGroup(reader: Reader, node: SyntaxNode): boolean {
  const [title, block] = [reader.home.holdsTests ? groupTitleOf(node) : undefined, node.children.at(-1)];
  if (title && block) readTest(reader, title, node, () => readLambda(reader, block, undefined));
  return title !== undefined;
}

function readInfix(reader: Reader, node: SyntaxNode): Draft {
  const [left, at, right] = node.children;
  if (!at || readGroup(reader, node)) return UNKNOWN;
  const name = nameOf(at);
  const term = reader.selected(receiverOf(reader, left), name);
  return call(reader, { term, at, name }, [
    { node: right, read: (expected) => reader.read(right, expected) },
  ]);
}

export const callHandlers: Handlers = { call_expression: readCall, infix_expression: readInfix };
