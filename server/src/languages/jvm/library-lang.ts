/** The types of `java.lang` and `java.io`, as far as calls and overloads need them. See `Nominal.library`. */
import { words } from '../common/words';

const each = (names: string, describe: (name: string) => string): string[] => words(names).map(describe);

const NUMBERS = [
  ['Integer', 'int', 'parseInt'],
  ['Long', 'long', 'parseLong'],
  ['Short', 'short', 'parseShort'],
  ['Byte', 'byte', 'parseByte'],
  ['Double', 'double', 'parseDouble'],
  ['Float', 'float', 'parseFloat'],
];

const TEXT_BUILDER = `CharSequence, Appendable, Serializable {
  Self append|insert|delete|deleteCharAt|replace|reverse|appendCodePoint(_...); String substring(int, int?);
  int indexOf|lastIndexOf(String, int?); void setLength(int)
}`;

/** Those whose subclasses are called by outside code only through the methods that are described. */
export const closedLanguageTypes: readonly string[] = [
  `Object {
    String toString(); int hashCode(); boolean equals(Object); Class<_> getClass(); Object clone();
    void finalize|notify|notifyAll(); void wait(long?, int?)
  }`,
  ...each('Serializable Cloneable RandomAccess EventListener Record', String),
  'Externalizable: Serializable { void writeExternal|readExternal(_) }',
  'Comparable<T> { int compareTo(T) }',
  'Runnable: ()->void { void run() }',
  'AutoCloseable: ()->void { void close() }',
  'Closeable: AutoCloseable { void close() }',
  'Flushable { void flush() }',
  'Appendable { Appendable append(_, int?, int?) }',
  'Iterable<T>: ()->Iterator<T> { Iterator<T> iterator(); void forEach(Consumer<T>); Spliterator<T> spliterator() }',
  `CharSequence {
    int length(); char charAt(int); boolean isEmpty(); CharSequence subSequence(int, int); IntStream chars|codePoints()
  }`,
  'Enum<E>: Comparable<E>, Serializable { String name(); int ordinal(); Class<E> getDeclaringClass() }',
  `Number: Serializable {
    int intValue(); long longValue(); double doubleValue(); float floatValue(); short shortValue(); byte byteValue()
  }`,
  `Throwable: Serializable {
    String getMessage|getLocalizedMessage(); Throwable getCause|fillInStackTrace(); Throwable initCause(Throwable);
    void printStackTrace(_?); _ getStackTrace(); void setStackTrace|addSuppressed(_)
  }`,
  ...each('Exception Error', (it) => `${it}: Throwable`),
  'AssertionError: Error',
  ...each(
    'RuntimeException IOException InterruptedException ReflectiveOperationException',
    (it) => `${it}: Exception`,
  ),
  ...each(
    `IllegalArgumentException IllegalStateException UnsupportedOperationException NullPointerException
    IndexOutOfBoundsException ClassCastException ArithmeticException NoSuchElementException UncheckedIOException`,
    (it) => `${it}: RuntimeException`,
  ),
  'NumberFormatException: IllegalArgumentException',
  ...each('EOFException FileNotFoundException', (it) => `${it}: IOException`),
  'ThreadLocal<T> { T get|initialValue(); void set(T); void remove(); static <S> ThreadLocal<S> withInitial(Supplier<S>) }',
];

