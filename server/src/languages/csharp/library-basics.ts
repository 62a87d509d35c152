/** The runtime's numbers, text, tasks and delegates, as far as they decide which of the workspace's members is meant. */
import { words } from '../common/words';

const ARITHMETIC = words('Addition Subtraction Multiply Division Modulus BitwiseAnd BitwiseOr ExclusiveOr')
  .map((it) => `op_${it}`)
  .join('|');

const comparable = (name: string): string =>
  `IComparable, IComparable<${name}>, IEquatable<${name}>, IFormattable, IConvertible`;

/** Arithmetic on the narrow ones is done on `Int32`. */
function number(name: string, wide = name): string {
  return `final ${name}: ValueType, ${comparable(name)} {
    static ${wide} ${ARITHMETIC}(${wide}, ${wide}); static ${wide} op_LeftShift|op_RightShift(${wide}, Int32);
    static ${name} MaxValue|MinValue|Epsilon|NaN|PositiveInfinity|NegativeInfinity|Zero|One;
    static ${name} Parse(_, _?, _?); String ToString(_?, _?) }`;
}

const value = (name: string, members: string): string =>
  `final ${name}: ValueType, ${comparable(name)} { String ToString(_?, _?); ${members} }`;

const moment = (name: string): string =>
  value(
    name,
    `static ${name} Now|UtcNow|Today|MinValue|MaxValue|UnixEpoch; static ${name} Parse|ParseExact(_...);
     static TimeSpan op_Subtraction(${name}, ${name}); static ${name} op_Addition|op_Subtraction(${name}, TimeSpan);
     ${name} Add|AddDays|AddHours|AddMinutes|AddSeconds|AddMilliseconds|AddMonths|AddYears|AddTicks(_);
     ${name} ToUniversalTime|ToLocalTime(); DateTime Date|DateTime|UtcDateTime|LocalDateTime; Int64 Ticks;
     Int32 Year|Month|Day|Hour|Minute|Second|Millisecond|DayOfYear; TimeSpan TimeOfDay|Offset; DayOfWeek DayOfWeek`,
  );

const enumeration = (name: string): string => `final ${name}: Enum { static ${name} * }`;

const upTo = (count: number): string[][] =>
  Array.from({ length: count + 1 }, (_, length) => Array.from({ length }, (__, at) => `T${at}`));

const delegates = upTo(8).flatMap((taken) => [
  `Func<${[...taken, 'R'].join()}> = (${taken.join()})->R`,
  `Action${taken.length > 0 ? `<${taken.join()}>` : ''} = (${taken.join()})->void`,
]);

const tuples = upTo(8)
  .slice(1)
  .flatMap((items) => {
    const fields = items.map((it, at) => `${it} Item${at + 1}`).join('; ');
    const members = `{ ${fields}; void Deconstruct(${items.map((it) => `out ${it}`).join()}) }`;
    return [
      `final ValueTuple<${items.join()}>: ValueType ${members}`,
      `final Tuple<${items.join()}> ${members}`,
    ];
  });

