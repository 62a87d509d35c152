// The import invariants of docs/architecture.md.

const layer = (...names) => `^server/src/(${names.join('|')})/`;
const OURS = '^(client|server|grammars|pages)/';
const SHARED = ['^server/src/(model|common)/', '^server/src/assets\\.ts$', '^server/src/extract/text\\.ts$'];

/** Of our own code, a layer may import itself, the shared files and `allowed`. */
function onlyImports(name, ...allowed) {
  return {
    name: `layer-${name}`,
    comment: 'Imports run one way, from the adapters down to model/.',
    from: { path: layer(name) },
    to: { path: OURS, pathNot: [layer(name), ...SHARED, ...allowed] },
  };
}

const belowAdapters = layer('operations', 'analysis', 'workspace');

const rules = [
  { name: 'no-cycles', from: {}, to: { circular: true } },
  { name: 'no-unresolved', from: {}, to: { couldNotResolve: true, pathNot: '^vscode$' } },
  { name: 'model-imports-nothing', from: { path: layer('model') }, to: { pathNot: layer('model') } },
  { name: 'common-imports-nothing-of-ours', from: { path: layer('common') }, to: { path: OURS } },

  onlyImports('cli', belowAdapters, layer('lsp', 'mcp')),
  onlyImports('lsp', belowAdapters),
  onlyImports('mcp', belowAdapters),
  onlyImports('operations', layer('analysis', 'jobs')),
  onlyImports('jobs', layer('analysis', 'extract'), '^grammars/index\\.ts$'),
  onlyImports('analysis'),
  onlyImports('workspace', layer('precise', 'graph', 'link', 'extract', 'store', 'languages', 'jobs')),
  onlyImports('precise'),
  onlyImports('graph', layer('link')),
  onlyImports('link'),
  onlyImports('extract', '^grammars/index\\.ts$'),
  onlyImports('store', layer('link', 'extract')),
  onlyImports('languages'),
  {
    name: 'store-takes-only-types',
    from: { path: layer('store') },
    to: { path: layer('link', 'extract'), pathNot: SHARED, dependencyTypesNot: ['type-only'] },
  },

  {
    name: 'grammars-only-read-syntax',
    from: { path: '^grammars/' },
    to: { path: OURS, pathNot: ['^grammars/', layer('model', 'extract')] },
  },
  {
    name: 'grammars-run-in-the-worker',
    from: {
      pathNot: ['^grammars/', '^server/src/extract/worker\\.ts$', '^server/src/jobs/[^/]+/main\\.ts$'],
    },
    to: { path: '^grammars/' },
  },
  {
    name: 'languages-have-one-door',
    comment: 'Nothing outside languages/ and grammars/ names a language.',
    from: { pathNot: layer('languages') },
    to: { path: layer('languages'), pathNot: '^server/src/languages/index\\.ts$' },
  },
  {
    name: 'pages-know-only-the-model',
    from: { path: '^pages/' },
    to: { path: OURS, pathNot: ['^pages/', layer('model')] },
  },
  {
    name: 'client-knows-only-the-protocol',
    from: { path: '^client/' },
    to: { path: OURS, pathNot: ['^client/', '^server/src/model/(protocol\\.ts$|pages/)'] },
  },
];

module.exports = {
  forbidden: rules.map((rule) => ({ severity: 'error', ...rule })),
  options: {
    exclude: { path: '^pages/test/' },
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'types', 'default'],
      mainFields: ['module', 'main', 'types'],
    },
  },
};
