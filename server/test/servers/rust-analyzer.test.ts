import assert from 'node:assert/strict';
import { folderWith, writeFiles } from '../support/folders';
import { needs, served, settleCleanly, targetsOf, trapIn } from './support';

const manifest = (name, more = '') =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;
const picking = (type) => `use crate::*;
impl Pick for u8 { type Out = ${type}; fn pick(self) -> Option<${type}> { None } }
`;
const WORKSPACE = {
  'Cargo.toml': manifest(
    'app',
    '[workspace]\nmembers = ["other"]\n[dependencies]\nshapes = { path = "shapes" }\n',
  ),
  'other/Cargo.toml': manifest('unrelated'),
  'other/src/lib.rs': 'pub fn other() {}\n',
  'shapes/Cargo.toml': manifest('shapes'),
  'shapes/src/lib.rs': `mod picks;
pub struct A;
pub struct B;
impl A {
    pub fn run(&self) {}
    #[cfg(not(windows))]
    pub fn shut(&self) {}
    #[cfg(windows)]
    pub fn shut(&self) {}
}
impl B {
    pub fn run(&self) {}
    pub fn shut(&self) {}
}
pub trait Pick { type Out; fn pick(self) -> Option<Self::Out>; }
`,
  'shapes/src/picks.rs': picking('A'),
  'src/main.rs': `use shapes::Pick;
fn main() {
    let it = std::convert::identity(1u8.pick()).unwrap();
    let _ = "😀"; it.run();
    it.shut();
}
`,
};

describe('rust-analyzer', function () {
  this.timeout(180_000);
  needs('rust-analyzer', 'cargo');

  it("waits until it has loaded, runs none of the project's programs, and writes no lock file", async () => {
    const root = folderWith(WORKSPACE);
    const trap = JSON.stringify(trapIn(root, 'trap'));
    for (const name of ['cargo', 'rustc']) trapIn(root, `toolchain/bin/${name}`);
    writeFiles(root, {
      'build.rs': `fn main() { std::process::Command::new(${trap}).status().unwrap(); }`,
      '.cargo/config.toml': `[build]\nrustc = ${trap}\nrustc-wrapper = ${trap}\nrustc-workspace-wrapper = ${trap}\n`,
      'rust-toolchain.toml': `[toolchain]\npath = "${root}/toolchain"\n`,
      'rust-analyzer.toml': `checkOnSave = true\n[cargo.buildScripts]\nenable = true\noverrideCommand = [${trap}]\n`,
    });
    const { syntax, snapshot, doubts } = await settleCleanly(root);
    assert.ok(targetsOf(syntax, 'src/main.rs', 'run').every((it) => it.includes('?')));
    assert.deepEqual(targetsOf(snapshot, 'src/main.rs', 'run'), ['shapes/src/lib.rs#A.run']);
    const shut = snapshot.graph.callSitesIn('src/main.rs').find(({ name }) => name === 'shut');
    assert.deepEqual(
      shut.targets.map(({ symbol, evidence }) => `${symbol.line} ${evidence}`),
      ['7 typed', '9 dispatch'],
    );
    assert.deepEqual(doubts, []);
  });

  it('forgets an answer when an impl changes anywhere in a dependency, and not in another crate', async () => {
    const { settle, save } = await served(folderWith(WORKSPACE));
    const run = (snapshot) => targetsOf(snapshot, 'src/main.rs', 'run');
    await settle();
    assert.deepEqual(run(await save({ 'other/src/lib.rs': '' })), ['shapes/src/lib.rs#A.run']);
    assert.ok(run(await save({ 'shapes/src/picks.rs': picking('B') })).every((it) => it.includes('?')));
    assert.deepEqual(run(await settle()), ['shapes/src/lib.rs#B.run']);
  });

  it('downloads no missing crate, and says that it could not load the project', async () => {
    const root = folderWith({
      ...WORKSPACE,
      'other/Cargo.toml': manifest('unrelated', '[dependencies]\nabsent = "99"\n'),
    });
    const { doubts } = await settleCleanly(root);
    assert.equal(doubts[0]?.code, 'server-incomplete');
  });
});
