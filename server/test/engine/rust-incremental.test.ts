import assert from 'node:assert/strict';
import { manifest } from '../support/crates';
import { indexerOf } from '../support/engine';
import { folderWith, writeFiles } from '../support/folders';
import { dumpOf } from '../support/graph-dump';

const IMPL = 'impl crate::Cart { pub fn total(&self) {} }';
const LIB = 'mod a; mod b; pub struct Cart; pub trait Sum { fn total(&self) {} }';
const START = {
  'core/Cargo.toml': manifest('shop'),
  'core/src/lib.rs': LIB,
  'core/src/a.rs': IMPL,
  'core/src/b.rs': '',
  'app/Cargo.toml': manifest('app', '[dependencies]\nshop = { path = "../core" }'),
  'app/src/main.rs': 'use shop::*;\nfn run(cart: Cart) { cart.total(); }',
};

/** Each edit, and what `cart.total()` is then certain to call. */
const EDITS = [
  [{}, 'core/src/a.rs#Cart.total'],
  [{ 'core/src/a.rs': '', 'core/src/b.rs': IMPL }, 'core/src/b.rs#Cart.total'],
  [{ 'core/src/b.rs': '' }, undefined],
  [{ 'core/src/a.rs': 'impl crate::Sum for crate::Cart {}' }, 'core/src/lib.rs#Sum.total'],
  [{ 'core/src/a.rs': 'impl crate::Sum for crate::Cart { fn total(&self) {} }' }, 'core/src/a.rs#Cart.total'],
  [{ 'core/src/a.rs': 'impl<T> crate::Sum for T {}' }, 'core/src/lib.rs#Sum.total'],
  [{ 'core/src/a.rs': 'struct Cart; impl Cart { fn total(&self) {} }' }, undefined],
  [{ 'core/src/a.rs': 'use crate::Cart; impl Cart { fn total(&self) {} }' }, 'core/src/a.rs#Cart.total'],
  [{ 'app/Cargo.toml': manifest('app', '[dependencies]\nshop = "1"') }, undefined],
  [{ 'app/Cargo.toml': START['app/Cargo.toml'] }, 'core/src/a.rs#Cart.total'],
  [{ 'core/src/lib.rs': LIB.replace('pub struct', 'struct') }, undefined],
  [
    {
      'core/src/lib.rs': '#[path = "x/y.rs"] mod a; pub use a::*;',
      'core/src/x/y.rs': `pub struct Cart; ${IMPL}`,
      'core/src/a.rs': null,
    },
    'core/src/x/y.rs#Cart.total',
  ],
  [{ 'core/Cargo.toml': manifest('shop', '[lib]\nname = "store"') }, undefined],
];

describe('an incremental index of Rust', () => {
  it('equals a fresh one as impls move and manifests change', async () => {
    const root = folderWith(START);
    const kept = indexerOf(root);
    for (const [files, expected] of EDITS) {
      writeFiles(root, files);
      const snapshot = await kept.update();
      const [{ targets }] = snapshot.graph.callSitesIn('app/src/main.rs');
      assert.equal(targets.find(({ certain }) => certain)?.symbol.id, expected, JSON.stringify(files));
      assert.deepEqual(dumpOf(snapshot), dumpOf(await indexerOf(root).update()));
    }
  });

  it('links one file after an edit inside a body', async () => {
    const root = folderWith(START);
    const { indexer, update } = indexerOf(root);
    const before = (await update()).files.get('core/src/a.rs').surface;
    writeFiles(root, { 'core/src/a.rs': IMPL.replace('{}', '{ let x = 1; self.total() }') });
    assert.equal((await update()).files.get('core/src/a.rs').surface, before);
    assert.deepEqual(indexer.work, { parsed: 1, linked: 1 });
  });
});
