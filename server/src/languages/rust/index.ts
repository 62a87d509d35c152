import type { Language } from '../../model/language';
import { openProject } from './project';
import { cargoTest } from './runners';
import { semantics } from './semantics';
import { servers } from './server';

// Only the first is read, but what a language server answers depends on the others.
const MANIFEST = /^(?:Cargo\.(?:toml|lock)|rust-toolchain(?:\.toml)?|rust-project\.json)$/;

export const rust: Language = {
  id: 'rust',
  label: 'Rust',
  extensions: { '.rs': { grammar: 'rust', editorId: 'rust' } },
  interpreters: [],
  isManifest: (fileName) => MANIFEST.test(fileName),
  dependencyFolders: ['.cargo'],
  // Cargo writes these into its build folder and into a vendored crate.
  environmentMarkers: ['.rustc_info.json', '.cargo-checksum.json'],
  packageMarkers: ['mod.rs', 'Cargo.toml'],
  openProject,
  semantics,
  calls: { overrides: 'all' },
  servers,
  runners: [cargoTest],
};
