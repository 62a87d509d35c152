/** Calls, lambdas and tests, once their syntax is read. */
import {
  declared,
  NOTHING,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../../server/src/extract/syntax';
import { ANY_COUNT, Trait, UseKind } from '../../../server/src/model/facts';
import { Asked, Sought } from '../../../server/src/model/implicit';
import { Label } from '../../../server/src/model/nominal';
import { noteFrameworkCall } from '../../jvm/framework-calls';
import { asked, type Naming, type SoughtReader } from './reader';

export interface Passed {
  /** Reads it, given the type that the callee expects. */
  read(expected: Draft): Draft;
  /** A parameter's name, or a `Label`. */
  label?: string;
  node?: SyntaxNode;
}

interface Called extends Naming {
  kind?: UseKind;
  typeArguments?: Draft[];
  /** What stands before the dot: its text, or the name of the method if it is a call. */
  receiver?: string;
}

export const given = (value: Draft): Passed => ({ read: () => value });

/** Records a call, and gives its result. */
export function call<R extends SoughtReader<R>>(reader: R, callee: Called, passed: readonly Passed[]): Draft {
  const { facts } = reader;
  const { term, at, name, kind = UseKind.Call, typeArguments = [] } = callee;
  const labels = passed.some(({ label }) => label) ? passed.map(({ label = '' }) => label).join() : undefined;
  const chosen: Draft = {
    op: 'chosen',
    of: term,
    args: [],
    at: typeArguments.length || undefined,
    name: labels,
  };
  const values = passed.map((it, position) => it.read({ op: 'expected', of: chosen, at: position }));
  chosen.args = [...values, ...typeArguments];
  const spreads = passed.some(({ label }) => label === Label.Spread);
  const keywords = passed.map(({ label }) =>
    label === Label.Spread || label === Label.Trailing ? undefined : label,
  );
  const handed = values.map((value, position) => ({ value, position, keyword: keywords[position] }));
  facts.use(kind, chosen, at, name, spreads ? ANY_COUNT : values.length, handed);
  if (kind === UseKind.Call && term.op === 'member') {
    facts.use(UseKind.Mention, asked(Asked.Through, chosen), at, name);
    const argumentAt = (position: number) => {
      const [value, node] = [values[position], passed[position]?.node];
      return value && node && { value, text: reader.textOf(value), written: node.text, at: node };
    };
    noteFrameworkCall(facts, reader.imports, { name, at, receiver: callee.receiver, argumentAt });
  }
  return { op: 'call', of: chosen, at: values.length };
}

/** A call that syntax stands for, as `a + b` does for `plus`. */
export function operate<R extends SoughtReader<R>>(
  reader: R,
  on: Draft,
  name: string,
  at: Span,
  passed: readonly Passed[] = [],
): Draft {
  const term = reader.selected(on, name, Sought.Operator | Sought.Present);
  return call(reader, { term, at, name: '', kind: UseKind.Implicit }, passed);
}

/** A call of a value that has no name, as of another call's result. */
export function callValue<R extends SoughtReader<R>>(
  reader: R,
  value: Draft,
  at: Span,
  passed: readonly Passed[],
): Draft {
  const term = reader.selected(value, Asked.Itself);
  return call(reader, { term, at, name: '', kind: UseKind.Implicit }, passed);
}

/** A function that is written where it is used. `read` declares its parameters, and gives its body's value. */
export function lambda<R extends SoughtReader<R>>(
  reader: R,
  read: (declaration: DraftDeclaration) => Draft | undefined,
): Draft {
  const declaration = reader.facts.declare('', 'function');
  declaration.parameters = [];
  const result = reader.inside(declaration, {}, () => read(declaration));
  if (result) (declaration.results ??= []).push(result);
  return declared(declaration);
}

/** Parameter `position` of a lambda that is passed as `expected`. Where it has none, that is `otherwise`. */
export const lambdaParameter = (expected: Draft | undefined, position: number, otherwise = UNKNOWN): Draft =>
  expected ? asked(Asked.Parameter, expected, position, [otherwise]) : UNKNOWN;

/** The value of an expression that has one of several. */
export function oneOf(values: readonly Draft[]): Draft {
  const given = values.filter((it) => it !== NOTHING);
  return given.length > 1
    ? { op: 'cast', of: { op: 'either', args: given }, args: given }
    : (given[0] ?? NOTHING);
}

/** Reads a test or a group of tests, which is a symbol named by the string `title`. */
export function readTest<R extends SoughtReader<R>>(
  reader: R,
  title: SyntaxNode,
  whole: Span,
  read: () => void,
): Draft {
  const [, opening = '', text = title.text] = /^(\w*"(?:"")?)([^]*?)"+$/.exec(title.text) ?? [];
  const test = reader.facts.declare(
    text.replaceAll(/\\(["'\\])/g, '$1').replaceAll(/\s+/g, ' '),
    'test',
    Trait.Handed,
  );
  reader.facts.publish(test, { start: title.start + opening.length, end: title.end }, whole);
  reader.inside(test, {}, read);
  return UNKNOWN;
}
