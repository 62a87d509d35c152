import type { Container, Semantics } from '../../model/semantics';
import { named, words } from '../common/words';

/** PHP calls their methods only by the names that `frameworks/language.ts` lists. */
export const INERT_TYPES = `
  Exception Error ErrorException Throwable TypeError ValueError LogicException RuntimeException DomainException
  InvalidArgumentException LengthException OutOfRangeException OutOfBoundsException OverflowException RangeException
  UnderflowException UnexpectedValueException BadFunctionCallException BadMethodCallException JsonException stdClass
  Stringable Countable ArrayAccess Traversable Iterator IteratorAggregate JsonSerializable Serializable
`;

const FINAL_TYPES = `
  Closure Generator WeakMap WeakReference Fiber DateTime DateTimeImmutable DateTimeInterface DateTimeZone
  DateInterval DatePeriod ArrayObject ArrayIterator SplObjectStorage SplQueue SplStack SplFileInfo SplFileObject
  PDO PDOStatement mysqli DOMDocument DOMElement DOMNode DOMXPath SimpleXMLElement ZipArchive ReflectionClass
  ReflectionObject ReflectionMethod ReflectionFunction ReflectionProperty ReflectionParameter ReflectionNamedType
`;

const containers = new Map<string, Container>([
  ['array', { element: 0, index: 0 }],
  // The type of which PHP's own functions and constants are members.
  ...named('standard int float bool void never null false true', {}),
  // A string may be the name of any class, and code may count on a subclass without a test.
  ...named(`string Model ${INERT_TYPES}`, { member: 0 }),
]);

export const semantics: Semantics = {
  builtins: new Set(words(`${INERT_TYPES} ${FINAL_TYPES}`)),
  openGlobals: new Set(),
  containers,
  typeOperators: new Map(),
  inertBases: new Set(),
  commonMethods: new Set(words('getmessage getcode getline getfile getprevious gettrace format')),
  storingMethods: new Set(),
  fetchingMethods: new Set(),
  invokingMethods: new Set(),
  bindingMethods: new Set(),
  constructors: ['__construct'],
  classesAreValues: true,
  protocol: { call: ['__invoke'], index: ['offsetget'], iterate: ['getiterator'] },
  promise: '',
  tuple: 'tuple',
  guardName: /^$/,
  starsBindLocally: false,
  passesThroughStar: () => true,
  publishesByDefault: () => true,
  sharing: 'workspace',
  ignoresCase: true,
  callsUndeclared: true,
  routePrefix: (path) => (/(?:^|\/)routes\/api\.php$/.test(path) ? '/api' : ''),
};
