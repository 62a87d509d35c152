import { declared, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import { readCall } from './calls';
import { named } from './names';
import { isPath, lastName } from './nodes';
import type { Reader } from './reader';

const INERT = [
  'abstractmethod',
  'asynccontextmanager',
  'cache',
  'contextmanager',
  'deprecated',
  'final',
  'lru_cache',
  'no_type_check',
  'override',
  'runtime_checkable',
  'total_ordering',
  'unique',
  'wraps',
];

/** The standard decorators, which register nothing. Any other may hand the definition to a framework. */
const KNOWN = new Map<string, number>([
  ...INERT.map((name): [string, number] => [name, 0]),
  ['staticmethod', Trait.Static],
  ['classmethod', Trait.Static | Trait.TakesReceiver],
  ['property', Trait.Getter],
  ['cached_property', Trait.Getter],
  ['abstractproperty', Trait.Getter],
  ['getter', Trait.Getter],
  ['setter', Trait.Setter],
  ['deleter', Trait.Setter | Trait.Implicit],
  ['overload', Trait.Bodyless],
  ['dataclass', Trait.GeneratedConstructor],
  ['define', Trait.GeneratedConstructor | Trait.Decorated],
  ['frozen', Trait.GeneratedConstructor | Trait.Decorated],
  ['s', Trait.GeneratedConstructor | Trait.Decorated],
]);
const ACCESSOR_PARTS = new Set(['getter', 'setter', 'deleter']);

const traitsOfDecorator = (expression: SyntaxNode | undefined): number =>
  KNOWN.get(lastName(expression)) ?? Trait.Decorated | Trait.AnyArity;

export function traitsOfDecorators(decorators: readonly SyntaxNode[]): number {
  return decorators.reduce((traits, { first }) => traits | traitsOfDecorator(first), 0);
}

export function readDecorators(
  reader: Reader,
  decorators: readonly SyntaxNode[],
  target: DraftDeclaration,
): void {
  const { facts } = reader;
  const passed = [{ value: declared(target), position: 0 }];
  facts.within(target, undefined, () => {
    for (const { first: expression } of decorators) {
      // `@x.setter` does not run the getter `x`.
      if (!expression || (expression.type === 'attribute' && ACCESSOR_PARTS.has(lastName(expression))))
        continue;
      const annotate = (term: Draft): void => {
        const written = expression.child('function') ?? expression;
        if (traitsOfDecorator(expression) & Trait.Decorated || lastName(written) === 'override')
          facts.annotate(target, isPath(written) ? written.text : lastName(written), expression, term);
      };
      if (expression.type === 'call') {
        const made = readCall(reader, expression, UseKind.Decorate);
        annotate(made.op === 'call' ? made.of : made);
        facts.use(UseKind.Decorate, made, expression, '', 1, passed);
      } else {
        const found = named(reader, expression) ?? {
          term: reader.read(expression),
          at: expression,
          name: '',
        };
        annotate(found.term);
        facts.use(UseKind.Decorate, found.term, found.at, found.name, 1, passed);
      }
    }
  });
}
