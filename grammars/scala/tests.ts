/** The tests of ScalaTest, MUnit, specs2, uTest and ZIO Test, which are a title and a block. */
import type { SyntaxNode } from '../../server/src/extract/syntax';

const SUITE = /(?:Spec|Suite|Specification|Tests?|Properties)(?:Like|Base|Default)?$/;
const DECLARES_TEST = /^(?:test\w*|it|they|ignore|describe|property|suite|[fF]eature|[sS]cenario)$/;
const TITLED_BY = /^(?:in|should|must|can|when|which|that|ignore|-|>>|!)$/;
const BODY = /^(?:block|indented_block|colon_argument|case_block)$/;

export const isSuiteName = (name: string): boolean => SUITE.test(name);

/** The string in `"title"`, `"title".ignore` and `"title".tag(slow)`. */
function stringIn(node: SyntaxNode | undefined): SyntaxNode | undefined {
  if (node?.type === 'string' || node?.type === 'interpolated_string_expression') return node;
  return node?.type === 'field_expression' || node?.type === 'call_expression'
    ? stringIn(node.first)
    : undefined;
}

function titleGivenTo(head: SyntaxNode | undefined): SyntaxNode | undefined {
  const callee = head?.type === 'call_expression' ? head.first : undefined;
  const name = callee?.child('field') ?? callee;
  return name?.type === 'identifier' && DECLARES_TEST.test(name.text)
    ? stringIn(head?.child('arguments')?.first)
    : undefined;
}

/** The title in `test("title") { }`. */
export const titleOfCall = (call: SyntaxNode): SyntaxNode | undefined => titleGivenTo(call.first);

/** The title in `"title" in { }`, `it should "title" in { }` and `test("title") - { }`. */
export function titleOfOperation({ children: [left, operator, right] }: SyntaxNode): SyntaxNode | undefined {
  if (!left || !right || !TITLED_BY.test(operator?.text ?? '')) return undefined;
  const titled = titleGivenTo(left);
  if (titled ?? (operator?.text !== 'in' && !BODY.test(right.type))) return titled;
  if (left.type !== 'operation') return left.type.includes('string') ? left : undefined;
  const sentence = left.children[1]?.text === 'taggedAs' ? left.first : left;
  return stringIn(sentence?.type === 'operation' ? sentence.children[2] : sentence);
}
