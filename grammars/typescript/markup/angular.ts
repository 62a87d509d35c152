/** Angular's templates, whose bare names are members of their component. */
import type { FactsBuilder } from '../../../server/src/extract/builder';
import { declared, instance, member, perhaps, type Draft } from '../../../server/src/extract/draft';
import type { DraftDeclaration } from '../../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../../server/src/extract/syntax';
import { keyName } from '../nodes';
import { readChains } from './chains';
import { interpolationsIn, Scanner, textOf, type Dialect, type Token } from './scanner';

/** A module's member for the instances of its classes that have a template in another file. */
export const TEMPLATE_OWNER = '#template';

export const ANGULAR: Dialect = { braces: 'double', blocks: true };

const BINDING = /^(?:[[(*]|(?:bind|on|bindon)-)/;
const VARIABLE = /^(?:#|let-|ref-)([\w$]+)/;
const DECLARATION = /(?:\b(?:let|as)\s+|@for\s*\(\s*)([\w$]+)|,\s*([\w$]+)\s*=\s*\$/g;
/** The words of the syntax in a block or after a `*`. */
const SYNTAX = /^(?:if|else|for|switch|case|defer|let|as|of|track|when|\$\w+)$/;

function readExpressions(
  facts: FactsBuilder,
  spans: readonly Span[],
  self: Draft,
  locals: Set<string>,
): void {
  const meaningOf = (name: string): Draft => {
    if (name === 'this') return self;
    // A variable is taken to hold for the whole template, so the member that it hides stays possible.
    return locals.has(name) || SYNTAX.test(name) ? perhaps(member(self, name)) : member(self, name);
  };
  for (const span of spans) readChains(facts, span, meaningOf);
}

/** `selfOf` is asked only if there is something to read. */
export function readAngularTemplate(facts: FactsBuilder, tokens: Iterable<Token>, selfOf: () => Draft): void {
  const { text } = facts.tree;
  const spans: Span[] = [];
  const locals = new Set<string>();
  for (const token of tokens) {
    if (token.is === 'expression' || token.is === 'block') spans.push(token);
    for (const { name, value } of token.is === 'tag' ? token.attributes : []) {
      locals.add(VARIABLE.exec(name)?.[1] ?? '');
      if (value) spans.push(...(BINDING.test(name) ? [value] : interpolationsIn(text, value)));
    }
  }
  for (const span of spans)
    for (const [, name, alias] of textOf(text, span).matchAll(DECLARATION)) locals.add(name ?? alias ?? '');
  if (spans.length > 0) readExpressions(facts, spans, selfOf(), locals);
}

const contentOf = (node: SyntaxNode | undefined): Span | undefined =>
  node?.type === 'string' || node?.type === 'template_string'
    ? { start: node.start + 1, end: node.end - 1 }
    : undefined;

/** Reads the code that the strings of `@Component({…})` or `@Directive({…})` hold. */
export function readComponentMetadata(
  facts: FactsBuilder,
  metadata: SyntaxNode,
  owner: DraftDeclaration,
): void {
  const self = instance(declared(owner));
  for (const entry of metadata.children) {
    const [key, value] = [keyName(entry.child('key') ?? entry), entry.child('value')];
    const template = key === 'template' ? contentOf(value) : undefined;
    if (template) {
      readAngularTemplate(facts, new Scanner(facts.tree.text, template, ANGULAR).tokens(), () => self);
    } else if (key === 'templateUrl') {
      facts.addAlternative(facts.module, TEMPLATE_OWNER, self);
    } else if (key === 'host') {
      const bindings = value?.children.filter((it) => BINDING.test(keyName(it.child('key')) ?? '')) ?? [];
      readExpressions(
        facts,
        bindings.flatMap((it) => contentOf(it.child('value')) ?? []),
        self,
        new Set(),
      );
    }
    // A template that is put together elsewhere may name any member.
    if (key === 'template' && (!template || value?.childOfType('template_substitution')))
      facts.reflections.push({ among: 'members', of: self, line: facts.lines.lineAt(entry.start) });
  }
}
