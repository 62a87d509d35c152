/** What the standard library's types give, as far as that can lead to the workspace's own. */
import { ANY_TYPE, staticKey } from '../../model/facts';
import type { BuiltinMethod, Container, Yield } from '../../model/semantics';
import { named } from '../common/words';

const of = (type: string, ...args: Yield[]): Yield => ({ type, args });
const option = (value: Yield): Yield => of('Option', value);
const iterator = (value: Yield): Yield => of('Iterator', value);
const pair = (left: Yield, right: Yield): Yield => of('tuple', left, right);
const elementOf = (value: Yield): Yield => ({ elementOf: value });
const argument = (at: number): Yield => ({ from: 'argument', at });
const [RESULT, SECOND_RESULT]: [Yield, Yield] = [
  { from: 'result', at: 0 },
  { from: 'result', at: 1 },
];
const WRITTEN: Yield = { from: 'written', at: 0 };
/** No type has an argument at this position. */
const UNKNOWN = -1;
const [BOOL, USIZE, STR, STRING, PATH] = [of('bool'), of('usize'), of('str'), of('String'), of('Path')];
const result = (value: Yield): Yield => of('Result', value, of('Error'));

type Row = [names: string, returns?: Yield, callback?: Yield[], callbackAt?: number];

const methods = (...rows: Row[]): Record<string, BuiltinMethod> =>
  Object.fromEntries(
    rows.flatMap(([names, returns, callback, callbackAt]) => named(names, { returns, callback, callbackAt })),
  );

const optional: Row[] = [
  ['unwrap expect unwrap_or unwrap_or_default unwrap_unchecked', 0],
  ['as_ref as_mut as_deref as_deref_mut cloned copied clone or', 'same'],
  ['and_then', RESULT, [0]],
  ['and', argument(0)],
  ['map_or', SECOND_RESULT, [0], 1],
  ['map_or_else', SECOND_RESULT, [0], 1],
  ['inspect', 'same', [0]],
  ['is_some_and is_none_or is_ok_and', BOOL, [0]],
  ['is_some is_none is_ok is_err', BOOL],
  ['iter iter_mut into_iter', iterator(0)],
  // These two are from `anyhow` and its kin.
  ['context with_context wrap_err wrap_err_with', result(0)],
];

const OPTION: Container = {
  element: 0,
  index: 0,
  entered: 0,
  methods: methods(
    ...optional,
    ['unwrap_or_else insert get_or_insert get_or_insert_with get_or_insert_default', 0],
    ['take replace or_else xor', 'same'],
    ['filter take_if', 'same', [0]],
    ['map', option(RESULT), [0]],
    ['ok_or', of('Result', 0, argument(0))],
    ['ok_or_else', of('Result', 0, RESULT)],
    ['flatten', 0],
    ['transpose', of('Result', option(elementOf(0)), UNKNOWN)],
    ['zip', option(pair(0, elementOf(argument(0))))],
  ),
};

const FALLIBLE: Container = {
  element: 0,
  entered: 0,
  methods: methods(
    ...optional,
    ['unwrap_or_else', 0, [1]],
    ['unwrap_err expect_err', 1],
    ['ok', option(0)],
    ['err', option(1)],
    ['map', of('Result', RESULT, 1), [0]],
    ['map_err', of('Result', 0, RESULT), [1]],
    ['or_else', of('Result', 0, UNKNOWN), [1]],
    ['inspect_err', 'same', [1]],
    ['is_err_and', BOOL, [1]],
    ['transpose', option(of('Result', elementOf(0), 1))],
  ),
};

const ITERATOR: Container = {
  element: 0,
  isBound: true,
  methods: methods(
    ['into_iter rev skip take step_by chain cloned copied peekable fuse cycle by_ref', iterator(0)],
    ['filter skip_while take_while inspect', iterator(0), [0]],
    ['next next_back last nth peek peek_mut min max', option(0)],
    ['find rfind min_by_key max_by_key next_if', option(0), [0]],
    ['min_by max_by reduce', option(0), [0, 0]],
    ['map', iterator(RESULT), [0]],
    ['filter_map flat_map map_while', iterator(elementOf(RESULT)), [0]],
    ['find_map try_for_each', RESULT, [0]],
    ['any all', BOOL, [0]],
    ['position rposition', option(USIZE), [0]],
    ['for_each partition', UNKNOWN, [0]],
    ['fold', argument(0), [UNKNOWN, 0], 1],
    ['try_fold', SECOND_RESULT, [UNKNOWN, 0], 1],
    ['flatten', iterator(elementOf(0))],
    ['enumerate', iterator(pair(USIZE, 0))],
    ['zip', iterator(pair(0, elementOf(argument(0))))],
    ['collect sum product', WRITTEN],
    ['count', USIZE],
  ),
};

