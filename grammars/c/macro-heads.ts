/** Functions whose head is a macro: tests, and handlers that the macro registers. */
import { builtin, instance } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import { readBody } from './bodies';
import { definesTest, fixtureArgumentOf } from './conventions';
import { readTokens } from './loose';
import type { Reader } from './reader';
import { withAccess } from './terms';
import type { MacroHead } from './text/source';

function titleOf({ arguments: given }: MacroHead): string {
  const words = given.flatMap((tokens) => (tokens.length === 1 ? tokens : []));
  const title = words.find(({ kind }) => kind === 'string');
  return title
    ? title.text.slice(1, -1)
    : words
        .slice(0, 2)
        .map(({ text }) => text)
        .join('.');
}

export function readMacroHead(reader: Reader, head: MacroHead, node: SyntaxNode): void {
  const { facts, source } = reader;
  const { macro, arguments: given } = head;
  const isTest = definesTest(macro.text);
  const written = source.text.slice(head.start, head.end).replaceAll(/\s+/g, ' ');
  const name = (isTest && titleOf(head)) || written;
  const kind = isTest ? 'test' : reader.inClass ? 'method' : 'function';
  const declaration = facts.publish(facts.declare(name, kind, isTest ? 0 : Trait.Decorated), macro, node);
  Object.assign(declaration, { parameters: [], returns: builtin('void') });
  declaration.traits |= Trait.AnyArity;
  const fixtureAt = isTest ? fixtureArgumentOf(macro.text) : -1;
  const fixture = given[fixtureAt];
  const self = facts.within(declaration, undefined, () => {
    facts.use(UseKind.Call, reader.name(macro.text), macro, macro.text, given.length);
    if (!isTest) for (const tokens of given) readTokens(reader, tokens);
    return fixture && withAccess(instance(readTokens(reader, fixture)), false);
  });
  facts.within(declaration, reader.scopeOver(self ? [self] : []), () => {
    reader.at({ self }, () => readBody(reader, declaration, node.child('body'), () => undefined));
  });
}
