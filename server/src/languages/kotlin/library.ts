/** Kotlin's standard library, as far as it carries the workspace's types or gives a lambda a receiver. */
import { Prelude } from '../../model/implicit';
import { words } from '../common/words';

const NUMBERS = words('int long float double');
const ARITHMETIC = 'plus|minus|times|div|rem|and|or|xor|coerceAtMost|coerceAtLeast';

/** What works alike on collections, sequences, arrays and flows. `gives` is the type of a transformed one. */
const transforms = (on: string, gives: string): string => `
  static <T> ${gives}<T> filter|filterNot|takeWhile|dropWhile|sortedBy|sortedByDescending|distinctBy|onEach(${on}, (T)->_);
  static <T> ${gives}<T> filterNotNull|distinct|reversed|sorted|shuffled|asReversed(${on});
  static <T> ${gives}<T> take|drop|takeLast|dropLast|plus|minus|sortedWith(${on}, _);
  static <R> ${gives}<R> filterIsInstance(${on.replace('T', '_')});
  static <T, R> ${gives}<R> map|mapNotNull(${on}, (T)->R);
  static <T, R> ${gives}<R> mapIndexed|mapIndexedNotNull(${on}, (int, T)->R);
  static <T, R> ${gives}<R> flatMap(${on}, (T)->Iterable<R>);
  static <T> void forEach|collect|collectLatest(${on}, (T)->void);
  static <T> void forEachIndexed(${on}, (int, T)->void);
  static <T> T first|last|single|firstOrNull|lastOrNull|singleOrNull|find|findLast|random(${on}, (T)->_ ?);
  static <T> T maxBy|minBy|maxByOrNull|minByOrNull(${on}, (T)->_);
  static <T> T getOrNull|elementAt(${on}, int);
  static <T> T component1|component2|component3(${on});
  static <T> boolean any|all|none(${on}, (T)->_ ?);
  static <T> int count|indexOfFirst|indexOfLast(${on}, (T)->_ ?);
  static <T, R> R sumOf|maxOf|minOf|maxOfOrNull|firstNotNullOf|firstNotNullOfOrNull(${on}, (T)->R);
  static <T, R> R fold(${on}, R, (R, T)->_);
  static <T, K> Map<K, List<T>> groupBy(${on}, (T)->K);
  static <T, K> Map<K, T> associateBy(${on}, (T)->K);
  static <T, V> Map<T, V> associateWith(${on}, (T)->V);
  static <T, K, V> Map<K, V> associate(${on}, (T)->Pair<K, V>);
  static <T> Pair<List<T>, List<T>> partition(${on}, (T)->_);
  static <T> String joinToString(${on}, _?, _?, _?, _?, _?, (T)->_ ?);
  static <T> List<T> toList|toMutableList(${on});
  static <T> Set<T> toSet|toMutableSet(${on});
  static <T> Sequence<T> asSequence(${on});
  static <T> T[] toTypedArray(${on});
  static <T> Iterable<IndexedValue<T>> withIndex(${on});`;

const extensions = `${Prelude.Extensions} {
  static <T, R> R let|use(T, (T)->R);
  static <T, R> R run(T, T.()->R);
  static <T> T apply(T, T.()->void);
  static <T> T also|takeIf|takeUnless(T, (T)->_);
  static <T, R> Result<R> runCatching(T, T.()->R);
  static <A, B> Pair<A, B> to(A, B);
  static <T> T orEmpty(T);
  static <T> List<T> asList(T[]);
  static _ launch|async(_, _?, _?, CoroutineScope.()->_);
  static <T> T get(T[], int);
  static <T> Iterator<T> iterator(T[]);
  static <K, V> Iterator<Entry<K, V>> iterator(Map<K, V>);
  static <K, V> K component1(Entry<K, V>);
  static <K, V> V component2(Entry<K, V>);
  static <K, V> V getValue(Map<K, V>, _);
  static <K, V> V getOrPut|getOrElse(Map<K, V>, _, ()->_);
  static <K, V> void forEach(Map<K, V>, (Entry<K, V>)->void);
  static <K, V, R> List<R> map|mapNotNull(Map<K, V>, (Entry<K, V>)->R);
  static <K, V, R> Map<K, R> mapValues(Map<K, V>, (Entry<K, V>)->R);
  static <K, V> Map<K, V> filter|filterNot(Map<K, V>, (Entry<K, V>)->_);
  static <K, V> Map<K, V> toMap|toMutableMap(Map<K, V>);
  static String trim|trimIndent|trimMargin|trimStart|trimEnd|lowercase|uppercase|removePrefix|removeSuffix|repeat|take|drop|plus|substringAfter|substringBefore(String, _?);
  static String replace|padStart|padEnd(String, _, _?);
  static List<String> split|lines(String, _...);
  static byte[] toByteArray|encodeToByteArray(String, _?);
  static int toInt(_, _?); static long toLong(_, _?); static byte toByte(_); static double toDouble(_);
  static Iterable<int> rangeTo|rangeUntil|until|downTo(int, int);
  ${NUMBERS.map((it) => `static ${it} ${ARITHMETIC}(${it}, ${it});`).join(' ')}
  ${transforms('Iterable<T>', 'List')}
  ${transforms('T[]', 'List')}
  ${transforms('Sequence<T>', 'Sequence')}
  ${transforms('Flow<T>', 'Flow')}
}`;

