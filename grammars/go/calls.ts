/** Calls, and the conversions that look like them. */
import {
  builtin,
  chosen,
  first,
  NOTHING,
  UNKNOWN,
  type Argument,
  type Draft,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { ANY_COUNT, UseKind } from '../../server/src/model/facts';
import type { Named } from '../common/named';
import { GENERIC_RESULTS } from './collections';
import { noteCall } from './crossings';
import { commonType, holding } from './expressions';
import { isName, named, unwrapped } from './names';
import type { Handlers, Reader } from './reader';
import { PLAIN_PACKAGES } from './standard';
import { bracketedIn, isPredeclaredType, isUntyped } from './types';

const TYPE_LITERAL = /^(?:slice|array|map|channel|function|struct|interface)_type$/;
const BRACKETED = /^(?:index_expression|generic_type|type_instantiation_expression)$/;
const POINTER = /^(?:pointer_type|unary_expression)$/;
const SELECTOR = /^(?:selector_expression|qualified_type)$/;

/** Whether an expression is a type or a value. Undefined when that depends on another file. */
function natureOf(reader: Reader, wrapped: SyntaxNode | undefined): 'type' | 'value' | undefined {
  if (!wrapped) return 'value';
  const node = unwrapped(wrapped);
  if (TYPE_LITERAL.test(node.type)) return 'type';
  if (BRACKETED.test(node.type) || (POINTER.test(node.type) && node.has('*')))
    return natureOf(reader, node.first);
  if (SELECTOR.test(node.type)) {
    const meaning = node.first && isName(node.first) && reader.bound(node.first.text);
    return meaning === undefined || (meaning && meaning.op === 'module') ? undefined : 'value';
  }
  if (!isName(node)) return 'value';
  if (isPredeclaredType(reader, node)) return 'type';
  const kind = reader.facts.declarationOf(reader.bound(node.text))?.kind;
  if (!kind) return undefined;
  return kind === 'variable' || kind === 'parameter' || kind === 'function' ? 'value' : 'type';
}

/** `(*T)(x)` is far more common than a call through a pointer to another file's variable. */
function isConversion(reader: Reader, callee: SyntaxNode): boolean {
  const nature = natureOf(reader, callee);
  return nature === 'type' || (nature === undefined && POINTER.test(callee.type));
}

interface Callee extends Named {
  typeArguments?: Draft[];
}

/** `f[a](…)` instantiates a generic function, or calls an entry of a table. */
function bracketedCallee(reader: Reader, base: SyntaxNode, inside: readonly SyntaxNode[]): Callee {
  const natures = inside.map((it) => natureOf(reader, it));
  const isOwnFunction =
    isName(base) && reader.facts.declarationOf(reader.bound(base.text))?.kind === 'function';
  const instantiates = isOwnFunction || inside.length > 1 || natures.includes('type');
  const indexes = !instantiates && (natures.includes('value') || natureOf(reader, base) === 'value');
  const found = indexes ? undefined : named(reader, base);
  if (!found) {
    const of = reader.read(base);
    reader.readAll(inside);
    return { term: { op: 'index', of }, at: base, name: '' };
  }
  const typeArguments = inside.map((it) => reader.type(it));
  // Indexing a generic function gives that function.
  const term = instantiates ? found.term : first([{ op: 'index', of: found.term }, found.term]);
  return { ...found, term, typeArguments };
}

function calleeOf(reader: Reader, call: SyntaxNode, node: SyntaxNode, list: SyntaxNode): Callee {
  const brackets = call.child('type_arguments') ? call : BRACKETED.test(node.type) ? node : undefined;
  const base = brackets === node ? node.first : node;
  const callee =
    brackets && base ? bracketedCallee(reader, base, bracketedIn(brackets)) : named(reader, node);
  return callee?.name ? callee : { term: callee?.term ?? reader.read(node), at: list, name: '' };
}

/** `new` and `make` take a type. Undefined for any other callee. */
function readAllocation(
  reader: Reader,
  name: string,
  [type, ...sizes]: readonly SyntaxNode[],
): Draft | undefined {
  if (name !== 'new' && name !== 'make') return undefined;
  reader.readAll(sizes);
  return natureOf(reader, type) === 'value' ? reader.read(type) : reader.type(type);
}

function importPathOf({ facts }: Reader, term: Draft): string {
  return term.op === 'member' && term.of.op === 'module' ? (facts.imports[term.of.at]?.[0] ?? '') : '';
}

function forInference(value: Draft, node: SyntaxNode | undefined): Draft {
  if (node?.type === 'variadic_argument') return { op: 'index', of: value };
  return isUntyped(value) ? NOTHING : value;
}

/** Methods have no type parameters of their own. */
function mayBeGeneric({ facts }: Reader, callee: Draft): boolean {
  if (callee.op === 'member') return callee.of.op === 'module' || callee.of.op === 'first';
  if (callee.op === 'declared') return facts.declarationOf(callee)?.typeParameters !== undefined;
  return callee.op === 'global' || callee.op === 'first';
}

/** `reflect` and `plugin` find code by the text of its name. */
function noteLookUp({ facts }: Reader, name: string, [argument]: readonly SyntaxNode[]): void {
  if ((name === 'MethodByName' || name === 'Lookup') && argument && /^"\p{Lu}\w*"$/u.test(argument.text))
    facts.notePath(argument.text.slice(1, -1), argument);
}

function readCall(
  reader: Reader,
  node: SyntaxNode,
  written: SyntaxNode,
  list: SyntaxNode,
  args: readonly SyntaxNode[],
): Draft {
  const calleeNode = unwrapped(written);
  if (isConversion(reader, calleeNode)) {
    const type = reader.type(node.child('type_arguments') ? node : calleeNode);
    const [of = UNKNOWN] = args.map((argument) => reader.read(argument));
    return isUntyped(type) ? type : { op: 'cast', of, args: [type] };
  }
  const { term, at, name, typeArguments } = calleeOf(reader, node, calleeNode, list);
  // A lone call may give several arguments.
  const spreads =
    args.at(-1)?.type === 'variadic_argument' || (args.length === 1 && args[0]?.type === 'call_expression');
  const count = spreads ? ANY_COUNT : args.length;
  const passed: Argument[] = [];
  if (calleeNode.type !== 'func_literal') reader.facts.use(UseKind.Call, term, at, name, count, passed);
  const builtIn = isName(calleeNode) && !reader.bound(name) ? name : '';
  const allocated = readAllocation(reader, builtIn, args);
  if (allocated) return allocated;

  const values = args.map((argument) => reader.read(argument));
  const [head = UNKNOWN, ...rest] = values;
  if (builtIn === 'append') return rest.length > 0 ? holding(head, values) : head;
  if (builtIn === 'len' || builtIn === 'cap') return builtin('int');
  if (builtIn === 'min' || builtIn === 'max') return commonType(values);
  const path = importPathOf(reader, term);
  if (path === 'errors' && name === 'AsType' && typeArguments)
    return builtin('tuple', [...typeArguments, builtin('bool')]);
  const generic = GENERIC_RESULTS.get(`${path}.${name}`);
  if (generic) return { op: 'cast', of: head, args: [generic(head)] };
  noteLookUp(reader, name, args);
  for (const [position, value] of values.entries())
    if (value.op !== 'all' && !PLAIN_PACKAGES.has(path)) passed.push({ value, position });
  // The arguments tell a generic function's type arguments.
  const infers = !typeArguments && values.length > 0 && mayBeGeneric(reader, term);
  const result: Draft = {
    op: 'call',
    of: infers
      ? chosen(
          term,
          values.map((it, at) => forInference(it, args[at])),
        )
      : term,
    at: count,
    args: typeArguments,
  };
  noteCall(reader, { node, name, callee: term, args, values, result });
  return result;
}

export const callHandlers: Handlers = {
  call_expression(reader, node) {
    const [callee, list] = [node.child('function'), node.child('arguments')];
    return callee && list && readCall(reader, node, callee, list, list.children);
  },
  // The grammar also takes `f[a](x)` for one of these.
  type_conversion_expression(reader, node) {
    const [type, operand] = [node.child('type'), node.child('operand')];
    return type && operand && readCall(reader, node, type, operand, [operand]);
  },
};
