/** Scala's standard library, as far as it carries the workspace's types. */
import { Prelude } from '../../model/implicit';
import { words } from '../common/words';

/** What all that hold values of the type `A` have. */
const holding = (type: string): string => `
  <B> ${type}<B> map((A)->B); <B> ${type}<B> collect((A)->B); <B> ${type}<B> flatMap((A)->${type === 'Future' || type === 'Try' ? type : 'Iterable'}<B>);
  Self filter|filterNot|withFilter((A)->_); void foreach((A)->_);`;

const iterable = (type: string): string => `${holding(type)}
  Self takeWhile|dropWhile|sortBy|distinctBy((A)->_); Self take|drop|takeRight|dropRight(int);
  Self tail|init|reverse|distinct|sorted|view();
  A head|last(); A maxBy|minBy((A)->_); Option<A> headOption|lastOption(); Option<A> find((A)->_);
  boolean exists|forall((A)->_); boolean isEmpty|nonEmpty(); int size|length(); int count|indexWhere((A)->_);
  <B> ((B, A)->B)->B foldLeft(B); <K> Map<K, ${type}<A>> groupBy((A)->K); Tuple<Self, Self> partition|span((A)->_);
  ${type}<Tuple<A, int>> zipWithIndex(); String mkString(_?, _?, _?); Iterator<A> iterator();
  List<A> toList(); Seq<A> toSeq(); Vector<A> toVector(); Set<A> toSet(); A[] toArray();`;

const sequence = (type: string, base: string): string =>
  `${type}<out A>: ${base}<A> { ${iterable(type)} A apply(int); static <T> ${type}<T> apply(T...); static <T> ${type}<T> empty() }`;

const SEQUENCES = words('List Vector IndexedSeq LazyList Buffer ArrayBuffer ListBuffer');

export const library: readonly string[] = [
  `${Prelude.Functions} {
    ${[...SEQUENCES, 'Seq', 'Set', 'Iterator'].map((it) => `static <T> ${it}<T> ${it}(T...);`).join(' ')}
    static <T> T[] Array(T...); static <K, V> Map<K, V> Map(Tuple<K, V>...);
    static <T> Option<T> Option(T); static <T> Some<T> Some(T); static <T> Try<T> Try(T); static <T> Future<T> Future(T);
    static <T> T locally|identity(T);
  }`,
  `Iterable<out A> { ${iterable('Iterable')} }`,
  `Iterator<out A> { ${iterable('Iterator')} A next(); boolean hasNext() }`,
  sequence('Seq', 'Iterable'),
  ...SEQUENCES.map((it) =>
    sequence(it, /^(?:Vector|ArrayBuffer)$/.test(it) ? 'IndexedSeq' : 'Seq').replace(
      /^(?:Array|List)Buffer<out A>: /,
      '$&Buffer<A>, ',
    ),
  ),
  `Set<A>: Iterable<A> { ${iterable('Set')} boolean apply|contains(_) }`,
  `final []<A> { ${iterable('[]').replaceAll('[]<B>', 'B[]').replaceAll('[]<A>', 'A[]').replace('[]<Tuple<A, int>>', '_')} A apply(int) }`,
  `Map<K, out V>: Iterable<Tuple<K, V>> {
    V apply(_); Option<V> get(_); V getOrElseUpdate(_, _); Iterable<V> values(); Iterable<K> keys(); Set<K> keySet();
    _ map|flatMap|collect((Tuple<K, V>)->_); static <A, B> Map<A, B> empty()
  }`,
  `Option<out A>: Iterable<A> { ${holding('Option')} A get|orNull(); A getOrElse(_); Self orElse(_); boolean isDefined() }`,
  'final Some<out A>: Option<A>',
  `Try<out A> { ${holding('Try')} A get(); Option<A> toOption() }`,
  `Future<out A> { ${holding('Future')} }`,
  'Either<out L, out A> { <B> Either<L, B> map((A)->B); _ flatMap((A)->_); void foreach((A)->_); Option<A> toOption() }',
  'PartialFunction<in A, out R> = (A)->R',
  'Function0<out R> = ()->R',
  'Function1<in A, out R> = (A)->R',
  'Function2<in A, in B, out R> = (A, B)->R',
  'DynamicVariable<A> { A value() }',
  'final StringContext',
  'final #integer',
];