const functions = `${Prelude.Functions} {
  static <T, R> R with(T, T.()->R);
  static <R> R run(()->R);
  static <R> R synchronized(_, ()->R);
  static <R> Result<R> runCatching(()->R);
  static <T> Lazy<T> lazy(_?, ()->T);
  static void repeat(int, (int)->void);
  static <T> T requireNotNull|checkNotNull(T, ()->_ ?);
  static <T> T assertNotNull(T, _?);
  static <T> List<T> listOf|listOfNotNull|mutableListOf|arrayListOf|emptyList(T...);
  static <T> Set<T> setOf|mutableSetOf|hashSetOf|linkedSetOf|emptySet(T...);
  static <T> Sequence<T> sequenceOf(T...);
  static <T> T[] arrayOf|emptyArray(T...);
  static <K, V> Map<K, V> mapOf|mutableMapOf|hashMapOf|linkedMapOf|emptyMap(Pair<K, V>...);
  static <A, B> Pair<A, B> Pair(A, B);
  static <T> List<T> List|MutableList(int, (int)->T);
  static <T> T[] Array(int, (int)->T);
  ${words('Byte Int Long Char')
    .map((it) => `static ${it.toLowerCase()}[] ${it}Array|${it.toLowerCase()}ArrayOf(_...);`)
    .join(' ')}
  static <T> MutableStateFlow<T> MutableStateFlow(T);
  static String buildString(_?, StringBuilder.()->void);
  static <T> List<T> buildList(_?, List<T>.()->void);
  static <T> Set<T> buildSet(_?, Set<T>.()->void);
  static <K, V> Map<K, V> buildMap(_?, Map<K, V>.()->void);
  static <T> Flow<T> flow(FlowCollector<T>.()->void);
  static <T> Sequence<T> sequence(SequenceScope<T>.()->void);
  static <R> R runBlocking|coroutineScope|supervisorScope|withContext|withTimeout(_?, CoroutineScope.()->R);
  static _ runTest|launch|async(_?, _?, CoroutineScope.()->_);
  static <T> T assertFailsWith|assertThrows|shouldThrow(_?, ()->_);
  static <T> T minOf|maxOf(T...);
}`;

const properties = `${Prelude.Properties} {
  static <T> int size|length|lastIndex|ordinal(T);
  static <T> Iterable<int> indices(T);
  static <K, V> Set<K> keys(Map<K, V>);
  static <K, V> Collection<V> values(Map<K, V>);
  static <K, V> Set<Entry<K, V>> entries(Map<K, V>);
}`;

export const library: readonly string[] = [
  extensions,
  functions,
  properties,
  ...words('Boolean Byte Short Long Float Double').map((it) => `${it} = ${it.toLowerCase()}`),
  'Integer = int',
  'Character = char',
  'final #integer',
  // No lambda stands for one, as it can in Java.
  'Iterable<out T> { Iterator<T> iterator() }',
  'final Pair<out A, out B> { A first; B second; A component1(); B component2() }',
  'final IndexedValue<out T> { int index; T value; int component1(); T component2() }',
  'Lazy<out T> { T value; T getValue(_, _) }',
  'final Result<out T> { T getOrNull|getOrThrow(); Self onSuccess((T)->void); Self onFailure((Throwable)->void) }',
  'Sequence<out T> { Iterator<T> iterator() }',
  'SequenceScope<T> { void yield|yieldAll(_) }',
  'Flow<out T>',
  'FlowCollector<T> { void emit(T) }',
  'StateFlow<out T>: Flow<T> { T value }',
  'MutableStateFlow<T>: StateFlow<T> { void update((T)->_) }',
  'CoroutineScope { _ coroutineContext }',
];

/** Outside functions whose lambdas have no receiver: the rest of the standard library, and the JVM's callbacks. */
export const PLAIN_CALLEES = new RegExp(
  `^(?:${words(String.raw`
    (?:map|flatMap|filter|forEach|associate|group|sort|reduce|fold|zip|windowed|chunked|sum|compare|then|compute)(?:[A-Z]\w*|ed\w*)?
    let also use\w* withLock require check assert\w* should(?:Not)?Throw\w* if(?:Empty|Blank) getOr\w+ orElse\w* removeAll removeIf
    retainAll replaceFirstChar replace trim\w* any all none count find first\w* last\w* on(?:Success|Failure|Each)
    measure\w*Time\w* generateSequence thread Thread Runnable Callable Comparator submit execute post postDelayed
    (?:set|add)\w*Listener observe combine update remember\w* derivedStateOf suspend\w*Coroutine
  `).join('|')})$`,
);