export const basics: readonly string[] = [
  'Object { String ToString(); Type GetType(); Int32 GetHashCode(); Boolean Equals(Object); static Boolean Equals|ReferenceEquals(Object, Object) }',
  ...words(
    'ValueType ReferenceType IComparable IComparable<T> IEquatable<T> IFormattable IConvertible ICloneable',
  ),
  ...words('IDisposable IAsyncDisposable IFormatProvider IComparer<T> IEqualityComparer<T>'),
  'final void',
  'RefStruct: ValueType',
  `Enum: ValueType, IComparable, IFormattable, IConvertible { Boolean HasFlag(_); static <T> T Parse(_, _?);
    static <T> T[] GetValues(); static <T> T op_BitwiseOr|op_BitwiseAnd|op_ExclusiveOr(T, T) }`,
  'final Nullable<T>: ValueType { T Value; Boolean HasValue; T GetValueOrDefault(T?) }',
  ...words('Byte SByte Int16 UInt16').map((it) => number(it, 'Int32')),
  ...words('Int32 UInt32 Int64 UInt64 IntPtr UIntPtr Single Double Decimal').map((it) => number(it)),
  value(
    'Char',
    `static Int32 ${ARITHMETIC}(Int32, Int32); static Char ToUpper|ToLower|ToUpperInvariant|ToLowerInvariant(Char, _?)`,
  ),
  value('Boolean', 'static Boolean op_BitwiseAnd|op_BitwiseOr|op_ExclusiveOr(Boolean, Boolean)'),
  value('Guid', 'static Guid Empty; static Guid NewGuid(); static Guid Parse(_)'),
  ...words('DateTime DateTimeOffset DateOnly TimeOnly').map(moment),
  value(
    'TimeSpan',
    `static TimeSpan Zero|MinValue|MaxValue; static TimeSpan op_Addition|op_Subtraction(TimeSpan, TimeSpan);
     static TimeSpan FromDays|FromHours|FromMinutes|FromSeconds|FromMilliseconds|FromTicks|Parse(_...); Int64 Ticks;
     Int32 Days|Hours|Minutes|Seconds|Milliseconds; TimeSpan Add|Subtract(_); TimeSpan Negate|Duration();
     Double TotalDays|TotalHours|TotalMinutes|TotalSeconds|TotalMilliseconds`,
  ),
  'final CancellationToken: ValueType { static CancellationToken None; Boolean IsCancellationRequested }',
  'CancellationTokenSource: IDisposable { CancellationToken Token }',
  'final Index: ValueType',
  'final Range: ValueType',
  ...words('StringComparison DayOfWeek DateTimeKind BindingFlags RegexOptions HttpStatusCode').map(
    enumeration,
  ),
  `final String: IEnumerable<Char>, IComparable, IComparable<String>, IEquatable<String>, IConvertible, ICloneable {
    Int32 Length; Char [](Int32); String [](Range); static String Empty; Char[] ToCharArray(); String[] Split(_...);
    static String op_Addition(String, Object); static String op_Addition(Object, String);
    static String Format|Join|Concat(_...); static Boolean IsNullOrEmpty|IsNullOrWhiteSpace(String);
    String Trim|TrimStart|TrimEnd|Substring|Replace|Remove|Insert|PadLeft|PadRight|Normalize(_...);
    String ToUpper|ToLower|ToUpperInvariant|ToLowerInvariant(_?); Int32 IndexOf|LastIndexOf|IndexOfAny(_, _?, _?);
    Boolean StartsWith|EndsWith|Contains(_, _?); ReadOnlySpan<Char> AsSpan(_?, _?) }`,
  'final StringBuilder { Int32 Length; StringBuilder Append|AppendLine|AppendFormat|Insert|Replace|Clear(_...) }',
  'Type: MemberInfo { String Name|FullName|Namespace; Type BaseType; Type GetGenericTypeDefinition|GetElementType(); Type[] GetGenericArguments|GetInterfaces() }',
  'Exception { String Message|StackTrace; Exception InnerException }',
  'CultureInfo: IFormatProvider, ICloneable { static CultureInfo InvariantCulture|CurrentCulture|CurrentUICulture; static CultureInfo GetCultureInfo(_); String Name; CultureInfo Parent }',
  'Math { static <T> T Abs(T); static <T> T Min|Max(T, T); static Double Pow(_, _) }',
  'Convert { static Int32 ToInt32(_...); static Int64 ToInt64(_...); static Double ToDouble(_...); static Decimal ToDecimal(_...); static String ToString|ToBase64String(_...) }',
  'Path { static String Combine|GetFileName|GetDirectoryName|GetExtension|GetFullPath|GetTempPath(_...) }',
  'Environment { static String NewLine }',
  'Lazy<T> { T Value }',
  'AsyncLocal<T> { T Value }',
  'ThreadLocal<T>: IDisposable { T Value }',
  'IOptions<T> { T Value }',
  'IOptionsSnapshot<T>: IOptions<T> { T Get(_) }',
  'IOptionsMonitor<T> { T CurrentValue; T Get(_) }',
  'TaskAwaiter<T>: ValueType { T GetResult() }',
  `Task: IDisposable { TaskAwaiter<void> GetAwaiter(); Task ConfigureAwait(_); static Task CompletedTask;
    static Task Delay(_, _?); static <T> Task<T> FromResult(T) }`,
  'Task<T>: Task { T Result; TaskAwaiter<T> GetAwaiter(); Task<T> ConfigureAwait|WaitAsync(_) }',
  'final ValueTask: ValueType { TaskAwaiter<void> GetAwaiter(); ValueTask ConfigureAwait(_); Task AsTask() }',
  'final ValueTask<T>: ValueType { T Result; TaskAwaiter<T> GetAwaiter(); ValueTask<T> ConfigureAwait(_); Task<T> AsTask() }',
  'TaskCompletionSource<T> { Task<T> Task; void SetResult|TrySetResult(T) }',
  'Expression<F>: F, LambdaExpression { F Compile() }',
  'Predicate<T> = (T)->Boolean',
  'Comparison<T> = (T, T)->Int32',
  'Converter<T, R> = (T)->R',
  'EventHandler = (Object, EventArgs)->void',
  'EventHandler<T> = (Object, T)->void',
  ...delegates,
  ...tuples,
];
