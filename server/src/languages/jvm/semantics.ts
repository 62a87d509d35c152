import { typeKey } from '../../model/facts';
import type { Packages, Semantics } from '../../model/semantics';
import { baseName } from '../common/paths';
import { words } from '../common/words';
import { jvmNominal } from './nominal';
import { nearest } from './source-sets';

/** Java calls the top-level functions of `utils.kt` as those of the class `UtilsKt`. */
const facades: Packages['facades'] = {
  key: typeKey('<file>'),
  mayBeNamed: (key) => key.endsWith('Kt'),
  keyOf(path) {
    const stem = baseName(path).replace(/\.kt$/, '').replaceAll(/\W/g, '_');
    return typeKey(`${stem.charAt(0).toUpperCase()}${stem.slice(1)}Kt`);
  },
};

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
  foldersArePackages: true,
  nominal: jvmNominal,
  packages: { nested: false, nearest, facades },
};
