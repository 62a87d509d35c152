import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { assetPath } from '../../src/assets';
import { checkDead, symbolIn } from '../support/engine';
import { folderWith, writeFiles } from '../support/folders';

const APPLICATION = { 'requirements.txt': '' };

const reasonsIn = ({ liveness }) =>
  Object.fromEntries(
    liveness
      .dead()
      .map(({ symbol, reason }) => [symbol.name, reason.replace('No entry point reaches it', '…')]),
  );

describe('decorators that no rule knows', () => {
  it('lower the tier, unless the workspace shows what they do', async () => {
    const snapshot = await checkDead({
      ...APPLICATION,
      'tools.py': `
        import functools
        TABLE, HOOKS = {}, []
        def keyed(key):
            def keep(fn):
                TABLE[key] = fn
                return fn
            return keep
        def hook(fn):
            HOOKS.append(fn)
            return fn
        def timed(fn):
            @functools.wraps(fn)
            def wrapper(*args):
                return run(fn, args)
            return wrapper
        def retried(times):
            def decorate(fn):
                def wrapper(*args):
                    return fn(*args)
                return wrapper
            return decorate
        def marked(fn):
            fn.exposed = True
            return fn
        def run(fn, args): pass
        on_start = functools.partial(keyed, "boot")
        USED = [timed, retried, marked]`,
      'main.py': `
        import outside
        from tools import hook, keyed, marked, on_start, retried, timed
        @keyed("a")
        def stored(): pass
        @hook
        @timed
        def appended(): pass
        @on_start()
        def partly_applied(): pass
        @timed
        def wrapped(): pass  # dead: certain
        @retried(3)
        def wrapped_by_a_factory(): pass  # dead: certain
        @marked
        def flagged(): pass  # dead: likely
        @timed
        @outside.handler("x")
        def handed(): helper()  # dead: likely
        def helper(): pass  # dead: likely
        @outside.component
        class Part:
            def start(self): pass  # dead: likely
        def install(app):
            @app.whatever
            def local(): pass
        install(Part)`,
    });
    const { handed, start } = reasonsIn(snapshot);
    assert.equal(handed, '…, but outside.handler at main.py:17 may hand it to a framework.');
    assert.equal(start, '…, but outside.component at main.py:20 is given its class.');
  });
});

describe('a name outside the code', () => {
  it('lowers the tier from a string, a template or a configuration file', async () => {
    const snapshot = await checkDead({
      ...APPLICATION,
      'main.py': `
        def in_string(): pass  # dead: likely
        def in_yaml(): pass  # dead: likely
        def in_docker(): pass  # dead: likely
        def _by_path(): pass  # dead: likely
        def _by_chance(): pass  # dead: certain
        def in_prose(): pass  # dead: certain
        def in_itself(): print("in_itself")  # dead: certain
        def in_docs(): pass  # dead: certain
        def in_lock(): pass  # dead: certain
        def in_translation(): pass  # dead: certain
        def in_ignored(): pass  # dead: certain
        class Cart:
            def in_template(self): pass  # dead: likely
        Cart(), "in_string", "in_prose is a word of this sentence"`,
      'jobs.yaml': 'nightly:\n  run: in_yaml\n  then: main._by_path\n  _by_chance: 1',
      Dockerfile: 'CMD ["gunicorn", "main:in_docker"]',
      'templates/mail.txt': 'Hello,\n{{ cart.in_template }}',
      'docs/api.yaml': 'in_docs',
      'README.md': 'in_docs',
      'package-lock.json': '{ "in_lock": 1 }',
      'translations/fr.json': '{ "in_translation": 1 }',
      '.gitignore': 'local.yaml',
      'local.yaml': 'in_ignored',
    });
    const { in_string, in_yaml, in_template } = reasonsIn(snapshot);
    assert.deepEqual(
      [in_string, in_yaml, in_template],
      [
        '…, but a string at main.py:14 names it.',
        '…, but jobs.yaml:2 mentions it.',
        '…, but templates/mail.txt:2 mentions it.',
      ],
    );
  });
});

