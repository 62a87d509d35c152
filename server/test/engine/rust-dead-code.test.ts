import { crate, manifest } from '../support/crates';
import { checkDead } from '../support/engine';

describe('dead Rust', () => {
  it('is anything in a program that main does not reach', () =>
    checkDead(
      crate({
        'src/main.rs': `
        mod shapes;
        use shapes::imported;
        fn main() { shapes::Used::new().to_string(); shapes::Marker; }`,
        'src/shapes.rs': `
        pub fn imported() {} // dead: certain
        pub struct Marker;
        pub struct Used;
        impl Used {
            pub fn new() -> Self { Used }
            pub fn spare(&self) {} // dead: certain
        }
        impl std::fmt::Display for Used { fn fmt(&self) { for_display() } }
        fn for_display() {}
        struct Unused; // dead: certain
        impl Drop for Unused { fn drop(&mut self) { for_unused() } }
        fn for_unused() {} // dead: certain
        macro_rules! idle { () => { for_idle() } } // dead: certain
        fn for_idle() {} // dead: certain`,
        'build.rs': `fn main() { generate() }\nfn generate() {}`,
        'examples/show.rs': `fn main() {}\nfn unshown() {} // dead: certain`,
      }),
    ));

  it('spares what a library exports, and no more', () =>
    checkDead(
      crate({
        'src/lib.rs': `
        pub mod open;
        mod closed;
        pub(crate) mod inside { pub fn unlisted() {} } // dead: likely
        pub mod inline { pub use crate::closed::by_inline; }
        pub use closed::{Exported, globbed::*};
        fn private() {} // dead: certain
        #[macro_export]
        macro_rules! shout { () => { $crate::closed::for_macro() } }`,
        'src/open.rs': `pub fn api() {}\npub(crate) fn internal() {} // dead: certain`,
        'src/closed.rs': `
        pub struct Exported;
        impl Exported {
            pub fn api(&self) -> Leaked { Leaked::One }
            fn hidden(&self) {} // dead: certain
        }
        pub enum Leaked { One }
        impl Leaked { pub fn callable(&self) {} } // dead: likely
        pub fn unexported() {} // dead: certain
        pub fn by_inline() {}
        pub fn for_macro() {}
        pub mod globbed { pub fn by_glob() {} }`,
      }),
    ));

  it('takes an unpublished library for part of a program', () =>
    checkDead({
      'Cargo.toml': manifest('demo', 'publish = false'),
      'src/lib.rs': `pub fn used() {}\npub fn unused() {} // dead: certain`,
      'src/main.rs': `fn main() { demo::used() }`,
    }));

  it('keeps what a macro is given by name, and doubts what unread code may use', () =>
    checkDead({
      ...crate(`
        struct Rng;
        impl Rng { fn small(&self) {} fn idle(&self) {} } // dead: certain
        macro_rules! draw { ($method:ident) => { Rng.$method() } }
        impl Rng { fn write_fmt(&self, _: Arguments) {} }
        fn main() { draw!(small); write!(Rng, "a"); }`),
      'made/Cargo.toml': manifest('made'),
      'made/build.rs': `fn main() { write(env!("OUT_DIR"), "table.rs") }`,
      'made/src/main.rs': `fn main() {}\nfn for_table() {} // dead: likely`,
    }));

  it('tells what only tests reach', () =>
    checkDead(
      crate({
        'src/main.rs': `
        #[cfg(test)]
        mod support;
        fn main() {}
        fn checked() {} // dead: test-only
        #[cfg(test)]
        fn sample() {}
        #[cfg(test)]
        mod tests {
            use super::*;
            fn helper() { checked(); sample(); support::shared(); }
            fn forgotten() {} // dead: certain
            #[test]
            fn plain() { helper() }
            #[tokio::test]
            async fn later() {}
        }`,
        'src/support.rs': `pub fn shared() {}`,
      }),
    ));

  it('keeps what attributes register or name, and every cfg variant', () =>
    checkDead(
      crate(`
        #[no_mangle] pub extern "C" fn for_c() {}
        #[unsafe(export_name = "b")] fn for_linker() {}
        #[get("/")] async fn route() {}
        #[inline] #[allow(unused)] fn plain() {} // dead: certain
        #[derive(Deserialize, Parser)]
        struct Config {
            #[serde(default = "one", rename = "plain", with = "dates")]
            #[cfg_attr(unix, arg(long, value_parser = parse, default_value_t = fallback()))]
            size: u8,
        }
        mod dates { pub fn serialize() {} pub fn deserialize() {} }
        fn one() {} fn parse() {} fn fallback() {}
        #[cfg(unix)] fn open() {}
        #[cfg(not(unix))] fn open() { other() }
        fn other() {}
        trait Greet { fn hello(&self); fn bye(&self) {} } // dead: certain
        impl Greet for u8 { fn hello(&self) {} }
        #[tokio::main]
        async fn main() { open(); Config::parse(); 1.hello(); }`),
    ));
});
