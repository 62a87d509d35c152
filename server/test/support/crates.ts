/** The text of a Cargo.toml. */
export const manifest = (name, rest = '') => `[package]\nname = "${name}"\nedition = "2021"\n${rest}`;

/** A package called `demo`. One text alone is its `main.rs`. */
export const crate = (files) => ({
  'Cargo.toml': manifest('demo', '[dependencies]\noutside = "1"\nregex = "1"\nserde = "1"'),
  ...(typeof files === 'string' ? { 'src/main.rs': files } : files),
});