describe('a file that names code', () => {
  it('counts as a template under any name, and never as a report of dead code', async () => {
    const root = folderWith({
      ...APPLICATION,
      'main.py': 'def reported(): pass\ndef shown(): pass\ndef documented(): pass',
      'templates/messages.html': '{{ shown }}',
      'docs/page.jinja': '{{ documented }}',
    });
    const cli = (...args) =>
      spawnSync(
        process.execPath,
        [assetPath('cli.js'), 'dead-code', ...args, '--root', root, '--cache-dir', cache],
        {
          cwd: root,
          encoding: 'utf8',
        },
      ).stdout;
    const cache = folderWith();
    const reports = {
      'answer.json': cli('--json'),
      'known.json': cli('--write-baseline'),
      'log.json': cli('--sarif'),
    };
    for (const text of Object.values(reports)) assert.match(text, /reported/);
    writeFiles(root, reports);
    assert.deepEqual(
      JSON.parse(cli('--json')).result.dead.items.map(({ symbol, tier }) => `${symbol.name} ${tier}`),
      ['reported certain', 'shown likely', 'documented likely'],
    );
  });
});

describe('reflection', () => {
  it('uses what code asks of a module that it loads by a computed name', async () => {
    const snapshot = await checkDead({
      ...APPLICATION,
      'main.py': `
        import importlib
        plugin = importlib.import_module(f"plugins.{input()}")
        plugin.activate()
        hasattr(plugin, "on_exit")`,
      'plugins/mail.py': `
        def activate(): pass
        def on_exit(): pass
        def deactivate(): pass  # dead: likely
        def _spare(): pass  # dead: certain`,
      'other.py': `def activate(): pass  # dead: certain`,
    });
    assert.equal(
      snapshot.liveness.pathTo(symbolIn(snapshot, 'plugins/mail.py#activate')).reason,
      'asked for by its name of a module that main.py:2 may load',
    );
  });

  it('uses the members that strings spell, whole or in part', () =>
    checkDead({
      ...APPLICATION,
      'main.py': `
        class Meter:
            def day_total(self): pass
            def reset_all(self): pass
            def only_tested(self): pass  # dead: test-only
            def never_named(self): pass  # dead: likely
            def read(self, name): getattr(self, name)()
        class Shell:
            KINDS = ["plain"]
            def plain(self): pass
            def fancy(self): pass  # dead: likely
            def start(self): getattr(self, self.KINDS[0])()
        class Watcher:
            def __init__(self, device): device.add_listener(self)
            def updated(self): pass
            def _spare(self): pass  # dead: certain
        Shell().start(), Watcher(input()), "fancy"
        class Format:
            def a(self): pass
            def b(self): pass
            def c(self): pass
            def d(self): pass
            def e(self): pass
            def show(self, letter): getattr(self, letter)()
        Meter().read(f"{input()}_total"), Meter().read("reset_all"), Format().show(input())`,
      'test_main.py': `NAME = "only_tested"`,
    }));

  it('uses what generated code and inline templates name', () =>
    checkDead({
      ...APPLICATION,
      'engine/main.py': `
        class Loop:
            def cycle(self): pass
            def first(self): pass
            def last(self): pass  # dead: certain
        def join(parts): pass
        def documented():  # dead: likely
            """As in {{ loop.last }}."""
        exec("join(parts); loop.cycle(1)", {"loop": Loop()})
        PAGE = "{% if loop.first %}"`,
    }));

  it('sees a patched member, a named attribute and a folder added to the path', () =>
    checkDead({
      ...APPLICATION,
      'lib.py': `def patched(): pass  # dead: test-only\ndef untouched(): pass  # dead: certain`,
      'test_lib.py': `import lib\ndef test_it(monkeypatch): monkeypatch.setattr(lib, "patched", None)`,
      'tools/links/resolve_links.py': `def resolve(): pass\ndef spare(): pass  # dead: certain`,
      'main.py': `
        import operator, sys
        sys.path.append("tools/links")
        import resolve_links
        class Row:
            @property
            def rank(self): pass
        print(operator.attrgetter("rank"), Row, resolve_links.resolve())`,
    }));

  it('does not publish a module that a package imports for its own use', () =>
    checkDead({
      'pyproject.toml': '[build-system]\nrequires = []\n[project]\nname = "pkg"',
      'pkg/__init__.py': '',
      'pkg/colors.py': `def unused(): pass  # dead: likely`,
      'pkg/light/__init__.py': `import pkg.colors as colors\nfrom . import scenes`,
      'pkg/light/scenes.py': `def published(): pass`,
    }));
});