const listed: Row[] = [
  [
    'iter iter_mut into_iter drain par_iter par_iter_mut into_par_iter union difference intersection',
    iterator(0),
  ],
  [
    'first last first_mut last_mut pop pop_front pop_back front back front_mut back_mut peek pop_first pop_last',
    option(0),
  ],
  ['len capacity', USIZE],
  ['is_empty contains starts_with ends_with', BOOL],
  [
    'retain retain_mut sort_by_key sort_unstable_by_key sort_by_cached_key dedup_by_key binary_search_by partition_point',
    undefined,
    [0],
  ],
  ['sort_by sort_unstable_by dedup_by', undefined, [0, 0]],
  ['binary_search_by_key', undefined, [0], 1],
  ['clone split_off new with_capacity default', 'same'],
  ['push push_back push_front insert extend clear'],
];
const SLICE: Container = {
  element: 0,
  index: 0,
  methods: methods(
    ...listed,
    ['get get_mut', option(0)],
    ['get_unchecked get_unchecked_mut remove swap_remove', 0],
    ['to_vec to_owned into_vec', of('Vec', 0)],
    ['as_slice as_mut_slice as_ref as_mut', of('slice', 0)],
    ['chunks chunks_mut chunks_exact windows', iterator(of('slice', 0))],
    ['split_first split_last', option(pair(0, of('slice', 0)))],
    ['split_at split_at_mut', pair('same', 'same')],
  ),
};
const SET: Container = { element: 0, methods: methods(...listed, ['get take', option(0)]) };
const MAP: Container = {
  element: pair(0, 1),
  index: 1,
  methods: methods(
    ['get get_mut remove insert swap_remove shift_remove', option(1)],
    ['iter iter_mut into_iter drain range', iterator(pair(0, 1))],
    ['keys into_keys', iterator(0)],
    ['values values_mut into_values', iterator(1)],
    ['get_key_value remove_entry first_key_value last_key_value pop_first pop_last', option(pair(0, 1))],
    ['entry', of('MapEntry', 1)],
    ['retain', undefined, [0, 1]],
    ['clone new with_capacity default', 'same'],
    ['len is_empty contains_key extend clear'],
  ),
};

const GUARD = of('Guard', 0);
const pointer = (...rows: Row[]): Container => ({
  through: 0,
  methods: methods(['clone', 'same'], ['as_ref as_mut deref deref_mut', 0], ...rows),
});
const cell = (...rows: Row[]): Container => ({ methods: methods(['new default', 'same'], ...rows) });
const bound = (container: Container): Container => ({ ...container, isBound: true });
const makes = (name: string, ...rows: Row[]): [string, Container] => [
  staticKey(name),
  { methods: methods(['new', of(name, argument(0))], ['clone', argument(0)], ...rows) },
];

const TEXT: Container = {
  methods: methods(
    ['trim trim_start trim_end trim_matches trim_start_matches trim_end_matches as_str', STR],
    [
      'to_string to_owned to_lowercase to_uppercase to_ascii_lowercase to_ascii_uppercase replace replacen repeat',
      STRING,
    ],
    ['split splitn rsplit rsplitn lines split_whitespace split_terminator', iterator(STR)],
    ['strip_prefix strip_suffix get', option(STR)],
    ['split_once rsplit_once', option(pair(STR, STR))],
    ['chars', iterator(of('char'))],
    ['bytes', iterator(of('u8'))],
    ['as_bytes', of('slice', of('u8'))],
    ['parse', of('Result', WRITTEN, UNKNOWN)],
    ['len', USIZE],
    ['is_empty contains starts_with ends_with', BOOL],
  ),
};

