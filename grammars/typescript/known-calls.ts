/** Frameworks' functions whose results are plain from their arguments, though their declarations are not read. */
import { instance, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { callHandlers } from './calls';
import { readReceiver } from './names';
import { loadedSpecifier, stringValue } from './nodes';
import { namesData } from './paths';
import type { Handlers, Reader } from './reader';

/** Svelte's runes that stand for their argument. */
const RUNE = /(\$state|\$derived)(?:\.raw)?(?=\s*[(<])/y;
/** Angular's functions that make an instance of a class, and call none of its methods but the hooks. */
const INJECTION = /(inject|TestBed)(?:\.inject|\.createComponent)?(?=\()/y;

/** The first name of the callee, when the pattern is all of it. */
function calledAs(pattern: RegExp, { facts }: Reader, node: SyntaxNode): string | undefined {
  pattern.lastIndex = node.start;
  const name = pattern.exec(facts.tree.text)?.[1];
  return pattern.lastIndex === node.first?.end ? name : undefined;
}

function isFromAngular({ facts }: Reader, name: string): boolean {
  const [meaning] = facts.scope.lookUp(name) ?? [];
  const module = meaning?.op === 'member' && meaning.name === name ? meaning.of : undefined;
  return module?.op === 'module' && /^@angular\/core\b/.test(facts.imports[module.at]?.[0] ?? '');
}

function readKnownCall(reader: Reader, node: SyntaxNode, expected?: Draft): Draft | undefined {
  const rune = calledAs(RUNE, reader, node);
  const injector = rune ? undefined : calledAs(INJECTION, reader, node);
  if (rune ? reader.facts.scope.lookUp(rune) : !injector || !isFromAngular(reader, injector))
    return undefined;
  const [argument, ...others] = node.child('arguments')?.children ?? [];
  const [type] = reader.typeArguments(node) ?? [];
  const value = rune ? reader.read(argument, type ?? expected) : instance(readReceiver(reader, argument));
  reader.readAll(others);
  if (node.first?.text.endsWith('Component')) return UNKNOWN;
  return type ? { op: 'cast', of: value, args: [type] } : value;
}

/** `require(folder + '/package.json')` loads no module, wherever the folder is. */
function readDataLoad(reader: Reader, node: SyntaxNode): Draft | undefined {
  const path = loadedSpecifier(node, 'require') ?? loadedSpecifier(node, 'import');
  if (!path || stringValue(path) !== undefined || !namesData(path)) return undefined;
  reader.read(path);
  return UNKNOWN;
}

export const knownCallHandlers: Handlers = {
  call_expression(reader, node, expected) {
    const mayBeKnown = '$iTr'.includes(reader.facts.tree.text.charAt(node.start));
    const known = mayBeKnown
      ? (readKnownCall(reader, node, expected) ?? readDataLoad(reader, node))
      : undefined;
    return known ?? callHandlers.call_expression?.(reader, node, expected);
  },
};
