import assert from 'node:assert/strict';
import { openInMemory } from './project';

const open = (...args) => openInMemory('python', ...args);
const named = (name, rest = '') => `[project]\nname = "${name}"\n${rest}`;

describe('Python modules', () => {
  const layout = `pkg/__init__.py pkg/a.py pkg/a.pyi pkg/stub.pyi pkg/json.py pkg/redis.py pkg/both.py
    pkg/both/__init__.py pkg/sub/__init__.py pkg/sub/b.py pkg/ns/c.py`;

  it('follows relative and absolute names', () => {
    open({}, layout).resolves('pkg/sub/b.py', {
      '.': 'pkg/sub/__init__.py',
      '..': 'pkg/__init__.py',
      '..a': 'pkg/a.py',
      '..ns.c': 'pkg/ns/c.py',
      '.gone': 'missing',
      '........far': 'outside',
      'pkg.stub': 'pkg/stub.pyi',
      'pkg.both': 'pkg/both/__init__.py',
      'pkg.ns': 'pkg/ns/',
      'pkg.gone': 'missing',
      'pkg.a.b': 'missing',
    });
  });

  it('steps into packages, and not into plain modules', () => {
    const { submodule } = open({}, layout);
    assert.equal(submodule('pkg/__init__.py', 'a'), 'pkg/a.py');
    assert.equal(submodule('pkg/ns', 'c'), 'pkg/ns/c.py');
    assert.equal(submodule('pkg/__init__.py', 'gone'), undefined);
    assert.equal(submodule('pkg/a.py', 'json'), undefined);
  });

  it('does not look beside a module of a package', () => {
    const project = open({}, layout);
    project.resolves('pkg/a.py', { json: 'outside', redis: 'outside', sub: 'outside' });
    project.resolves('pkg/ns/c.py', { json: 'outside', redis: 'outside' });
  });

  it('looks beside a script, but never at the script itself', () => {
    const project = open(
      {},
      'util.py queue.py sys.py celery.py scripts/util.py app/util.py app/email.py app/db.py',
    );
    project.resolves('main.py', { util: 'util.py', queue: 'queue.py', sys: 'outside', db: 'outside' });
    project.resolves('celery.py', { celery: 'outside', 'celery.app': 'outside' });
    project.resolves('scripts/run.py', { util: 'scripts/util.py' });
    project.resolves('app/x.py', { db: 'app/db.py', util: 'app/util.py?', email: 'app/email.py?' });
    project.resolves('app/deep/x.py', { db: 'app/db.py?', 'app.db': 'app/db.py' });
  });

  it('lets no mere folder swallow an outside package', () => {
    open(
      { 'requirements.txt': '# cache\nRedis[hiredis]>=5', 'yaml/a.yml': '' },
      'redis/tune.py http/x.py docker/build.py',
    ).resolves('main.py', {
      redis: 'outside',
      http: 'outside',
      yaml: 'outside',
      'docker.errors': 'outside',
      'docker.build': 'docker/build.py',
    });
  });

  const rootSettings = {
    'setuptools package-dir': { 'pyproject.toml': '[tool.setuptools.package-dir]\n"" = "code"' },
    'setuptools where': { 'pyproject.toml': '[tool.setuptools.packages.find]\nwhere = ["code"]' },
    poetry: { 'pyproject.toml': '[tool.poetry]\npackages = [{ include = "pkg", from = "code" }]' },
    hatch: { 'pyproject.toml': '[tool.hatch.build.targets.wheel]\npackages = ["code/pkg"]' },
    pdm: { 'pyproject.toml': '[tool.pdm.build]\npackage-dir = "code"' },
    pytest: { 'pyproject.toml': '\uFEFF[tool.pytest.ini_options]\r\npythonpath = ["code"]' },
    'pytest.ini': { 'pytest.ini': '[pytest]\npythonpath = . code' },
    'setup.cfg': { 'setup.cfg': '[options]\npackage_dir =\n    = code' },
    'setup.py': { 'setup.py': 'from setuptools import setup\nsetup(package_dir={"": "code"})' },
    'a renamed package': {
      'setup.py': 'import setuptools\nsetuptools.setup(package_dir={"pkg": "code/pkg"})',
    },
  };
  for (const [name, files] of Object.entries(rootSettings)) {
    it(`finds the source root given by ${name}`, () => {
      const sources = 'code/pkg/__init__.py code/pkg/a.py';
      open(files, sources).resolves('tests/test_a.py', { 'pkg.a': 'code/pkg/a.py' });
      open({}, sources).resolves('tests/test_a.py', { 'pkg.a': 'outside' });
    });
  }

  it('finds src layouts, conftest folders, Django sites and a root that is a package', () => {
    open({}, 'src/pkg/__init__.py tests/conftest.py tests/helpers.py').resolves('tests/unit/test_a.py', {
      pkg: 'src/pkg/__init__.py',
      helpers: 'tests/helpers.py',
    });
    open({}, 'site/manage.py site/shop/__init__.py').resolves('site/jobs/daily/run.py', {
      shop: 'site/shop/__init__.py',
    });
    open({}, 'pkg/__init__.py pkg/a.py pkg/json.py', { base: 'c:/x', roots: ['pkg'] }).resolves('pkg/b.py', {
      'pkg.a': 'pkg/a.py',
      json: 'outside',
    });
  });

  it('prefers the own project, and doubts a choice among others', () => {
    const project = open(
      {
        'a/pyproject.toml': named('a'),
        'b/pyproject.toml': named('b'),
        'c/pyproject.toml': named('c'),
        'd/pyproject.toml': named('d', 'dependencies = ["b"]'),
        'tests/fixtures/flask/pyproject.toml': named('flask'),
      },
      `a/util/__init__.py b/src/util/__init__.py b/src/b/__init__.py a/stray.py a/json/__init__.py
       tests/fixtures/flask/flask/__init__.py`,
    );
    project.resolves('a/main.py', { util: 'a/util/__init__.py', b: 'b/src/b/__init__.py' });
    project.resolves('d/main.py', { util: 'b/src/util/__init__.py' });
    project.resolves('c/main.py', {
      util: 'a/util/__init__.py?',
      stray: 'a/stray.py?',
      json: 'outside',
      flask: 'outside',
    });
  });

  it('joins the portions of a namespace package', () => {
    const project = open(
      { 'a/pyproject.toml': named('acme-a'), 'b/pyproject.toml': named('acme-b') },
      'a/src/acme/a/__init__.py a/src/acme/logging/__init__.py b/src/acme/b/__init__.py',
    );
    project.resolves('a/src/acme/a/x.py', {
      acme: 'a/src/acme/',
      'acme.b': 'b/src/acme/b/__init__.py',
      'acme.installed': 'outside',
      logging: 'outside',
    });
    assert.equal(project.submodule('a/src/acme', 'b'), 'b/src/acme/b/__init__.py');
  });

  it('reports a broken manifest and carries on', () => {
    const project = open({ 'pyproject.toml': '[project]\nname = ' }, 'src/pkg/__init__.py');
    assert.deepEqual(project.problems, ['pyproject.toml: It is not valid TOML on line 2.']);
    project.resolves('main.py', { pkg: 'src/pkg/__init__.py' });
  });
});
