import { needs } from '../../../server/test/servers/support';
import { onPath } from '../support/programs';
import { withSample } from '../support/sample';
import { becomes } from '../support/workbench';

const files = {
  'gate/go.mod': 'module example.test/gate\n\ngo 1.23\n',
  'gate/doors.go': [
    'package main',
    'type Door struct{}',
    'func (Door) open() {}',
    'type Hatch struct{}',
    'func (Hatch) open() {}',
  ].join('\n'),
  // Only a compiler knows what the standard library's handle holds.
  'gate/main.go':
    'package main\nimport "unique"\nvar held unique.Handle[Door]\nfunc main() { held.Value().open() }\n',
  'mill/Cargo.toml': '[package]\nname = "mill"\nversion = "0.1.0"\nedition = "2021"\n',
  'mill/src/main.rs': 'mod wheel;\nfn main() { println!("{}", wheel::turn()); }\n',
  'mill/src/wheel.rs': 'pub fn turn() -> u8 { 1 }\n',
  'pump/pump.h': 'int pump(void);\n',
  'pump/pump.c': '#include "pump.h"\nint pump(void) { return 0; }\n',
  'pump/main.cpp': '#include "pump.h"\nint main() { return pump(); }\n',
};

describe('compiled languages', () => {
  let editor;
  needs('gopls', 'go');
  // The editor takes its PATH from a login shell, so the setting names the server.
  const settings = {};
  before(() => (settings['callscope.servers'] = { go: onPath('gopls') }));
  withSample((workbench) => (editor = workbench), { files, settings });

  it('settles a call in Go with gopls', () =>
    becomes(() => editor.lenses('gate/doors.go'), ['3: 1 caller', '5: 0 callers']));

  it('counts a call inside a Rust macro', () =>
    becomes(() => editor.lenses('mill/src/wheel.rs'), ['1: 1 caller']));

  it('puts the lens on the body in C, and not on its prototype', async () => {
    await becomes(() => editor.lenses('pump/pump.c'), ['2: 1 caller']);
    await becomes(() => editor.lenses('pump/pump.h'), []);
  });
});
