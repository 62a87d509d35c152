import { Conversion, type Nominal } from '../../model/nominal';
import type { Container, Semantics } from '../../model/semantics';
import { named, words } from '../common/words';
import { basics } from './library-basics';
import { collections } from './library-collections';

/** A Razor page is served at its path below `Pages`. */
function pagePathOf(path: string): string | undefined {
  const [, area = '', page] = /(?:^|\/)(?:Areas\/([^/]+)\/)?Pages\/(.+)\.cshtml\.cs$/.exec(path) ?? [];
  return page && `/${area}/${page.replace(/(?:^|\/)Index$/, '')}`;
}

const REALS = 'Single Double Decimal';
/** The numbers that each converts to without a cast. */
const WIDER = new Map(
  Object.entries({
    SByte: `Int16 Int32 Int64 IntPtr ${REALS}`,
    Byte: `Int16 UInt16 Int32 UInt32 Int64 UInt64 IntPtr UIntPtr ${REALS}`,
    Int16: `Int32 Int64 IntPtr ${REALS}`,
    UInt16: `Int32 UInt32 Int64 UInt64 IntPtr UIntPtr ${REALS}`,
    Char: `UInt16 Int32 UInt32 Int64 UInt64 ${REALS}`,
    Int32: `Int64 IntPtr ${REALS}`,
    UInt32: `Int64 UInt64 UIntPtr ${REALS}`,
    Int64: REALS,
    UInt64: REALS,
    IntPtr: `Int64 ${REALS}`,
    UIntPtr: `UInt64 ${REALS}`,
    Single: 'Double',
    DateTime: 'DateTimeOffset',
  }).map(([from, to]) => [from, new Set(words(to))]),
);
/** A constant converts to these too. */
const NARROWER = new Set(words('SByte Byte Int16 UInt16 UInt32 UInt64 UIntPtr Index'));

function converts(from: string, to: string): Conversion | undefined {
  if (WIDER.get(from)?.has(to)) return Conversion.Yes;
  if ((from === 'Int32' && NARROWER.has(to)) || (from === 'Int64' && to === 'UInt64'))
    return Conversion.Maybe;
  if (to.endsWith('Span') && to !== 'TimeSpan' && /^(?:String|\[\]|Span)$/.test(from))
    return Conversion.Maybe;
  if (to === 'Exception') return from.endsWith('Exception') ? Conversion.Yes : Conversion.No;
  return undefined;
}

/** The members of these are known by their names, so a type's other methods are not theirs. */
const KNOWN_INTERFACE =
  /^I(?:(?:Async)?(?:Disposable|Enumerable|Enumerator)|Equatable|Comparable|(?:Equality)?Comparer|Cloneable|Formattable|FormatProvider|NotifyPropertyChang\w+)$/;

const nominal: Nominal = {
  library: [...basics, ...collections],
  top: 'Object',
  void: 'void',
  converts,
  // A class calls only the methods that override its own.
  callsBack: (name) => /^I[A-Z]/.test(name) && !KNOWN_INTERFACE.test(name),
  nearestWins: true,
  valueTypes: { base: 'ValueType', wrapper: 'Nullable', opposite: 'ReferenceType', unboxed: 'RefStruct' },
};

export const semantics: Semantics = {
  builtins: new Set(),
  openGlobals: new Set(),
  // What holds no function need not be followed.
  containers: new Map([
    ...named<Container>(
      'String Boolean Char Byte Int32 Int64 Single Double Decimal void Guid DateTime TimeSpan',
      {},
    ),
    ...named<Container>('DateTimeOffset CancellationToken Type Exception Nullable Task ValueTask', {}),
    ...named<Container>('[] List IList IEnumerable IReadOnlyList ICollection Dictionary IDictionary', {}),
  ]),
  typeOperators: new Map(),
  inertBases: new Set(words('ValueType RefStruct Enum')),
  commonMethods: new Set(
    words(`
      Add AddRange All Any Append Clear Clone Close CompareTo Contains ContainsKey CopyTo Count Create Dispose EndsWith
      Equals First FirstOrDefault Flush Format Get GetEnumerator GetHashCode GetType GetValue IndexOf Insert Invoke Join
      Key Length Name Parse Read Remove Replace Select Set Split StartsWith ToArray ToList ToString Trim TryAdd
      TryGetValue TryParse Value Where Write WriteLine
    `),
  ),
  storingMethods: new Set(words('Add TryAdd Insert Push Enqueue')),
  fetchingMethods: new Set(words('First FirstOrDefault GetValueOrDefault Peek Pop Dequeue')),
  invokingMethods: new Set(words('Invoke')),
  bindingMethods: new Set(),
  constructors: ['<constructor>'],
  classesAreValues: true,
  protocol: {
    iterate: ['GetEnumerator.Current', 'GetAsyncEnumerator.Current'],
    await: ['GetAwaiter.GetResult'],
  },
  promise: 'Task',
  tuple: 'ValueTuple',
  guardName: /^$/,
  starsBindLocally: false,
  passesThroughStar: () => true,
  publishesByDefault: () => true,
  sharing: 'workspace',
  marksVirtual: true,
  nominal,
  routePrefix: pagePathOf,
};
