import assert from 'node:assert/strict';
import { manifest } from '../support/crates';
import { openInMemory, words } from './project';

const open = (...args) => openInMemory('rust', ...args);

describe('Cargo projects', () => {
  it('finds the targets that are named and those that are not', () => {
    const project = open(
      { 'Cargo.toml': manifest('demo', 'autobenches = false\n[[bin]]\nname = "x"\npath = "cli/x.rs"') },
      'src/lib.rs src/main.rs src/bin/a.rs src/bin/b/main.rs src/bin/b/part.rs cli/x.rs build.rs examples/e.rs benches/off.rs',
    );
    assert.deepEqual(
      project.entries(),
      words(
        'src/lib.rs src/main.rs#main src/bin/a.rs#main src/bin/b/main.rs#main cli/x.rs#main build.rs#main examples/e.rs#main',
      ),
    );
    assert.equal(project.reasonFor('cli/x.rs'), 'the main function of the binary "x" of Cargo.toml');
  });

  it('gives each file the crate that declares it, ignoring comments and strings', () => {
    const project = open(
      {
        'Cargo.toml': manifest('demo'),
        'src/lib.rs': `pub mod open; mod closed; /* /* */ mod cli; */ const A: &str = r#"" mod cli;"#; const B: char = '"';
          #[cfg(test)] // why
          mod checks; // mod cli;`,
        'src/main.rs': 'mod cli;',
        'src/open.rs': '#[path = "odd.rs"] pub mod renamed;',
        'tests/a.rs': 'mod support;',
        'tests/b.rs': 'mod support;',
      },
      'src/closed.rs src/cli.rs src/checks.rs src/odd.rs tests/support/mod.rs',
    );
    project.resolves('src/cli.rs', {
      crate: 'src/main.rs',
      super: 'src/main.rs',
      demo: 'src/lib.rs',
      std: 'outside',
      unlisted: 'missing',
    });
    project.resolves('src/odd.rs', {
      crate: 'src/lib.rs',
      super: 'src/open.rs',
      demo: 'missing',
      'mod:gone': 'missing',
    });
    project.resolves('tests/support/mod.rs', { crate: 'tests/a.rs?', demo: 'src/lib.rs' });
    assert.deepEqual(
      project.having('test'),
      words('src/checks.rs tests/a.rs tests/b.rs tests/support/mod.rs'),
    );
    assert.deepEqual(project.having('privateModule', false), words('src/lib.rs src/open.rs src/odd.rs'));
  });

  it('follows path, renamed, inherited and patched dependencies', () => {
    const dependencies = `[dependencies]\nalias = { package = "a", path = "../a" }\nb-b.workspace = true\nc = "1"\nd = "1"
      [target.'cfg(unix)'.dev-dependencies]\ne = { path = "../e" }`;
    open(
      {
        'Cargo.toml': '[workspace.dependencies]\nb-b = { path = "b" }\n[patch.crates-io]\nc = { path = "c" }',
        'app/Cargo.toml': manifest('app', dependencies),
        'a/Cargo.toml': manifest('a'),
        'b/Cargo.toml': manifest('b-b'),
        'c/Cargo.toml': manifest('c'),
        'd/Cargo.toml': manifest('d'),
        'e/Cargo.toml': manifest('e', '[lib]\nname = "other"\npath = "e.rs"'),
      },
      'app/src/main.rs a/src/lib.rs b/src/lib.rs c/src/lib.rs d/src/lib.rs e/e.rs',
    ).resolves('app/src/main.rs', {
      alias: 'a/src/lib.rs',
      a: 'missing',
      b_b: 'b/src/lib.rs',
      c: 'c/src/lib.rs',
      d: 'outside',
      other: 'e/e.rs',
      e: 'outside',
    });
  });

  it('reports a broken manifest, and goes by the usual layout', () => {
    const project = open({ 'Cargo.toml': '[package', 'src/main.rs': 'mod a;' }, 'src/a.rs');
    assert.deepEqual(project.problems, ['Cargo.toml: It is not valid TOML on line 1.']);
    project.resolves('src/a.rs', { crate: 'src/main.rs' });
  });

  it('needs no manifest', () => {
    const project = open({ 'main.rs': 'mod a;', 'a.rs': 'mod b;' }, 'a/b.rs');
    project.resolves('a/b.rs', { crate: 'main.rs', super: 'a.rs' });
    assert.deepEqual(project.having('kind', 'library'), []);
  });

  it('takes the file that declares its neighbours as their root, whatever it is called', () => {
    const project = open(
      { 'tool/record.rs': 'mod each; mod zip;' },
      'tool/each.rs tool/zip.rs tool/apart.rs',
    );
    project.resolves('tool/each.rs', { crate: 'tool/record.rs' });
    project.resolves('tool/zip.rs', { crate: 'tool/record.rs' });
    project.resolves('tool/apart.rs', { crate: 'tool/apart.rs' });
  });
});
