import type { Container, Semantics } from '../../model/semantics';
import { named, words } from '../common/words';
import { buildsWith, builtTogether } from './variants';

const BASIC_TYPES = `
  bool byte complex64 complex128 float32 float64 int int8 int16 int32 int64 rune string uint uint8 uint16 uint32
  uint64 uintptr
`;

/** Interfaces of the standard library. A call through one may run a method of the workspace, so it is guessed at. */
const INTERFACES = `
  error Stringer Reader Writer Closer Seeker ReaderAt WriterAt ReadCloser WriteCloser ReadWriter ReadSeeker
  ReadWriteCloser ReadSeekCloser Handler RoundTripper ResponseWriter Conn Listener
`;

const isExported = (name: string): boolean => /^\p{Lu}/u.test(name);

const containers = new Map<string, Container>([
  ['slice', { element: { type: 'int', args: [] }, index: 0 }],
  ...named('map Seq2', { element: 0, index: 1 }),
  ...named('chan Seq', { element: 0 }),
  ['Pointer', { methods: { Load: { returns: 0 }, Swap: { returns: 0 } } }],
  ...named(BASIC_TYPES, {}),
  // As a lone argument, several results fill the parameters in order, as in `Must(open())`.
  ['tuple', { through: 0 }],
  ...named(INTERFACES, { member: 0 }),
]);

export const semantics: Semantics = {
  builtins: new Set(
    words(`
      append cap clear close complex copy delete imag len make max min new panic print println real recover
      any comparable error ${BASIC_TYPES}
    `),
  ),
  openGlobals: new Set(),
  containers,
  typeOperators: new Map(),
  inertBases: new Set(words(`${BASIC_TYPES} ${INTERFACES} slice map chan () Mutex RWMutex Once WaitGroup`)),
  commonMethods: new Set(
    words(`
      Accept Close Error Header LocalAddr Read ReadAt RemoteAddr RoundTrip Seek ServeHTTP SetDeadline String Write
      WriteAt WriteHeader WriteString Flush Reset ReadByte WriteByte
    `),
  ),
  storingMethods: new Set(),
  fetchingMethods: new Set(),
  invokingMethods: new Set(),
  bindingMethods: new Set(),
  constructors: [],
  classesAreValues: true,
  protocol: {},
  promise: '',
  tuple: 'tuple',
  guardName: /^$/,
  starsBindLocally: false,
  passesThroughStar: isExported,
  publishesByDefault: () => true,
  sharing: 'folder',
  sees: builtTogether,
  buildsWith,
  isFolderName: (name) => !isExported(name),
  marksVirtual: true,
  inheritsByDepth: true,
  callingTypeConverts: true,
  infersTypeArguments: true,
};
