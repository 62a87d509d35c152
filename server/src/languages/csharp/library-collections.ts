/** The runtime's collections, and LINQ. Its operators are extensions, but are described here as members. */
import { words } from '../common/words';

/** The operators that keep the kind of their sequence. */
const operators = (sequence: string): string => `
  ${sequence}<T> Where|SkipWhile|TakeWhile((T)->_); ${sequence}<T> Where((T, Int32)->_);
  ${sequence}<T> Skip|Take|SkipLast|TakeLast|Distinct|Reverse|DefaultIfEmpty|Concat|Union|Except|Intersect|Append|Prepend(_?, _?);
  ${sequence}<T> OrderBy|OrderByDescending|ThenBy|ThenByDescending|DistinctBy((T)->_, _?);
  <R> ${sequence}<R> Select((T)->R); <R> ${sequence}<R> Select((T, Int32)->R); <R> ${sequence}<R> Cast|OfType();
  <R> ${sequence}<R> SelectMany((T)->IEnumerable<R>);
  <C, R> ${sequence}<R> SelectMany((T)->IEnumerable<C>, (T, C)->R);
  <K> ${sequence}<IGrouping<K, T>> GroupBy((T)->K);
  <O, K, R> ${sequence}<R> Join(IEnumerable<O>, (T)->K, (O)->_, (T, O)->R);`;

const SINGLE = 'First|FirstOrDefault|Single|SingleOrDefault|Last|LastOrDefault';

const list = (name: string, more = ''): string => `${name}<T>: IList<T>, IReadOnlyList<T>, IList { ${more} }`;
const pile = (name: string): string => `${name}<T>: IReadOnlyCollection<T>, ICollection {
  T Peek|Pop|Dequeue(); void Push|Enqueue|Add(T); Boolean TryPeek|TryPop|TryDequeue|TryTake(out T) }`;
const LOOKUP = `V [](K); Boolean TryGetValue(K, out V); Boolean ContainsKey(K); V GetValueOrDefault(K, V?);
  ICollection<K> Keys; ICollection<V> Values`;
const map = (name: string, more = ''): string =>
  `${name}<K, V>: IDictionary<K, V>, IReadOnlyDictionary<K, V>, IDictionary { ${more} }`;
const span = (name: string): string => `final ${name}<T>: RefStruct {
  Int32 Length; T [](Int32); ${name}<T> [](Range); ${name}<T> Slice(_, _?); T[] ToArray(); IEnumerator<T> GetEnumerator() }`;

