/** What the compiler, the runtime and test runners call by its name or its attribute. */
import type { DraftDeclaration } from '../../server/src/extract/draft';
import type { Span } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import type { Reader } from './reader';

const TEST = /^(?:\w*(?:Fact|Theory)|Test|TestCase|TestCaseSource|\w*TestMethod|UnityTest|AvaloniaTest)$/;

/** Those of the patterns behind `foreach`, `using`, `await`, deconstruction, ranges and interpolated strings. */
const PATTERN_MEMBER = new RegExp(
  `^(?:${[
    'Get(?:Async)?Enumerator|MoveNext(?:Async)?|Current|Dispose(?:Async)?|Deconstruct|GetPinnableReference',
    'GetAwaiter|GetResult|IsCompleted|(?:Unsafe)?OnCompleted|AppendLiteral|AppendFormatted',
  ].join('|')})$`,
);

/** By the name of an interface of the runtime: its members, which outside code calls. */
const INTERFACE_MEMBERS: Readonly<Record<string, RegExp | undefined>> = {
  IEquatable: /^Equals$/,
  IComparable: /^CompareTo$/,
  IComparer: /^Compare$/,
  IEqualityComparer: /^(?:Equals|GetHashCode)$/,
  IEnumerator: /^Reset$/,
  IEnumerable: /^Add$/,
  ICloneable: /^Clone$/,
  IFormattable: /^ToString$/,
  IFormatProvider: /^GetFormat$/,
};
const ANY_INTERFACE_MEMBER = /^(?:Equals|CompareTo|Compare|GetHashCode|Reset|Add|Clone|ToString|GetFormat)$/;

/** Whether a member that is not private is called without its name being written. */
export function isCalledImplicitly({ place: { host } }: Reader, name: string): boolean {
  if (PATTERN_MEMBER.test(name)) return true;
  if (!host || !ANY_INTERFACE_MEMBER.test(name)) return false;
  // Its other parts, its bases and its subclasses may list the interface too.
  const bases = host.node.childOfType('base_list')?.text.match(/\w+/g) ?? [];
  const isListed = bases.some(
    (it) => INTERFACE_MEMBERS[it]?.test(name) ?? !Object.hasOwn(INTERFACE_MEMBERS, it),
  );
  return (
    isListed ||
    host.declaration.signature !== undefined ||
    (name === 'Equals' && host.node.type === 'record_declaration')
  );
}

/** The types around a test are in use, even those that only group others. */
export function noteTest({ place }: Reader, target: DraftDeclaration, attribute: string): void {
  if (target.kind !== 'method' || !TEST.test(attribute)) return;
  target.traits |= Trait.TestCase;
  for (let host = place.host; host; host = host.outer) host.declaration.traits |= Trait.TestHook;
}

/** Which overload a call means rests on types that may be from outside, so an unused one is not certainly dead. */
export function noteOverloads({ facts }: Reader, type: DraftDeclaration, at: Span): void {
  for (const meaning of type.members?.values() ?? []) {
    const methods =
      meaning.op === 'either' ? meaning.args.flatMap((it) => facts.declarationOf(it) ?? []) : [];
    const counts = methods.map(({ parameters = [] }) => {
      const isOpen = parameters.some(
        (it) => (facts.declarations[it]?.traits ?? 0) & (Trait.Optional | Trait.Rest),
      );
      return isOpen ? undefined : parameters.length;
    });
    for (const [index, method] of methods.entries()) {
      const own = counts[index];
      const isRivalled = counts.some(
        (it, other) => other !== index && (it === own || it === undefined || own === undefined),
      );
      if (method.kind === 'method' && isRivalled) facts.annotate(method, '<overloaded>', at);
    }
  }
}
