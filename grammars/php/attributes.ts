/** Attributes, and the docblock annotations that came before them. */
import { member, UNKNOWN, type DraftDeclaration } from '../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import { readCall } from './arguments';
import type { Tag } from './docblocks';
import { lastPart } from './names';
import type { Reader } from './reader';
import { argumentsOf, stringValue } from './strings';
import { classNamed } from './types';

const TEST_HOOK = /^(?:before|after)(?:class)?$/i;
/** Capitalised tags that are notes to people and linters. */
const REMARK = /^(?:[A-Z]+|Todo|Note|See|Author|Param|Return|Var|Deprecated|InheritDoc|SuppressWarnings)$/;

const attributesOf = (node: SyntaxNode): SyntaxNode[] =>
  node.child('attributes')?.children.flatMap(({ children }) => children) ?? [];

/** `provide` or `Other::provide`. The runner calls it to make a test's arguments. */
function useProvider(reader: Reader, written: string, at: Span): void {
  const { facts, names } = reader;
  const [, owner, method] = /^(?:([\w\\]+)::)?(\w+)/.exec(written) ?? [];
  if (!method) return;
  const of = owner ? names.classAt(owner.replace(/^\\/, ''), false) : (reader.self ?? UNKNOWN);
  facts.use(UseKind.Implicit, member(of, method.toLowerCase()), at, method);
  facts.use(UseKind.Mention, member(of, method.toLowerCase()), at, method);
}

/** Without `subject`, as on a parameter, the attributes only use what they name. */
export function readAttributes(
  reader: Reader,
  node: SyntaxNode,
  subject: DraftDeclaration | undefined,
): void {
  const { facts, names } = reader;
  for (const attribute of attributesOf(node)) {
    if (!attribute.first) continue;
    const named = classNamed(reader, attribute.first, false);
    facts.within(subject ?? facts.owner, undefined, () => {
      readCall(reader, attribute, named, UseKind.Decorate);
      const [argument] = argumentsOf(attribute);
      if (argument && named.name === 'DataProvider')
        useProvider(reader, stringValue(argument) ?? '', argument);
    });
    if (!subject) continue;
    const absolute = names.absolute(attribute.first.text);
    if (absolute === 'PHPUnit\\Framework\\Attributes\\Test') subject.traits |= Trait.TestCase;
    facts.annotate(subject, absolute, attribute.first, named.term);
  }
}

export function readAnnotations(reader: Reader, tags: readonly Tag[], subject: DraftDeclaration): void {
  const { facts, names } = reader;
  facts.within(subject, undefined, () => {
    for (const { name, at, text, offset } of tags) {
      if (name === 'test') subject.traits |= Trait.TestCase;
      else if (TEST_HOOK.test(name)) subject.traits |= Trait.TestHook;
      else if (name === 'dataProvider') useProvider(reader, text, { start: offset, end: offset });
      else if (/^[A-Z]/.test(name) && !REMARK.test(name)) {
        const absolute = names.absolute(name);
        const term = facts.use(UseKind.Mention, names.classAt(absolute, false), at, lastPart(name));
        facts.annotate(subject, absolute, at, term);
        for (const [, word = ''] of text.matchAll(/"([\w\\:]+)"/g)) facts.noteString(word, at);
      }
    }
  });
}
