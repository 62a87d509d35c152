import assert from 'node:assert/strict';
import { crate, manifest } from '../support/crates';
import { checkCalls, snapshotOf, symbolIn } from '../support/engine';

describe('Rust modules and names', () => {
  it('follows mod, crate, self and super', () =>
    checkCalls(
      crate({
        'src/main.rs': `
        mod flat;
        mod nested;
        #[path = "other/place.rs"]
        mod moved;
        mod inline {
            pub mod deep;
            pub fn here() { super::top(); } // -> top
        }
        fn top() {}
        fn main() {
            flat::child::leaf(); // -> leaf
            self::nested::in_folder(); // -> in_folder
            moved::relocated(); // -> relocated
            inline::here(); // -> inline.here
            inline::deep::buried(); // -> buried
        }`,
        'src/flat.rs': `pub mod child;\nfn secret() {}`,
        'src/flat/child.rs': `
        pub fn leaf() {
            super::secret(); // -> secret
            super::super::top(); // -> top
            crate::nested::in_folder(); // -> in_folder
        }`,
        'src/nested/mod.rs': `pub fn in_folder() {}`,
        'src/other/place.rs': `pub fn relocated() { super::top(); } // -> top`,
        'src/inline/deep.rs': `pub fn buried() {}`,
      }),
    ));

  it('follows use trees, renames, globs and re-exports, each in its own name space', () =>
    checkCalls(
      crate({
        'src/main.rs': `
        mod a;
        mod b;
        mod run;
        use crate::a::{self as first, inner::{one, two as second}};
        use a::*;
        use b::*;
        use run::run;
        use std::mem::swap;
        enum Kind { Boxed(u8) }
        use Kind::*;
        fn main() {
            one(); // -> inner.one
            second(); // -> inner.two
            first::again(); // -> inner.two
            helper(); // -> src/b.rs#helper
            run(); // -> run
            run::other(); // -> other
            Boxed(1); // -> Kind.Boxed
            swap(&mut 1, &mut 2);
            { use a::inner::*; three(); } // -> inner.three
        }`,
        'src/a.rs': `
        pub mod inner { pub fn one() {} pub fn two() {} pub fn three() {} }
        pub use inner::two as again;
        fn helper() {}
        pub fn swap(_: &mut u8, _: &mut u8) {}`,
        'src/b.rs': `pub(crate) fn helper() {}`,
        'src/run.rs': `pub fn run() {}\npub fn other() {}`,
      }),
    ));

  it('shows private names to a glob from inside, whatever its path', () =>
    checkCalls(
      crate({
        'src/main.rs': `mod proto; mod frame { pub fn ack() {} }`,
        'src/proto/mod.rs': `mod settings; use crate::frame;`,
        'src/proto/settings.rs': `use crate::proto::*;\nfn f() { frame::ack(); } // -> frame.ack`,
      }),
    ));

  it('ends a circle of globs', () =>
    checkCalls(
      crate({
        'src/main.rs': `mod a; mod b; use a::*; use c::*; use d::*;\nfn main() { g(); drop(1); } // -> g`,
        'src/a.rs': `pub use crate::b::*;`,
        'src/b.rs': `pub use crate::a::*;\npub fn g() {}`,
      }),
    ));

  it('crosses the crates of a workspace, and leaves a published namesake alone', () =>
    checkCalls({
      'Cargo.toml': `[workspace]\nmembers = ["*"]\n[workspace.dependencies]\nmy-core = { path = "core" }`,
      'core/Cargo.toml': manifest('my-core'),
      'core/src/lib.rs': `mod hidden;\npub use hidden::*;`,
      'core/src/hidden.rs': `pub fn shared() {}`,
      'core/tests/api.rs': `#[test]\nfn works() { my_core::shared(); } // -> shared`,
      'util/Cargo.toml': manifest('util'),
      'util/src/lib.rs': `pub fn tidy() {}`,
      'app/Cargo.toml': manifest(
        'app',
        `[dependencies]\nmy-core.workspace = true\nutil = "1"\nu = { package = "util", path = "../util" }`,
      ),
      'app/src/main.rs': `
        use my_core::shared;
        fn main() {
            shared(); // -> shared
            ::u::tidy(); // -> tidy
            util::tidy();
        }`,
    }));

  it('sees what another crate gives an outside type only where it is imported', () =>
    checkCalls({
      'text/Cargo.toml': manifest('text'),
      'text/src/lib.rs': `pub trait Pad { fn pad(&self) {} }\nimpl<T> Pad for T {}`,
      'app/Cargo.toml': manifest('app', '[dependencies]\ntext = { path = "../text" }'),
      'app/src/main.rs': `use text::Pad as _;\nfn f(s: String) { s.pad(); } // -> Pad.pad`,
      'apart/Cargo.toml': manifest('apart'),
      'apart/src/main.rs': `fn f(s: String) { s.pad(); }`,
    }));

  it('starts a use at the root in the 2015 edition', () =>
    checkCalls({
      'Cargo.toml': `[package]\nname = "old"`,
      'src/lib.rs': `mod a; mod b;`,
      'src/a.rs': `use b::f;\nfn g() { f(); ::b::f(); } // -> f, f`,
      'src/b.rs': `pub fn f() {}`,
    }));

  it('lets locals, parameters and inner items shadow', () =>
    checkCalls(
      crate(`
        fn step() -> u8 { 0 }
        fn by_parameter(step: fn()) { step(); }
        fn main() {
            let step = step(); // -> step
            let step = |_, n: u8| n;
            step(1, 2);
            { inner(); fn inner() {} } // -> main.inner
            let alias = by_other;
            alias(); // -> by_other
            match Some(|| 1) { Some(by_other) => { by_other(); } None => by_other() } // -> by_other
            r#try(); // -> try
        }
        fn by_other() {}
        fn r#try() {}`),
    ));

  it('keeps every cfg variant, as uncertain', () =>
    checkCalls(
      crate({
        'src/main.rs': `
        #[cfg(unix)] fn open() {}
        #[cfg(windows)] fn open() {}
        #[cfg_attr(unix, path = "unix.rs")]
        #[cfg_attr(windows, path = "windows.rs")]
        mod sys;
        cfg_if::cfg_if! {
            if #[cfg(unix)] { fn pick() {} } else { fn pick() {} }
        }
        fn main() {
            open(); // -> src/main.rs#open?dispatch, src/main.rs#open~2?dispatch
            pick(); // -> src/main.rs#pick?dispatch, src/main.rs#pick~2?dispatch
            sys::id(); // -> src/unix.rs#id?dispatch, src/windows.rs#id?dispatch
        }`,
        'src/unix.rs': `pub fn id() {}`,
        'src/windows.rs': `pub fn id() {}`,
      }),
    ));
});

