import type { Semantics } from '../../model/semantics';
import { baseName } from '../common/paths';
import { words } from '../common/words';

export const TEST_FOLDER = /^(tests?|specs?)$/;
export const TEST_FILE = /\.bats$|[_.-](test|spec)\.(ba)?sh$|^test_.*\.(ba)?sh$/;

/** What a test defines does not change what the code under test means. */
function sees(path: string, other: string): boolean {
  const isTest = (file: string, beside: string): boolean => {
    const [steps, others] = [file.split('/'), beside.split('/')];
    const apart = steps.slice(
      steps.findIndex((step, at) => step !== others[at]),
      -1,
    );
    return apart.some((step) => TEST_FOLDER.test(step)) || TEST_FILE.test(baseName(file));
  };
  return (
    path === other ||
    !isTest(other, path) ||
    isTest(path, other) ||
    path
      .split('/')
      .slice(-3, -1)
      .some((it) => TEST_FOLDER.test(it))
  );
}

const none = new Set<string>();

export const semantics: Semantics = {
  // A function of such a name wraps the command for the scripts that load it, and for no others.
  builtins: new Set(
    words(`
      . : [ alias awk basename cat cd chmod command cp curl cut date dirname echo env eval exec exit export false find
      git grep head kill ln ls mkdir mktemp mv printf pwd read readlink return rm sed set shift sleep sort source sudo
      tail tar test touch tr trap true type uname unset wait wc wget which xargs
    `),
  ),
  openGlobals: none,
  containers: new Map(),
  typeOperators: new Map(),
  inertBases: none,
  commonMethods: none,
  storingMethods: none,
  fetchingMethods: none,
  invokingMethods: none,
  bindingMethods: none,
  constructors: [],
  classesAreValues: false,
  protocol: {},
  promise: '',
  tuple: '',
  guardName: /^$/,
  // So a name that no loaded file defines may be any function.
  starsBindLocally: true,
  passesThroughStar: () => true,
  publishesByDefault: () => false,
  sharing: 'workspace',
  sees,
  loadsScripts: true,
};
