/** SQL and Prisma files. They declare and query tables, and hold no code to link. */
import type { Language } from '../../model/language';
import type { Semantics } from '../../model/semantics';

const NONE = new Set<string>();

const semantics: Semantics = {
  builtins: NONE,
  openGlobals: NONE,
  containers: new Map(),
  typeOperators: new Map(),
  inertBases: NONE,
  commonMethods: NONE,
  storingMethods: NONE,
  fetchingMethods: NONE,
  invokingMethods: NONE,
  bindingMethods: NONE,
  constructors: [],
  classesAreValues: false,
  protocol: {},
  promise: '',
  tuple: '',
  guardName: /^$/,
  starsBindLocally: false,
  passesThroughStar: () => false,
  publishesByDefault: () => false,
};

const TEST_FOLDER = /\/_{0,2}(?:tests?|spec|e2e|fixtures?|test[-_]?data)_{0,2}\//;

export const schemas: Language = {
  id: 'sql',
  label: 'SQL and Prisma',
  extensions: {
    '.sql': { grammar: 'sql', editorId: 'sql' },
    '.prisma': { grammar: 'prisma', editorId: 'prisma' },
  },
  interpreters: [],
  isManifest: () => false,
  dependencyFolders: [],
  openProject: ({ roots }) => ({
    resolve: () => ({ is: 'outside' }),
    roleOf(file) {
      const root = roots.find((it) => file.startsWith(it)) ?? '';
      const test = TEST_FOLDER.test(file.slice(root.length));
      return { test, generated: false, kind: 'application', privateModule: false };
    },
    entryPoints: () => [],
  }),
  semantics,
};
