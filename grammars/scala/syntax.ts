/** Valid Scala that the grammar fails on, and the precedence of operators, which it does not know. */
import { damageOf } from '../../server/src/extract/extractor';
import { SyntaxNode, type SyntaxTree } from '../../server/src/extract/syntax';

const blank = (text: string): string => text.replaceAll(/[^\n]/g, ' ');
const ARGUMENTS = String.raw`\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)`;

const REPAIRS: readonly [RegExp, (found: string) => string][] = [
  // A trailing comma, after an argument that starts on a line of its own.
  [/,(?=[ \t]*\r?\n\s*[)\]])/g, blank],
  // A lambda whose body is indented between round brackets.
  [
    /(?<=^([ \t]*)\S.*[\w\]])\((?:\([^()\n]*\)|\w+) =>\r?\n(?:\1[ \t].*\r?\n)+\1\)/gm,
    (found) => `{${found.slice(1, -1)}}`,
  ],
  // A self type with nothing after it.
  [/(?<=\{)\s*\w+\s*:[^{}=\n]+=>(?=\s*\})/g, blank],
  [/'\{\}/g, () => '( )'],
  // The arguments of a trait that is not the first parent.
  [new RegExp(String.raw`(?<=\bwith [\w.]{1,80}(?:\[[^\n()]{1,200}\])?)${ARGUMENTS}`, 'g'), blank],
];

/** The grammar takes the braces of `given A with { … }` for a type. It reads `given A =new { … }`. */
const GIVEN_BODY = /^([ \t]*(?:[a-z]+ )?given\b[^{}\n]* )with(?= *\{)/gm;

export function parse(text: string, parseAs: (rewritten: string) => SyntaxTree): SyntaxTree {
  const ended = (text.endsWith('\n') ? text : `${text}\n`).replaceAll(GIVEN_BODY, '$1=new');
  const tree = parseAs(ended);
  if (tree.errors.length === 0) return tree;
  const repaired = REPAIRS.reduce((all, [pattern, rewrite]) => all.replaceAll(pattern, rewrite), ended);
  const second = repaired === ended ? tree : parseAs(repaired);
  return damageOf(second) < damageOf(tree) ? second : tree;
}

export const isAssignmentOperator = (name: string): boolean => /^(?![<>!]=$)[^\w=][^\w]*=$/.test(name);

/** By an operator's first character, loosest first. Letters come before these, and other symbols after. */
const LEVELS = ['|', '^', '&', '=!', '<>', ':', '+-', '*/%'];

function precedenceOf(name: string): number {
  if (isAssignmentOperator(name)) return -2;
  if (/^[\p{L}_$`]/u.test(name)) return -1;
  const level = LEVELS.findIndex((characters) => characters.includes(name.charAt(0)));
  return level < 0 ? LEVELS.length : level;
}

/** An infix call. Unlike the grammar's, its operands are grouped as the compiler groups them. */
export const OPERATION = 'operation';

/** Turns a chain of `infix_expression` nodes into `OPERATION` nodes, each with the children left, operator, right. */
export function grouped(chain: SyntaxNode, text: string): SyntaxNode {
  const links: SyntaxNode[] = [];
  let head = chain;
  for (; head.type === 'infix_expression' && head.first && head.children.length > 2; head = head.first)
    links.push(head);
  const operands = [head];
  const operators: SyntaxNode[] = [];
  const reduce = (): void => {
    const [left = head, right = head] = operands.splice(-2);
    const operation = new SyntaxNode(OPERATION, undefined, left.start, right.end, text);
    operation.children = [left, operators.pop() ?? head, right];
    operands.push(operation);
  };
  for (const link of links.reverse()) {
    const [, operator = link, right = link] = link.children;
    const least = precedenceOf(operator.text) + Number(operator.text.endsWith(':'));
    for (let top = operators.at(-1); top && precedenceOf(top.text) >= least; top = operators.at(-1)) reduce();
    operators.push(operator);
    operands.push(right);
  }
  while (operators.length > 0) reduce();
  return operands[0] ?? chain;
}

const AS_TYPE = new Map([
  ['identifier', 'type_identifier'],
  ['field_expression', 'stable_type_identifier'],
  ['generic_function', 'generic_type'],
  ['block', 'template_body'],
]);

/** The parents, arguments and body that an operand of `with` really is. */
function partsOf(node: SyntaxNode, text: string): readonly SyntaxNode[] {
  if (node.type === 'instance_expression') return node.children;
  if (node.type === OPERATION) return node.children.flatMap((it, at) => (at === 1 ? [] : partsOf(it, text)));
  if (node.type === 'call_expression') return node.children.flatMap((it) => partsOf(it, text));
  const part = new SyntaxNode(AS_TYPE.get(node.type) ?? node.type, undefined, node.start, node.end, text);
  const [head, ...rest] = node.children;
  const isPath = node.type === 'field_expression' || node.type === 'generic_function';
  part.children = head && isPath ? [...partsOf(head, text), ...rest] : node.children;
  return [part];
}

/** The grammar takes `new A(x) with B { … }` for an infix call. */
export function asInstance(operation: SyntaxNode, text: string): SyntaxNode {
  const instance = new SyntaxNode('instance_expression', undefined, operation.start, operation.end, text);
  instance.children = partsOf(operation, text);
  return instance;
}
