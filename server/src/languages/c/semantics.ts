import type { BuiltinMethod, Container, Semantics, TypeOperator, Yield } from '../../model/semantics';
import { named, words } from '../common/words';
import { overloading } from './conversions';
import { areBuiltTogether, isHeader } from './files';
import { LIBRARY_NAMES } from './standard-library';

/** An iterator is used as a pointer is. */
const pointerTo = (type: Yield): Yield => ({ type: '*', args: [type] });
const plain = (type: string): Yield => ({ type, args: [] });
const returning = (names: string, returns: Yield): Record<string, BuiltinMethod> =>
  Object.fromEntries(named(names, { returns }));

const SIZED = { ...returning('size length count', plain('size_t')), ...returning('empty', plain('bool')) };

function collectionOf(element: Yield, index: Yield): Container {
  const iterators = 'begin end cbegin cend rbegin rend find lower_bound upper_bound erase data';
  const methods = { ...returning('front back top emplace_back', element), ...returning('at', index) };
  return { element, index, methods: { ...SIZED, ...methods, ...returning(iterators, pointerTo(element)) } };
}

const text: Container = {
  element: plain('char'),
  index: plain('char'),
  methods: {
    ...SIZED,
    ...returning('c_str data', pointerTo(plain('const char'))),
    ...returning('substr append', 'same'),
  },
};

/** Those of a pointer are its own, and never those of what it points at. */
const OPERATORS = Object.fromEntries(
  words('= == != < > <= >= + - += -= [] && || <=>').map((it) => [`operator${it}`, {}]),
);

const containers = new Map<string, Container>([
  // `through` serves a class that has `operator->` and no `operator*`.
  ['*', { entered: 0, index: 0, element: 0, through: 0, methods: OPERATORS }],
  ...named<Container>('unique_ptr shared_ptr auto_ptr', {
    entered: 0,
    index: 0,
    methods: returning('get release', pointerTo(0)),
  }),
  ['weak_ptr', { methods: returning('lock', { type: 'shared_ptr', args: [0] }) }],
  ['optional', { entered: 0, methods: returning('value value_or emplace', 0) }],
  ...named<Container>('atomic reference_wrapper future', {
    entered: 0,
    methods: returning('load exchange get', 0),
  }),
  ...named(
    'vector array deque list forward_list span initializer_list set multiset unordered_set stack queue priority_queue',
    collectionOf(0, 0),
  ),
  ...named('map multimap unordered_map unordered_multimap', collectionOf({ type: 'pair', args: [0, 1] }, 1)),
  ...named('string string_view', text),
  ...named<Container>('stringstream ostringstream', { methods: returning('str', plain('string')) }),
  ...named<Container>('pair bool char int zero unsigned long short float double size_t number nullptr', {}),
  ['const char', {}],
]);

const typeOperators = new Map<string, TypeOperator>([
  ['<readonly>', 'readonly'],
  ['<writable>', 'writable'],
  ...named<TypeOperator>('function move_only_function decay_t remove_reference_t remove_cv_t', 'first'),
  ...named<TypeOperator>('type value_type enable_if_t conditional_t', 'unknown'),
]);

export const semantics: Semantics = {
  builtins: new Set([...LIBRARY_NAMES, '<readonly>', '<writable>']),
  openGlobals: new Set(),
  containers,
  typeOperators,
  inertBases: new Set(words('enable_shared_from_this iterator true_type false_type integral_constant')),
  commonMethods: new Set(
    words(`
      append at back begin c_str clear count data emplace emplace_back empty end erase find first front get insert
      length load lock pop pop_back push push_back release reserve reset resize second size store str substr swap top
    `),
  ),
  storingMethods: new Set(words('push_back emplace_back push_front push insert emplace insert_or_assign')),
  fetchingMethods: new Set(words('at front back top find begin get load value')),
  invokingMethods: new Set(),
  bindingMethods: new Set(),
  constructors: ['<constructor>'],
  classesAreValues: true,
  protocol: {
    call: ['operator()'],
    enter: ['operator*', 'operator->'],
    index: ['operator[]'],
    iterate: ['begin'],
  },
  promise: 'future',
  tuple: 'pair',
  guardName: /^$/,
  // So a name that is declared nowhere in sight may be any top-level function.
  starsBindLocally: true,
  passesThroughStar: () => true,
  publishesByDefault: isHeader,
  sharing: 'includes',
  sees: areBuiltTogether,
  marksVirtual: true,
  overloading,
};
