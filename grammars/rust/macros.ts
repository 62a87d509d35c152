/** Macro invocations, and the bodies of `macro_rules!`. See `macro-syntax.ts` for how their arguments are parsed. */
import {
  builtin,
  member,
  NOTHING,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import { isStandardMacro, useAsMember, useMacro } from './macro-names';
import { QUOTING } from './macro-syntax';
import { allOf, lastName } from './nodes';
import { readQualifier } from './paths';
import type { Handlers, Reader } from './reader';
import { readTokens } from './tokens';

const DIVERGING = /^(?:panic|unreachable|todo|unimplemented|bail)$/;
const UNWRAPPING = /^(?:try|tri|ready)$/;
const MAX_ELEMENTS = 8;

export const argumentsOf = ({ children }: SyntaxNode): SyntaxNode | undefined => children.at(-1);

export function readMacroName(reader: Reader, node: SyntaxNode): void {
  const path = node.child('macro');
  const qualifier = path?.child('path');
  if (path) useMacro(reader, path.child('name') ?? path, qualifier && readQualifier(reader, qualifier));
}

/** A procedural macro's output may call what its quotes name. */
function readQuote(reader: Reader, tokens: SyntaxNode): void {
  const { facts, names } = reader;
  for (const { 1: name = '', index } of tokens.text.matchAll(/#([A-Za-z_]\w*)/g)) {
    const at = { start: tokens.start + index + 1, end: tokens.end };
    if (!names.local(name)) facts.use(UseKind.Read, names.lookUp(name), at, name);
  }
  for (const { 1: name = '', index } of tokens.text.matchAll(/(?:::|\.)\s*([A-Za-z_]\w*)/g))
    facts.notePath(name, { start: tokens.start + index, end: tokens.end });
}

/** The elements of a list have one type. Flow needs them all, and their type only a few. */
export function listOf(name: string, elements: Draft[]): Draft {
  const type = allOf(elements.slice(0, MAX_ELEMENTS));
  return builtin(name, [
    elements.length > 1 ? { op: 'cast', of: builtin(name, elements), args: [type] } : type,
  ]);
}

/** In `select!`, `pattern = future` binds the pattern, which has been parsed as an expression. */
function readBranches(reader: Reader, { children }: SyntaxNode): void {
  const { locals } = reader.names;
  for (const statement of children) {
    const [left, right] = [statement.first?.child('left'), statement.first?.child('right')];
    if (statement.first?.type !== 'assignment_expression' || !left) {
      reader.read(statement);
      continue;
    }
    locals.clear();
    const value: Draft = { op: 'await', of: reader.read(right) };
    for (const name of left.text.match(/\b[a-z_]\w*/g) ?? [])
      locals.set(name, name === left.text ? value : UNKNOWN);
  }
}

function readInvocation(reader: Reader, node: SyntaxNode): Draft {
  const name = lastName(node.child('macro'));
  const list = argumentsOf(node);
  readMacroName(reader, node);
  let values: Draft[] = [];
  if (list?.type === 'array_expression') {
    // In `format!("{x}", x = f())`, `x` names an argument.
    const given = list.children.map((it) => (it.type === 'assignment_expression' ? it.child('right') : it));
    if (!isStandardMacro(name)) for (const it of given) useAsMember(reader, it?.child('function') ?? it);
    values = given.map((it) => reader.read(it)).slice(0, list.child('length') ? 1 : undefined);
  } else if (name === 'select' && list?.type === 'block') {
    reader.inBlock(() => {
      readBranches(reader, list);
    });
  } else if (list?.type !== 'token_tree') {
    reader.inSetting({ traits: reader.setting.traits | Trait.Decorated }, () => reader.read(list));
  } else if (name.includes('quote')) {
    readQuote(reader, list);
  } else if (!QUOTING.test(name)) {
    readTokens(reader, list.children);
  }
  if (name === 'vec') return listOf('Vec', values);
  if (name === 'format' || name === 'matches') return builtin(name === 'format' ? 'String' : 'bool');
  if ((name === 'write' || name === 'writeln') && values[0]) {
    reader.facts.use(UseKind.Mention, member(values[0], 'write_fmt'), node, name);
    return builtin('Result', [builtin('tuple'), builtin('Error')]);
  }
  if (UNWRAPPING.test(name) && values.length === 1) return { op: 'entered', of: values[0] ?? UNKNOWN };
  if (name === 'dbg' && values.length === 1) return values[0] ?? UNKNOWN;
  return DIVERGING.test(name) ? NOTHING : UNKNOWN;
}

/** A body's calls belong to the macro. What it declares is declared wherever it is used, and so is kept. */
export function readMacroRules(reader: Reader, node: SyntaxNode, macro: DraftDeclaration): void {
  const setting = {
    traits: reader.setting.traits | Trait.Decorated,
    self: UNKNOWN,
    container: undefined,
    frame: undefined,
  };
  for (const rule of node.children) {
    const body = rule.type === 'macro_rule' ? argumentsOf(rule) : undefined;
    reader.inside(macro, setting, () => {
      if (body?.type === 'token_tree') readTokens(reader, body.children);
      else reader.read(body);
    });
  }
}

export const macroHandlers: Handlers = { macro_invocation: readInvocation };
