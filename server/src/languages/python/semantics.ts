import type { Container, Semantics, TypeOperator, Yield } from '../../model/semantics';
import { named, words } from '../common/words';
import { routesOfClass } from './class-routes';

const iterator = (element: Yield): Yield => ({ type: 'Iterator', args: [element] });

const sequence: Container = {
  element: 0,
  index: 0,
  methods: { pop: { returns: 0 }, popleft: { returns: 0 }, copy: { returns: 'same' } },
};
const mapping: Container = {
  element: 0,
  index: 1,
  methods: {
    get: { returns: 1 },
    pop: { returns: 1 },
    setdefault: { returns: 1 },
    copy: { returns: 'same' },
    keys: { returns: iterator(0) },
    values: { returns: iterator(1) },
    items: { returns: iterator({ type: 'tuple', args: [0, 1] }) },
  },
};
const text: Container = {
  methods: Object.fromEntries<{ returns: Yield }>([
    ...named('format join strip lstrip rstrip lower upper replace encode decode', {
      returns: 'same' as const,
    }),
    ...named('split rsplit splitlines', { returns: { type: 'list', args: ['same' as const] } }),
  ]),
};

const containers = new Map<string, Container>([
  ...named(
    'list List Sequence MutableSequence deque Deque set Set frozenset FrozenSet AbstractSet',
    sequence,
  ),
  ...named('dict Dict Mapping MutableMapping defaultdict DefaultDict OrderedDict ChainMap', mapping),
  // A generator is what a `@contextmanager` function is declared to return.
  ...named('Iterable Iterator Collection Generator AsyncIterable AsyncIterator AsyncGenerator', {
    element: 0,
    entered: 0,
  }),
  ...named('ContextManager AsyncContextManager AbstractContextManager AbstractAsyncContextManager', {
    entered: 0,
  }),
  ...named('Awaitable Future Task', { awaited: 0 }),
  ['Coroutine', { awaited: 2 }],
  ...named('str bytes', text),
  ...named('int float bool complex bytearray tuple Tuple', {}),
]);

const typeOperators = new Map<string, TypeOperator>([
  ...named<TypeOperator>('Optional Final ClassVar Annotated Required NotRequired ReadOnly InitVar', 'first'),
  ...named<TypeOperator>('Any Self Literal ModuleType', 'unknown'),
  ...named<TypeOperator>('NoReturn Never object Generic Protocol ABC', 'nothing'),
  ...named<TypeOperator>('type Type', 'classOf'),
  ['Union', 'union'],
  ['Callable', 'function'],
]);

const EXCEPTIONS = words(`
  ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError BrokenPipeError
  BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError ConnectionRefusedError
  ConnectionResetError DeprecationWarning EOFError EncodingWarning EnvironmentError Exception ExceptionGroup
  FileExistsError FileNotFoundError FloatingPointError FutureWarning GeneratorExit IOError ImportError ImportWarning
  IndentationError IndexError InterruptedError IsADirectoryError KeyError KeyboardInterrupt LookupError MemoryError
  ModuleNotFoundError NameError NotADirectoryError NotImplementedError OSError OverflowError
  PendingDeprecationWarning PermissionError ProcessLookupError RecursionError ReferenceError ResourceWarning
  RuntimeError RuntimeWarning StopAsyncIteration StopIteration SyntaxError SyntaxWarning SystemError SystemExit
  TabError TimeoutError TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError
  UnicodeTranslateError UnicodeWarning UserWarning ValueError Warning ZeroDivisionError
`);

const FUNCTIONS = words(`
  Ellipsis NotImplemented __builtins__ __debug__ __doc__ __file__ __import__ __name__ __package__ __path__ __spec__
  abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex delattr
  dict dir divmod enumerate eval exec exit filter float format frozenset getattr globals hasattr hash help hex id
  input int isinstance issubclass iter len list locals map max memoryview min next object oct open ord pow print
  property quit range repr reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip
`);

export const semantics: Semantics = {
  builtins: new Set([...FUNCTIONS, ...EXCEPTIONS]),
  openGlobals: new Set(),
  containers,
  typeOperators,
  inertBases: new Set([...EXCEPTIONS, ...words('NamedTuple TypedDict Enum IntEnum StrEnum Flag IntFlag')]),
  commonMethods: new Set(
    words(`
      add append clear close copy count decode discard encode endswith extend find format get group index insert
      items join keys lower match pop read remove replace search setdefault sort split startswith strip update
      upper values write
    `),
  ),
  storingMethods: new Set(words('append appendleft add insert extend setdefault update')),
  fetchingMethods: new Set(words('get pop popleft setdefault values items copy')),
  invokingMethods: new Set(),
  bindingMethods: new Set(),
  constructors: ['__new__', '__init__'],
  classesAreValues: true,
  protocol: {
    call: ['__call__'],
    enter: ['__enter__', '__aenter__'],
    index: ['__getitem__'],
    iterate: ['__iter__', '__aiter__'],
    await: ['__await__'],
    describe: ['__get__'],
  },
  promise: 'Awaitable',
  tuple: 'tuple',
  guardName: /^(?:is_?|has_?|callable$)/,
  foldersArePackages: true,
  starsBindLocally: true,
  passesThroughStar: (name) => !name.startsWith('_'),
  publishesByDefault: (path) => /(?:^|\/)__init__\.pyi?$/.test(path),
  routesOfClass,
};