export const containers = new Map<string, Container>([
  ['Option', OPTION],
  ['Result', FALLIBLE],
  ...named(
    'Iterator IntoIterator DoubleEndedIterator ExactSizeIterator Peekable IntoIter Range RangeInclusive',
    ITERATOR,
  ),
  ...named('Iter IterMut Drain Keys IntoKeys', ITERATOR),
  ...named('Values ValuesMut IntoValues', bound({ through: iterator(1) })),
  ['Stream', bound({ methods: methods(['next', of('Future', option(0))]) })],
  ['slice', SLICE],
  ...named('Vec VecDeque', { ...SLICE, through: of('slice', 0) }),
  ...named('HashSet BTreeSet BinaryHeap LinkedList IndexSet FxHashSet', SET),
  ...named('HashMap BTreeMap IndexMap FxHashMap', MAP),
  ['MapEntry', cell(['or_insert or_insert_with or_default', 0], ['and_modify', 'same', [0]])],
  ...named('Box Arc Rc ManuallyDrop AssertUnwindSafe', pointer()),
  ...named('MutexGuard RwLockReadGuard RwLockWriteGuard Ref RefMut Lazy LazyLock LazyCell', { through: 0 }),
  [
    'Pin',
    { through: 0, methods: methods(['as_mut as_ref', 'same'], ['get_mut get_ref get_unchecked_mut', 0]) },
  ],
  ['Cow', pointer(['into_owned to_mut', 0])],
  // One shape for the locks of the standard library, which can fail, and for those that are awaited or do neither.
  [
    'Guard',
    {
      through: 0,
      awaited: 'same',
      entered: 'same',
      methods: methods(['unwrap expect unwrap_or_else map_err', 'same']),
    },
  ],
  ...named('Mutex RwLock', cell(['lock try_lock read write try_read try_write get_mut into_inner', GUARD])),
  [
    'RefCell',
    cell(['borrow borrow_mut get_mut into_inner replace take', 0], ['try_borrow try_borrow_mut', result(0)]),
  ],
  ['Cell', cell(['get get_mut take replace into_inner', 0])],
  ...named('OnceCell OnceLock', cell(['get get_mut', option(0)], ['get_or_init', 0])),
  ['Weak', cell(['upgrade', option(of('Arc', 0))], ['clone', 'same'])],
  ['NonNull', cell(['as_ref as_mut', 0], ['as_ptr', of('pointer', 0)])],
  [
    'pointer',
    {
      through: 0,
      methods: methods(['as_ref as_mut', option(0)], ['add sub offset', 'same'], ['read write is_null cast']),
    },
  ],
  [
    'Receiver',
    {
      element: 0,
      methods: methods(
        ['recv try_recv recv_timeout recv_deadline', of('Received', 0)],
        ['iter try_iter into_iter', iterator(0)],
        ['clone', 'same'],
      ),
    },
  ],
  // A channel gives a result or an option, at once or when it is awaited.
  ['Received', { ...FALLIBLE, index: 0, awaited: 'same' }],
  ...named('Sender SyncSender PhantomData', cell(['clone', 'same'])),
  ...named('Future BoxFuture LocalBoxFuture', bound({ awaited: 0 })),
  ['JoinHandle', { awaited: result(0), methods: methods(['join', result(0)]) }],
  ...named('Deref DerefMut', bound({ through: 0 })),
  ['Index', bound({ index: 1 })],
  ...named(
    'AsRef AsMut Borrow BorrowMut Into',
    bound({ methods: methods(['as_ref as_mut borrow borrow_mut into', 0]) }),
  ),
  ...named(
    'Parser StructOpt',
    bound({ methods: methods(['parse parse_from from_args', 0], ['try_parse try_parse_from', result(0)]) }),
  ),
  ['()', bound({})],
  ['str', TEXT],
  ['String', { through: STR, methods: methods(['clone', 'same'], ['push push_str']) }],
  [
    'Path',
    {
      methods: methods(['join to_path_buf with_extension to_owned', of('PathBuf')], ['parent', option(PATH)]),
    },
  ],
  ['PathBuf', { through: PATH, methods: methods(['clone', 'same'], ['as_path', PATH]) }],
  ['OsString', { through: of('OsStr') }],
  ['bool', { methods: methods(['then', option(RESULT)], ['then_some', option(argument(0))]) }],
  ...named('tuple OsStr', {}),
  ...named('char f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize', { hasMore: true }),
  ['Poll', { entered: 0 }],
  [
    ANY_TYPE,
    { methods: methods(['clone to_owned default', 0], ['to_string', STRING], ['into try_into', UNKNOWN]) },
  ],

  ...['Box', 'Arc', 'Rc'].map((name) =>
    makes(
      name,
      ['pin', of('Pin', of(name, argument(0)))],
      ['leak make_mut', argument(0)],
      ['get_mut', option(argument(0))],
    ),
  ),
  ...['Mutex', 'RwLock', 'RefCell', 'Cell', 'Pin', 'ManuallyDrop'].map((name) => makes(name)),
  [staticKey('mem'), { methods: methods(['take replace', argument(0)]) }],
  [staticKey('iter'), { methods: methods(['once repeat', iterator(argument(0))]) }],
  [staticKey('Option'), { methods: methods(['Some', option(argument(0))]) }],
  ...named('.Vec .String .PathBuf .HashMap .BTreeMap .HashSet .BTreeSet .VecDeque', {
    methods: methods(['new default from with_capacity', 0]),
  }),
]);