describe('Rust macros', () => {
  it('finds calls in arguments of every form, and none in text', () =>
    checkCalls(
      crate(`
        struct Cart;
        impl Cart { fn total(&self) -> u8 { 0 } }
        enum State { Open(Cart) }
        fn cart() -> Cart { Cart }
        fn main() {
            let c = cart(); // -> cart
            println!("cart() {} {t}", c.total(), /* cart() */ t = cart().total()); // -> Cart.total, cart, Cart.total
            assert_eq!(vec![cart(); 2][0].total(), format!("{}", c.total())); // -> cart, Cart.total, Cart.total
            matches!(State::Open(c), State::Open(d) if d.total() > 0); // -> State.Open, Cart.total
            outside::map! { "a" => cart() }; // -> cart
            tracing::info!(target: "a", n = %c.total()); // -> Cart.total
            serde_json::json!({ "a": cart(), "b": c.total() }); // -> cart, Cart.total?flow
            outside::odd!(for @ cart() %); // -> cart
            stringify!(cart());
            tokio::select! {
                c = async { cart() }, if c.total() > 0 => c.total(), // -> cart, Cart.total, Cart.total
                _ = stop() => {}
                else => {}
            }
        }`),
    ));

  it('resolves macro_rules across files, and reads its body', async () => {
    const snapshot = await checkCalls(
      crate({
        'src/main.rs': `
        #[macro_use]
        mod macros;
        mod user;
        fn log(_: u8) {}
        fn main() { twice!(1); } // -> twice`,
        'src/macros.rs': `
        macro_rules! twice {
            ($($n:expr),*) => { $( $crate::log($n); )* }; // -> log
            (@local) => { near() }; // -> near?name
        }`,
        'src/user.rs': `fn near() { twice!(@local); } // -> twice`,
      }),
    );
    const callers = snapshot.graph.edgesTo(symbolIn(snapshot, 'log')).map(({ from }) => from.name);
    assert.deepEqual(callers, ['twice']);
  });

  it('reads syntax that the grammar refuses', () =>
    checkCalls(
      crate(`
        unsafe extern "C" { pub safe fn abs(n: i32); }
        fn f(raw: u8) {
            abs(&raw); // -> abs
            let P { #[cfg(a)] x: y, #[cfg(not(a))] x: z, .. } = p;
            odd!(~ f(1)); // -> f
        }`),
    ));

  it('keeps what it can read of a broken file, and ends definitions that go round', async () => {
    const snapshot = await snapshotOf(
      crate(`
        ${'use a::a;'.repeat(30)}
        type Loop = Loop; struct Ring; trait Up: Down {} trait Down: Up {}
        impl Deref for Ring { type Target = Ring; }
        fn f(a: Loop, b: Ring, c: &dyn Up) { a.x(); b.x(); c.x(); g() }
        fn g() {}
        fn broken( { let = ; println!("{}", (]); impl for <`),
    );
    assert.notDeepEqual(snapshot.files.get('src/main.rs').errorLines, []);
    assert.deepEqual(
      snapshot.graph.edgesTo(symbolIn(snapshot, 'g')).map(({ from }) => from.name),
      ['f'],
    );
  });

  it('declares the items inside a macro', () =>
    checkCalls(
      crate(`
        cfg_net! { cfg_rt! { pub struct Socket<T = u8>(T); } }
        cfg_net! { impl<T> Socket<T> { fn send(&self) {} } }
        lazy_static! { static ref ONE: Socket = make(); } // -> make
        fn make() -> Socket { Socket }
        fn main() { ONE.send(); } // -> Socket.send`),
    ));
});
