import { browser, builtin, chai, jest, mocha, node, vitest, worker } from 'globals/globals.json';
import type { Container, Semantics, TypeOperator, Yield } from '../../model/semantics';
import { named, words } from '../common/words';
import { pathOfPage, routesOfFile } from './file-routes';

const iterator = (element: Yield): Yield => ({ type: 'Iterable', args: [element] });
const pair: Yield = { type: 'Tuple', args: [0, 1] };
const methods = (names: string, method: { returns?: Yield; callback?: Yield[] }) =>
  Object.fromEntries(words(names).map((name) => [name, method]));

const array: Container = {
  element: 0,
  index: 0,
  methods: {
    ...methods('forEach some every findIndex findLastIndex', { callback: [0] }),
    ...methods('map flatMap', { callback: [0], returns: { type: 'Array', args: [] } }),
    ...methods('filter', { callback: [0], returns: 'same' }),
    ...methods('find findLast', { callback: [0], returns: 0 }),
    ...methods('sort toSorted', { callback: [0, 0], returns: 'same' }),
    ...methods('slice splice reverse toReversed concat', { returns: 'same' }),
    ...methods('at pop shift', { returns: 0 }),
    values: { returns: iterator(0) },
    entries: { returns: iterator({ type: 'Tuple', args: [{ type: 'number', args: [] }, 0] }) },
    join: { returns: { type: 'string', args: [] } },
  },
};
const set: Container = {
  element: 0,
  methods: { forEach: { callback: [0] }, values: { returns: iterator(0) } },
};
const map: Container = {
  element: pair,
  methods: {
    get: { returns: 1 },
    forEach: { callback: [1, 0] },
    keys: { returns: iterator(0) },
    values: { returns: iterator(1) },
    entries: { returns: iterator(pair) },
  },
};
const promise: Container = { awaited: 0, methods: { then: { callback: [0] }, finally: { returns: 'same' } } };
const text: Container = {
  methods: {
    ...methods('slice substring trim toLowerCase toUpperCase replace replaceAll padStart padEnd', {
      returns: 'same',
    }),
    split: { returns: { type: 'Array', args: ['same'] } },
  },
};

const containers = new Map<string, Container>([
  ...named('Array ReadonlyArray', array),
  ...named('Set ReadonlySet WeakSet', set),
  ...named('Map ReadonlyMap WeakMap', map),
  ...named('Promise PromiseLike', promise),
  ...named('Iterable IterableIterator AsyncIterable AsyncIterableIterator Generator AsyncGenerator', {
    element: 0,
  }),
  ...named('string String', text),
  ...named('number boolean bigint symbol RegExp Date Tuple', {}),
  ['Record', { index: 1, member: 1 }],
]);

const typeOperators = new Map<string, TypeOperator>([
  ...named<TypeOperator>('Readonly Partial Required NonNullable NoInfer', 'first'),
  ...named<TypeOperator>('Pick Omit', 'some'),
  ...named<TypeOperator>(
    'Object Exclude Extract Parameters ConstructorParameters ThisType ThisParameterType',
    'unknown',
  ),
  ['Function', 'function'],
  ['Awaited', 'awaited'],
  ['ReturnType', 'returned'],
  ['InstanceType', 'constructed'],
]);

const environments = [builtin, browser, worker, node, jest, mocha, vitest, chai];

export const semantics: Semantics = {
  builtins: new Set([
    ...environments.flatMap((names) => Object.keys(names)),
    ...containers.keys(),
    ...typeOperators.keys(),
    ...words('arguments NodeJS JSX ArrayLike RequestInit ResponseInit RegExpMatchArray RegExpExecArray'),
  ]),
  openGlobals: new Set(words('globalThis window self global Deno Bun')),
  containers,
  typeOperators,
  inertBases: new Set(
    words('Error TypeError RangeError SyntaxError Object Record Disposable AsyncDisposable Iterable'),
  ),
  commonMethods: new Set(
    words(`
      add apply at bind call catch clear concat delete endsWith entries every exec filter finally find flat flatMap
      forEach get has includes indexOf join json keys length map match pop push reduce replace set shift size slice
      some sort splice split startsWith test text then toString trim unshift values
    `),
  ),
  storingMethods: new Set(words('push unshift add set splice')),
  fetchingMethods: new Set(
    words('get at pop shift find filter slice concat values entries reverse sort flat'),
  ),
  invokingMethods: new Set(['call', 'apply']),
  bindingMethods: new Set(['bind']),
  constructors: ['constructor'],
  classesAreValues: false,
  protocol: { await: ['then'], iterate: ['[Symbol.iterator]', '[Symbol.asyncIterator]'] },
  promise: 'Promise',
  tuple: 'Tuple',
  guardName: /^(?:is|has|assert|ensure|invariant)/,
  starsBindLocally: false,
  passesThroughStar: (name) => name !== 'default',
  publishesByDefault: () => true,
  routesOfFile,
  pathOfPage,
};
