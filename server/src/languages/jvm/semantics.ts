import type { Semantics } from '../../model/semantics';
import { words } from '../common/words';
import { jvmNominal } from './nominal';
import { nearest } from './source-sets';

/** One language's files are linked by its own semantics, whichever language declares what they use. */
export const jvmSemantics: Semantics = {
  builtins: new Set(),
  openGlobals: new Set(),
  containers: new Map(),
  typeOperators: new Map(),
  inertBases: new Set(),
  commonMethods: new Set(
    words(`
      accept add addAll append apply build call clear close compareTo contains containsKey equals filter flush forEach
      get getClass getKey getMessage getName getValue hasNext hashCode indexOf isEmpty iterator length map name next
      of put read remove run set size stream test toString valueOf values write
    `),
  ),
  storingMethods: new Set(words('add put putIfAbsent offer push set')),
  fetchingMethods: new Set(words('get getOrDefault poll pop peek')),
  invokingMethods: new Set(),
  bindingMethods: new Set(),
  constructors: ['<constructor>'],
  classesAreValues: true,
  protocol: { iterate: ['iterator.next'] },
  promise: '',
  tuple: '',
  guardName: /^$/,
  starsBindLocally: false,
  passesThroughStar: () => true,
  publishesByDefault: () => true,
  sharing: 'workspace',
  nominal: jvmNominal,
  packages: { nested: false, nearest },
};