export const collections: readonly string[] = [
  'IEnumerable { <R> IEnumerable<R> Cast|OfType() }',
  'ICollection: IEnumerable { Int32 Count }',
  'IList: ICollection',
  'IDictionary: ICollection',
  'IEnumerator<out T>: IDisposable { T Current; Boolean MoveNext() }',
  `IEnumerable<out T>: IEnumerable { IEnumerator<T> GetEnumerator(); ${operators('IEnumerable')}
    T ${SINGLE}((T)->_?); T ElementAt|ElementAtOrDefault(_); T MinBy|MaxBy((T)->_); T Min|Max(); <R> R Min|Max|Sum((T)->R);
    Boolean Any|All((T)->_?); Int32 Count((T)->_?); Boolean Contains|SequenceEqual(_, _?); Double Average((T)->_?);
    List<T> ToList(); T[] ToArray(); HashSet<T> ToHashSet(_?); IEnumerable<T> AsEnumerable(); IQueryable<T> AsQueryable();
    ImmutableArray<T> ToImmutableArray(); ImmutableList<T> ToImmutableList(); IEnumerable<T[]> Chunk(_);
    <K> Dictionary<K, T> ToDictionary((T)->K); <K, V> Dictionary<K, V> ToDictionary((T)->K, (T)->V, _?);
    <K> ILookup<K, T> ToLookup((T)->K); T Aggregate((T, T)->_); <A> A Aggregate(A, (A, T)->_);
    <O, R> IEnumerable<R> Zip(IEnumerable<O>, (T, O)->R) }`,
  'IOrderedEnumerable<T> = IEnumerable<T>',
  `IQueryable<out T>: IEnumerable<T> { ${operators('IQueryable')}
    IQueryable<T> AsNoTracking|AsTracking|AsSplitQuery|IgnoreQueryFilters(); IQueryable<T> Include((T)->_);
    IQueryable<T> Include(String); IQueryable<T> ThenInclude(_);
    Task<T> ${SINGLE.replaceAll(/\w+/g, '$&Async')}((T)->_, _?); Task<T> ${SINGLE.replaceAll(/\w+/g, '$&Async')}(CancellationToken?);
    Task<Boolean> AnyAsync|AllAsync((T)->_, _?); Task<Int32> CountAsync((T)->_, _?);
    Task<List<T>> ToListAsync(_?); Task<T[]> ToArrayAsync(_?) }`,
  'IOrderedQueryable<T> = IQueryable<T>',
  'DbSet<T>: IQueryable<T> { T Find(_...); ValueTask<T> FindAsync(_...); _ Add|Remove|Update|Attach(T) }',
  'IAsyncEnumerable<out T> { IEnumerator<T> GetAsyncEnumerator(_?); IAsyncEnumerable<T> ConfigureAwait|WithCancellation(_) }',
  'IGrouping<out K, out T>: IEnumerable<T> { K Key }',
  'ILookup<K, T>: IEnumerable<IGrouping<K, T>> { IEnumerable<T> [](K) }',
  'ImmutableArray { static <T> IList<T> CreateBuilder(_?) }',
  'Enumerable { static <T> IEnumerable<T> Empty(); static <T> IEnumerable<T> Repeat(T, _); static IEnumerable<Int32> Range(_, _) }',
  'IReadOnlyCollection<out T>: IEnumerable<T> { Int32 Count }',
  'IReadOnlyList<out T>: IReadOnlyCollection<T> { T [](Int32); T [](Index) }',
  'ICollection<T>: IEnumerable<T> { Int32 Count; void Add(T); Boolean Remove(T); void Clear() }',
  'IList<T>: ICollection<T> { T [](Int32); T [](Index); void Insert(Int32, T); Int32 IndexOf(T) }',
  'ISet<T>: ICollection<T>',
  'Array: IList, ICloneable { Int32 Length; static <T> T[] Empty(); static <T> void ForEach(T[], (T)->_) }',
  '[]<out T>: IList<T>, IReadOnlyList<T>, Array { T[] [](Range); Span<T> AsSpan(_?, _?) }',
  'Matrix#<T>: Array { T [](_...); IEnumerator<T> GetEnumerator() }',
  list(
    'List',
    `void ForEach((T)->_); T Find|FindLast((T)->_); List<T> FindAll((T)->_); Int32 FindIndex|RemoveAll((T)->_);
     Boolean Exists|TrueForAll((T)->_); void Sort((T, T)->_); void AddRange(IEnumerable<T>); <R> List<R> ConvertAll((T)->R);
     ReadOnlyCollection<T> AsReadOnly(); List<T> GetRange(_, _)`,
  ),
  ...words('Collection ReadOnlyCollection ImmutableList').map((it) => list(it)),
  'ObservableCollection<T>: Collection<T>, INotifyCollectionChanged, INotifyPropertyChanged',
  'final ImmutableArray<T>: ValueType, IList<T>, IReadOnlyList<T> { Int32 Length; ImmutableArray<T> Add|AddRange(_) }',
  ...words('HashSet SortedSet').map((it) => `${it}<T>: ISet<T>, IReadOnlyCollection<T>`),
  'LinkedList<T>: ICollection<T>, IReadOnlyCollection<T>, ICollection',
  ...words('Queue Stack ConcurrentQueue ConcurrentStack ConcurrentBag').map(pile),
  'final KeyValuePair<K, V>: ValueType { K Key; V Value; void Deconstruct(out K, out V) }',
  `IReadOnlyDictionary<K, V>: IReadOnlyCollection<KeyValuePair<K, V>> { ${LOOKUP} }`,
  `IDictionary<K, V>: ICollection<KeyValuePair<K, V>> { ${LOOKUP}; void Add(K, V); Boolean TryAdd(K, V); Boolean Remove(K, out V?) }`,
  ...words(
    'Dictionary SortedDictionary SortedList ReadOnlyDictionary ImmutableDictionary FrozenDictionary',
  ).map((it) => map(it)),
  map('ConcurrentDictionary', 'V GetOrAdd(K, (K)->V); V GetOrAdd(K, V); Boolean TryRemove(K, out V)'),
  ...words('Span ReadOnlySpan').map(span),
];
