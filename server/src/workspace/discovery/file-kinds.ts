import fs from 'node:fs';
import path from 'node:path';
import type { Language } from '../../model/language';

const TOOL_FOLDERS = [
  ...['.git', '.hg', '.svn', '.jj', '.vscode-test', '.cache', '.turbo', '.parcel-cache', 'htmlcov'],
  ...['.next', '.nuxt', '.output', '.svelte-kit', '.angular', '.docusaurus', '.vercel', '.wrangler'],
];
/** A folder that holds one of these is an installed environment, a cache or a report, whatever its name. */
const FOREIGN_MARKERS = new Set(['pyvenv.cfg', 'conda-meta', 'CACHEDIR.TAG', 'lcov-report']);
/** Names that build tools give their output, and that people also give to source. */
const OUTPUT_NAMES = new Set(['dist', 'build', 'out']);
const PACKAGE_MARKER = /^__init__\./;
const COMPILER_TRACE = /\.(map|tsbuildinfo|min\.\w+)$/;

function stemOf(name: string): string {
  return name.split('.')[0] ?? name;
}

function stemsIn(folder: string): Set<string> {
  try {
    return new Set(fs.readdirSync(folder).map(stemOf));
  } catch {
    return new Set();
  }
}

/** What a file or folder is, going by names. */
export class FileKinds {
  private readonly extensions: ReadonlySet<string>;
  private readonly skippedFolders: ReadonlySet<string>;

  constructor(private readonly languages: readonly Language[]) {
    this.extensions = new Set(languages.flatMap((language) => Object.keys(language.extensions)));
    this.skippedFolders = new Set([...TOOL_FOLDERS, ...languages.flatMap((each) => each.dependencyFolders)]);
  }

  isSource(name: string): boolean {
    const dot = name.lastIndexOf('.');
    return dot > 0 && this.extensions.has(name.slice(dot));
  }

  isManifest(name: string): boolean {
    return this.languages.some((language) => language.isManifest(name));
  }

  isSkippedFolder(name: string): boolean {
    return this.skippedFolders.has(name);
  }

  marksForeignFolder(name: string): boolean {
    return FOREIGN_MARKERS.has(name);
  }

  mayBeOutput(folderName: string): boolean {
    return OUTPUT_NAMES.has(folderName);
  }

  /**
   * Whether a folder at the top of a project, holding `names`, is build output that git does not ignore.
   * A `.gitignore` that lets the folder through speaks for source; `dist` is often committed all the same.
   */
  isOutput(folder: string, names: readonly string[], hasIgnoreFile: boolean): boolean {
    const folderName = path.basename(folder);
    if (!this.mayBeOutput(folderName) || names.some((name) => PACKAGE_MARKER.test(name))) return false;
    if (folderName === 'dist' || names.some((name) => COMPILER_TRACE.test(name))) return true;
    const sources = names.filter((name) => this.isSource(name));
    if (sources.length === 0) return !hasIgnoreFile;
    const originals = stemsIn(path.join(folder, '../src'));
    return sources.every((name) => originals.has(stemOf(name)));
  }
}
