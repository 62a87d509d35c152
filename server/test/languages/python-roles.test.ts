import assert from 'node:assert/strict';
import { assertSplit, openInMemory, words } from './project';

const open = (...args) => openInMemory('python', ...args);
const BUILDS = '[build-system]\nrequires = []\n[project]\nname = "pkg"\n';

describe('Python file roles', () => {
  it('tells tests from shipped testing tools', () => {
    assertSplit(
      'python',
      'test',
      `test_a.py pkg/a_test.py conftest.py pkg/tests.py tests/util.py test/util.py pkg/tests/util.py
       pkg/sub/test/test_a.py pkg/sub/test/util.py integration_tests/conftest.py integration_tests/util.py`,
      `pkg/__init__.py pkg/testing.py pkg/test/__init__.py pkg/test/testcases.py pkg/commands/test.py
       pkg/latest.py ab_tests/split.py`,
    );
  });

  it('tells generated files', () => {
    assertSplit(
      'python',
      'generated',
      'a_pb2.py a_pb2_grpc.py a.pyi app/migrations/0001_initial.py alembic/versions/ab12_x.py pkg/_vendor/six.py',
      'a.py db/migrations/executor.py api/versions/v1.py',
    );
  });

  it('tells private modules', () => {
    assertSplit(
      'python',
      'privateModule',
      'pkg/_x.py pkg/_internal/a.py pkg/_internal/__init__.py',
      'pkg/__init__.py pkg/__main__.py pkg/a_b.py',
    );
  });

  const kinds = [
    ['library', {}],
    ['library', { 'pyproject.toml': '[tool.ruff]' }],
    ['library', { 'pyproject.toml': BUILDS, 'requirements.txt': '', 'manage.py': '' }],
    ['library', { 'pkg/setup.py': 'def setup(): ...', 'pkg/manage.py': '', 'pkg/requirements.txt': '' }],
    ['application', { 'requirements.txt': '' }],
    ['application', { 'manage.py': '', 'pyproject.toml': '[project]\nname = "site"' }],
    ['application', { 'pyproject.toml': `${BUILDS}[tool.poetry]\npackage-mode = false` }],
    ['application', { 'pyproject.toml': `${BUILDS}classifiers = ["Private :: Do Not Upload"]` }],
  ];
  for (const [kind, files] of kinds) {
    it(`takes ${JSON.stringify(files)} for a ${kind}`, () => {
      const project = open(files, 'pkg/__init__.py examples/a.py');
      assert.ok(project.having('kind', kind).includes('pkg/__init__.py'));
      assert.ok(project.having('kind', 'application').includes('examples/a.py'));
    });
  }
});

describe('Python entry points', () => {
  const manifests = {
    'pyproject.toml': {
      'pyproject.toml': `[project.scripts]\nrun = "_cli:main"\ngone = "gone:main"
        [project.entry-points."my.plugins"]\nx = "_cli:App.load [extra]"`,
    },
    poetry: {
      'pyproject.toml': `[tool.poetry.scripts]\nrun = { callable = "_cli:main" }
        [tool.poetry.plugins."my.plugins"]\nx = "_cli:App.load"`,
    },
    'setup.cfg': {
      'setup.cfg':
        '[options.entry_points]\nconsole_scripts =\n  run = _cli:main\n  # old = _cli:old\nmy.plugins =\n  x = _cli : App.load',
    },
    'setup.py': {
      'setup.py': `from setuptools import setup\nsetup(\n  entry_points={"console_scripts": ["run=_cli:main"],
        # "old = _cli:old",
        'my.plugins': ['x = _cli:App.load [extra]']},\n  long_description=_cli\n)`,
    },
    'setup.py with INI text': {
      'setup.py': `import setuptools\nsetuptools.setup(entry_points="""
        [console_scripts]\n  run=_cli:main\n  [my.plugins]\n  x=_cli:App.load\n""")`,
    },
  };
  for (const [name, files] of Object.entries(manifests)) {
    it(`reads scripts and plugins from ${name}`, () => {
      const project = open(files, 'src/_cli.py');
      assert.deepEqual(project.entries(), ['src/_cli.py#App.load', 'src/_cli.py#main']);
      assert.equal(project.reasonFor('src/_cli.py'), `the console script "run" of ${Object.keys(files)[0]}`);
    });
  }

  it("takes a library's public packages and top-level modules, and none of an application's", () => {
    const live = 'src/pkg/__init__.py src/pkg/sub/__init__.py src/single.py';
    const sources = `${live} src/pkg/a.py src/pkg/_impl/__init__.py tests/__init__.py examples/x/__init__.py`;
    assert.deepEqual(open({ 'pyproject.toml': BUILDS }, sources).entries(), words(live));
    assert.deepEqual(open({ 'requirements.txt': '' }, sources).entries(), []);
  });

  it('takes what pytest, Sphinx and nox load by name', () => {
    const project = open({
      'requirements.txt': '',
      'pyproject.toml': '[project.entry-points.pytest11]\nx = "hooks"',
      'hooks.py': 'def pytest_configure(): ...\ndef _helper(): ...',
      'conftest.py': 'pytest_plugins = [\n  "support.db",\n]',
      'support/db.py': 'async def database(): ...',
      'docs/conf.py': 'project = "x"\ndef setup(app): ...\ndef other(): ...',
      'app/conf.py': 'def setup(): ...',
      'noxfile.py': '@nox.session\ndef lint(session): ...',
    });
    assert.deepEqual(
      project.entries(),
      words(`hooks.py hooks.py#pytest_configure support/db.py support/db.py#database docs/conf.py#setup
        noxfile.py#lint`),
    );
  });
});
