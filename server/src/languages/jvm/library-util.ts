/** The types of `java.util`, and Spring Data's repositories. See `Nominal.library`. */
import { words } from '../common/words';

const each = (names: string, describe: (name: string) => string): string[] => words(names).map(describe);

const PRIMITIVES = [
  ['Int', 'int'],
  ['Long', 'long'],
  ['Double', 'double'],
];

/** Those whose subclasses are called by outside code only through the methods that are described. */
export const closedUtilityTypes: readonly string[] = [
  'Iterator<E> { E next(); boolean hasNext(); void remove(); void forEachRemaining(Consumer<E>) }',
  'Enumeration<E> { E nextElement(); boolean hasMoreElements(); Iterator<E> asIterator() }',
  'Callable<V>: ()->V { V call() }',
  'Supplier<T>: ()->T { T get() }',
  'BooleanSupplier: ()->boolean { boolean getAsBoolean() }',
  'Consumer<T>: (T)->void { void accept(T); Consumer<T> andThen(Consumer<T>) }',
  'BiConsumer<T, U>: (T, U)->void { void accept(T, U); BiConsumer<T, U> andThen(BiConsumer<T, U>) }',
  `Function<T, R>: (T)->R {
    R apply(T); <V> Function<T, V> andThen(Function<R, V>); <V> Function<V, R> compose(Function<V, T>);
    static <S> Function<S, S> identity()
  }`,
  'BiFunction<T, U, R>: (T, U)->R { R apply(T, U); <V> BiFunction<T, U, V> andThen(Function<R, V>) }',
  'UnaryOperator<T>: Function<T, T>',
  'BinaryOperator<T>: BiFunction<T, T, T>',
  `Predicate<T>: (T)->boolean {
    boolean test(T); Predicate<T> and|or(Predicate<T>); Predicate<T> negate(); static <S> Predicate<S> not(Predicate<S>)
  }`,
  'BiPredicate<T, U>: (T, U)->boolean { boolean test(T, U); Self and|or|negate(_?) }',
  ...PRIMITIVES.flatMap(([name = '', type = '']) => [
    `${name}Function<R>: (${type})->R { R apply(${type}) }`,
    `To${name}Function<T>: (T)->${type} { ${type} applyAs${name}(T) }`,
    `${name}Supplier: ()->${type} { ${type} getAs${name}() }`,
    `${name}Consumer: (${type})->void { void accept(${type}); Self andThen(_) }`,
    `${name}Predicate: (${type})->boolean { boolean test(${type}); Self and|or|negate(_?) }`,
  ]),
  `Comparator<T>: (T, T)->int {
    int compare(T, T); Comparator<T> reversed();
    Comparator<T> thenComparing|thenComparingInt|thenComparingLong|thenComparingDouble(Function<T, _>, _?);
    Comparator<T> thenComparing(Comparator<T>);
    static <S> Comparator<S> comparing|comparingInt|comparingLong|comparingDouble(Function<S, _>, _?);
    static <S> Comparator<S> nullsFirst|nullsLast(Comparator<S>); static <S> Comparator<S> naturalOrder|reverseOrder()
  }`,
];

const factories = (type: string): string =>
  `static <S> ${type}<S> of(S...); static <S> ${type}<S> copyOf(Iterable<S>)`;

