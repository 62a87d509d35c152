/** pytest gives a test's parameter the result of the fixture of that name. */
import { declared, resultOf, Scope, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import { lastName, stringValue } from './nodes';
import type { Reader } from './reader';

/** Nearest first: beside the file, above its package, and wherever pytest puts one on the path. */
const CONFTESTS = ['.conftest', '..conftest', '...conftest', '....conftest', 'conftest'];

const argumentsOf = (decorator: SyntaxNode): readonly SyntaxNode[] =>
  decorator.first?.child('arguments')?.children ?? [];

/** The name that a function is requested by, if it is a fixture. */
export function fixtureName(name: string, decorators: readonly SyntaxNode[]): string | undefined {
  const decorator = decorators.find(({ first }) => lastName(first) === 'fixture');
  const renamed = decorator && argumentsOf(decorator).find((it) => it.child('name')?.text === 'name');
  return decorator && (stringValue(renamed?.child('value')) ?? name);
}

/** Whether the runner gives the fixture to every test that can see it. */
export const isAutomatic = (decorators: readonly SyntaxNode[]): boolean =>
  decorators
    .flatMap(argumentsOf)
    .some((it) => it.child('name')?.text === 'autouse' && it.child('value')?.text !== 'False');

/** The fixtures that the functions of a module or a class can ask for. */
function fixturesIn(reader: Reader, container: DraftDeclaration): Scope {
  const { facts, fixtures } = reader;
  const known = fixtures.get(container);
  if (known) return known;
  const outer = facts.declarations[container.parent];
  const scope = new Scope('block', outer && fixturesIn(reader, outer));
  if (!outer) scope.sources = CONFTESTS.map((name) => facts.import(name));
  fixtures.set(container, scope);
  return scope;
}

export function defineFixture(reader: Reader, name: string, fixture: DraftDeclaration): void {
  const { facts } = reader;
  fixturesIn(reader, facts.owner).bind(name, declared(fixture));
  if (name !== fixture.name && facts.owner === facts.module)
    facts.addMember(facts.module, name, declared(fixture));
  if (!(fixture.traits & Trait.Generator)) return;
  // What it yields is what a test gets.
  fixture.traits &= ~Trait.Generator;
  fixture.returns &&= { op: 'element', of: fixture.returns };
}

function parametrized(decorators: readonly SyntaxNode[]): string[] {
  return decorators.flatMap((decorator) =>
    lastName(decorator.first) === 'parametrize' ? (argumentsOf(decorator)[0]?.text.match(/\w+/g) ?? []) : [],
  );
}

/** Gives what a parameter's fixture makes, and records the call. */
export type Requester = (parameter: SyntaxNode) => Draft | undefined;

export function fixtureRequester(
  reader: Reader,
  taker: DraftDeclaration,
  decorators: readonly SyntaxNode[],
): Requester {
  const { facts } = reader;
  const container = facts.owner;
  // A fixture that asks for its own name overrides another, which is not followed.
  const given = [taker.name, 'self', 'cls', ...parametrized(decorators)];
  const request = (name: string, at: SyntaxNode) =>
    facts.use(UseKind.Implicit, facts.name(name, fixturesIn(reader, container)), at, '');
  for (const mark of decorators.filter(({ first }) => lastName(first) === 'usefixtures')) {
    for (const argument of argumentsOf(mark)) {
      const name = stringValue(argument);
      if (name) facts.within(taker, undefined, () => request(name, argument));
    }
  }
  return (parameter) =>
    given.includes(parameter.text) ? undefined : resultOf(request(parameter.text, parameter));
}