export const otherLanguageTypes: readonly string[] = [
  'Primitive',
  ...each('boolean byte short char int long float double', (it) => `final ${it}: Primitive`),
  'final []<out T>: Serializable, Cloneable { int length; T [](int); Self clone(); Iterator<T> iterator() }',
  `final String: CharSequence, Comparable<String>, Serializable {
    String trim|strip|stripLeading|stripTrailing|intern(); String toLowerCase|toUpperCase(_?); String substring(int, int?);
    String replace|replaceAll|replaceFirst(_, _); String concat|repeat(_); String formatted(_...); String[] split(String, int?);
    int indexOf|lastIndexOf(_, int?); int codePointAt|compareToIgnoreCase(_); boolean isBlank();
    boolean contains|endsWith|matches|equalsIgnoreCase|contentEquals(_); boolean startsWith(_, int?);
    char[] toCharArray(); byte[] getBytes(_?); Stream<String> lines(); static String valueOf|format|join|copyValueOf(_...)
  }`,
  ...each('StringBuilder StringBuffer', (it) => `final ${it}: ${TEXT_BUILDER}`),
  ...NUMBERS.map(
    ([box = '', primitive = '', parse = '']) => `final ${box}: Number, Comparable<${box}> {
      static ${box} valueOf|decode(_, int?); static ${primitive} ${parse}(_, int?); static int compare(_, _);
      static ${primitive} MAX_VALUE|MIN_VALUE|NaN|POSITIVE_INFINITY|NEGATIVE_INFINITY;
      static String toString|toHexString|toBinaryString(_, int?); static boolean isNaN|isInfinite(_?)
    }`,
  ),
  `final Boolean: Comparable<Boolean>, Serializable {
    boolean booleanValue(); static Boolean TRUE|FALSE; static Boolean valueOf(_); static boolean parseBoolean(_);
    static String toString(_)
  }`,
  `final Character: Comparable<Character>, Serializable {
    char charValue(); static Character valueOf(_); static char MAX_VALUE|MIN_VALUE; static String toString(_);
    static boolean isDigit|isLetter|isLetterOrDigit|isWhitespace|isUpperCase|isLowerCase(_); static char[] toChars(_);
    static char toUpperCase|toLowerCase(char); static int toUpperCase|toLowerCase(int); static int charCount(_)
  }`,
  `BigDecimal: Number, Comparable<BigDecimal> {
    BigDecimal add|subtract|multiply|divide|negate|abs|setScale(_...); static BigDecimal valueOf(_...);
    static BigDecimal ZERO|ONE|TEN
  }`,
  `BigInteger: Number, Comparable<BigInteger> {
    BigInteger add|subtract|multiply|divide|negate|abs(_...); static BigInteger valueOf(_); static BigInteger ZERO|ONE|TEN
  }`,
  `final Math {
    static int max|min|abs(int, int?); static long max|min|abs(long, long?); static double max|min|abs(double, double?);
    static double pow|sqrt|floor|ceil|log|exp|sin|cos|random(_...); static double PI|E
  }`,
  `final System {
    static PrintStream out|err; static InputStream in; static long currentTimeMillis|nanoTime();
    static String getProperty|getenv(_, _?); static String lineSeparator()
  }`,
  'Type { String getTypeName() }',
  `ParameterizedType: Type { Type[] getActualTypeArguments(); Type getRawType|getOwnerType() }`,
  `final Class<T>: Type, Serializable {
    T cast(_); T newInstance(); T[] getEnumConstants(); String getName|getSimpleName|getCanonicalName();
    Constructor<T> getConstructor|getDeclaredConstructor(_...); Class<_> getSuperclass|getComponentType();
    Type getGenericSuperclass(); <A> A getAnnotation(Class<A>); <U> Class<U> asSubclass(Class<U>);
    Field getField|getDeclaredField(_); Method getMethod|getDeclaredMethod(_...); InputStream getResourceAsStream(_);
    URL getResource(_); static Class<_> forName(_...)
  }`,
  'final Constructor<T> { T newInstance(_...) }',
  ...each(
    'Field Method',
    (it) => `final ${it} {
      <A> A getAnnotation(Class<A>); String getName(); Class<_> getType|getReturnType|getDeclaringClass();
      Type getGenericType|getGenericReturnType(); Object get|invoke(_...)
    }`,
  ),
  'Thread: Runnable { String getName(); static Thread currentThread() }',
  'Reader: Closeable { int read(_...) }',
  ...each(
    'StringReader BufferedReader InputStreamReader FileReader CharArrayReader',
    (it) => `${it}: Reader { String readLine() }`,
  ),
  'Writer: Appendable, Closeable, Flushable { void write(_, int?, int?) }',
  ...each(
    'StringWriter BufferedWriter OutputStreamWriter FileWriter PrintWriter CharArrayWriter',
    (it) => `${it}: Writer`,
  ),
  'InputStream: Closeable { int read(_...); byte[] readAllBytes() }',
  ...each('ByteArrayInputStream FileInputStream BufferedInputStream', (it) => `${it}: InputStream`),
  'OutputStream: Closeable, Flushable { void write(_, int?, int?) }',
  'ByteArrayOutputStream: OutputStream { byte[] toByteArray(); String toString(_) }',
  ...each('FileOutputStream BufferedOutputStream', (it) => `${it}: OutputStream`),
  'PrintStream: OutputStream, Appendable',
  `File: Comparable<File>, Serializable {
    String getName|getPath|getAbsolutePath|getCanonicalPath|getParent(); File getParentFile|getAbsoluteFile();
    Path toPath(); URI toURI(); File[] listFiles(_?); long length(); static File createTempFile(_...)
  }`,
  `Path: Comparable<Path>, Iterable<Path> {
    Path resolve|resolveSibling|relativize(_); Path getParent|getFileName|toAbsolutePath|normalize(); File toFile();
    static Path of(_...)
  }`,
  'final Paths { static Path get(_...) }',
  'final URL: Serializable { String toExternalForm|getPath|getHost(); URI toURI(); InputStream openStream() }',
  'final URI: Comparable<URI>, Serializable { URL toURL(); String getPath|getHost(); static URI create(_) }',
  'Charset: Comparable<Charset> { String name|displayName(); static Charset forName|defaultCharset(_?) }',
  'final StandardCharsets { static Charset * }',
  'final Pattern: Serializable { String pattern(); static Pattern compile(_, int?) }',
];