export const otherUtilityTypes: readonly string[] = [
  `Collection<E>: Iterable<E> {
    int size(); boolean isEmpty(); boolean add|contains|remove|addAll|removeAll|retainAll|containsAll(_); void clear();
    Stream<E> stream|parallelStream(); boolean removeIf(Predicate<E>); Object[] toArray(); <S> S[] toArray(S[])
  }`,
  `List<E>: Collection<E> {
    E get|remove(int); E set(int, E); void add(int, E); E getFirst|getLast|removeFirst|removeLast(); int indexOf|lastIndexOf(_);
    List<E> subList(int, int); List<E> reversed(); ListIterator<E> listIterator(int?); void sort(Comparator<E>);
    void replaceAll(UnaryOperator<E>); ${factories('List')}
  }`,
  'ListIterator<E>: Iterator<E> { E previous() }',
  `Set<E>: Collection<E> { ${factories('Set')} }`,
  'SortedSet<E>: Set<E> { E first|last() }',
  'NavigableSet<E>: SortedSet<E> { E floor|ceiling|lower|higher(E); E pollFirst|pollLast() }',
  'Queue<E>: Collection<E> { E poll|peek|element|remove() }',
  'BlockingQueue<E>: Queue<E> { E take(); E poll(_, _) }',
  `Deque<E>: Queue<E> {
    E pop|getFirst|getLast|peekFirst|peekLast|pollFirst|pollLast|removeFirst|removeLast(); Iterator<E> descendingIterator()
  }`,
  'AbstractCollection<E>: Collection<E>',
  'AbstractList<E>: AbstractCollection<E>, List<E>',
  'AbstractSet<E>: AbstractCollection<E>, Set<E>',
  ...each('ArrayList Vector', (it) => `${it}<E>: AbstractList<E>, RandomAccess, Cloneable, Serializable`),
  'Stack<E>: Vector<E> { E pop|peek(); E push(E) }',
  'LinkedList<E>: AbstractList<E>, Deque<E>, Cloneable, Serializable',
  'CopyOnWriteArrayList<E>: List<E>, RandomAccess, Cloneable, Serializable',
  'ArrayDeque<E>: AbstractCollection<E>, Deque<E>, Cloneable, Serializable',
  ...each(
    'PriorityQueue ConcurrentLinkedQueue',
    (it) => `${it}<E>: AbstractCollection<E>, Queue<E>, Serializable`,
  ),
  ...each(
    'LinkedBlockingQueue ArrayBlockingQueue',
    (it) => `${it}<E>: AbstractCollection<E>, BlockingQueue<E>, Serializable`,
  ),
  'HashSet<E>: AbstractSet<E>, Cloneable, Serializable',
  'LinkedHashSet<E>: HashSet<E>',
  'TreeSet<E>: AbstractSet<E>, NavigableSet<E>, Cloneable, Serializable',
  'EnumSet<E>: AbstractSet<E>, Cloneable, Serializable { static <S> EnumSet<S> allOf|noneOf(Class<S>); static <S> EnumSet<S> of(S...) }',
  ...each(
    'ImmutableList ImmutableSet',
    (it) => `${it}<E>: ${it.slice(9)}<E>, Serializable { ${factories(it)} }`,
  ),
  `Map<K, V> {
    V get|remove(_); V put|putIfAbsent|getOrDefault|replace(_, _); V computeIfAbsent(K, Function<K, V>);
    V compute|computeIfPresent(K, BiFunction<K, V, V>); V merge(K, V, BiFunction<V, V, V>); Set<K> keySet();
    Collection<V> values(); Set<Entry<K, V>> entrySet(); void forEach(BiConsumer<K, V>); void replaceAll(BiFunction<K, V, V>);
    int size(); boolean isEmpty(); boolean containsKey|containsValue(_); void clear(); void putAll(_);
    static <A, B> Map<A, B> of(A?, B?, _...); static <A, B> Map<A, B> copyOf(Map<A, B>); static <A, B> Entry<A, B> entry(A, B)
  }`,
  'Entry<K, V> { K getKey(); V getValue(); V setValue(V) }',
  'SortedMap<K, V>: Map<K, V> { K firstKey|lastKey() }',
  'NavigableMap<K, V>: SortedMap<K, V> { Entry<K, V> firstEntry|lastEntry|floorEntry|ceilingEntry(_?) }',
  ...each('AbstractMap ConcurrentMap ImmutableMap Hashtable', (it) => `${it}<K, V>: Map<K, V>`),
  ...each(
    'HashMap EnumMap IdentityHashMap WeakHashMap',
    (it) => `${it}<K, V>: AbstractMap<K, V>, Cloneable, Serializable`,
  ),
  'LinkedHashMap<K, V>: HashMap<K, V>',
  'TreeMap<K, V>: AbstractMap<K, V>, NavigableMap<K, V>, Cloneable, Serializable',
  'ConcurrentHashMap<K, V>: AbstractMap<K, V>, ConcurrentMap<K, V>, Serializable',
  'Properties: Hashtable<Object, Object> { String getProperty(_, _?) }',
  'final Arrays { static <S> List<S> asList(S...); static <S> Stream<S> stream(S[]); static String toString(_); static <S> S copyOf|copyOfRange(S, _...); static <S> void sort(S[], Comparator<S>) }',
  `final Collections {
    static <S> List<S> emptyList|singletonList(S?); static <S> Set<S> emptySet|singleton(S?);
    static <A, B> Map<A, B> emptyMap|singletonMap(A?, B?); static <S> List<S> unmodifiableList|synchronizedList(List<S>);
    static <S> Set<S> unmodifiableSet(Set<S>); static <S> Collection<S> unmodifiableCollection(Collection<S>);
    static <A, B> Map<A, B> unmodifiableMap(Map<A, B>); static <S> void sort(List<S>, Comparator<S>?);
    static <S> S max|min(Collection<S>, Comparator<S>?); static <S> List<S> list(Enumeration<S>)
  }`,
  'final Objects { static <S> S requireNonNull|requireNonNullElse(S, _?); static String toString(_, _?); static int hash|hashCode(_...); static boolean equals|isNull|nonNull(_, _?) }',
  `final Optional<T> {
    T get(); T orElse|orElseGet|orElseThrow(_?); boolean isPresent|isEmpty(); void ifPresent|ifPresentOrElse(Consumer<T>, _?);
    Optional<T> filter(Predicate<T>); Optional<T> or(_); <U> Optional<U> map(Function<T, U>); Stream<T> stream();
    <U> Optional<U> flatMap(Function<T, Optional<U>>); static <S> Optional<S> of|ofNullable|empty(S?)
  }`,
  `Stream<T>: AutoCloseable {
    Stream<T> filter|takeWhile|dropWhile(Predicate<T>); Stream<T> peek(Consumer<T>); Stream<T> sorted(Comparator<T>?);
    Stream<T> distinct|parallel|sequential|limit|skip(_?); <R> Stream<R> map(Function<T, R>);
    <R> Stream<R> flatMap(Function<T, Stream<R>>); IntStream mapToInt(ToIntFunction<T>); _ mapToLong|mapToDouble(Function<T, _>);
    void forEach|forEachOrdered(Consumer<T>); boolean anyMatch|allMatch|noneMatch(Predicate<T>); long count();
    Optional<T> findFirst|findAny(); Optional<T> min|max(Comparator<T>); Optional<T> reduce(BinaryOperator<T>);
    T reduce(T, BinaryOperator<T>); List<T> toList(); Iterator<T> iterator(); <R> R collect(Collector<T, _, R>);
    static <S> Stream<S> of|ofNullable|empty(S...); static <S> Stream<S> concat(Stream<S>, Stream<S>);
    static <S> Stream<S> generate(Supplier<S>); static <S> Stream<S> iterate(S, UnaryOperator<S>)
  }`,
  'IntStream: AutoCloseable { <R> Stream<R> mapToObj(IntFunction<R>); void forEach(IntConsumer); IntStream filter(IntPredicate); Stream<Integer> boxed(); int sum(); static IntStream range|rangeClosed|of(_...) }',
  'Collector<T, A, R>',
  `final Collectors {
    static <S> Collector<S, _, List<S>> toList|toUnmodifiableList(); static <S> Collector<S, _, Set<S>> toSet|toUnmodifiableSet();
    static Collector<_, _, String> joining(_...); static <S, K> Collector<S, _, Map<K, List<S>>> groupingBy(Function<S, K>);
    static <S, K, D> Collector<S, _, Map<K, D>> groupingBy(Function<S, K>, Collector<S, _, D>);
    static <S, K, V> Collector<S, _, Map<K, V>> toMap|toUnmodifiableMap(Function<S, K>, Function<S, V>, BinaryOperator<V>?, _?);
    static <S> Collector<S, _, _> partitioningBy(Predicate<S>, _?);
    static <S> Collector<S, _, _> mapping|summingInt|summingLong|summingDouble|averagingInt|averagingDouble(Function<S, _>, _?)
  }`,
  'Future<V> { V get(_?, _?) }',
  `CompletableFuture<T>: Future<T> {
    T join(); <U> CompletableFuture<U> thenApply|thenApplyAsync(Function<T, U>, _?);
    CompletableFuture<_> thenAccept|thenAcceptAsync(Consumer<T>, _?); Self whenComplete(BiConsumer<T, Throwable>);
    <U> CompletableFuture<U> thenCompose(Function<T, CompletableFuture<U>>); Self exceptionally(Function<Throwable, T>);
    static <S> CompletableFuture<S> completedFuture(S); static <S> CompletableFuture<S> supplyAsync(Supplier<S>, _?)
  }`,
  'AtomicReference<V>: Serializable { V get(); V getAndSet(V); V updateAndGet|getAndUpdate(UnaryOperator<V>) }',
  'AtomicInteger: Number { int get|incrementAndGet|getAndIncrement|decrementAndGet() }',
  'AtomicLong: Number { long get|incrementAndGet|getAndIncrement|decrementAndGet() }',
  ...each('WeakReference SoftReference', (it) => `${it}<T> { T get() }`),
  'final ServiceLoader<S>: Iterable<S> { Optional<S> findFirst(); static <T> ServiceLoader<T> load(Class<T>, _?) }',
  'final Locale: Cloneable, Serializable { static Locale ROOT|US|ENGLISH; static Locale getDefault() }',
  'final Assertions { static <S> S assertThrows|assertThrowsExactly|assertInstanceOf(Class<S>, _...) }',
  'final Assert { static <S> S assertThrows(_, Class<S>, _); static <S> S assertThrows(Class<S>, _) }',
  'Mockito { static <S> S mock(Class<S>, _?); static <S> S spy|verify(S, _?) }',
  `CrudRepository<T, ID> {
    Optional<T> findById(_); Iterable<T> findAll|findAllById|saveAll(_?); <S> S save(S); long count(); boolean existsById(_)
  }`,
  ...each(
    'ListCrudRepository JpaRepository MongoRepository',
    (it) =>
      `${it}<T, ID>: CrudRepository<T, ID> { List<T> findAll(); T getReferenceById|getById|getOne(_); <S> S saveAndFlush(S) }`,
  ),
  'Page<T>: Iterable<T> { List<T> getContent|toList(); Stream<T> stream(); <U> Page<U> map(Function<T, U>) }',
];
