import fs from 'node:fs';
import path from 'node:path';
import type { Language } from '../../model/language';
import { isPageName } from '../../model/pages/explorer';
import { scriptExtension } from '../../model/scripts';

const TOOL_FOLDERS = [
  ...['.git', '.hg', '.svn', '.jj', '.vscode-test', '.cache', '.turbo', '.parcel-cache', 'htmlcov'],
  ...['.next', '.nuxt', '.output', '.svelte-kit', '.angular', '.docusaurus', '.vercel', '.wrangler'],
];
/** A folder that holds one of these is a cache or a report, whatever its name. */
const FOREIGN_MARKERS = ['CACHEDIR.TAG', 'lcov-report', 'callscope-kit.json'];
/** Names that build tools give their output, and that people also give to source. */
const OUTPUT_NAMES = new Set(['dist', 'build', 'out']);
const COMPILER_TRACE = /\.(map|tsbuildinfo|min\.\w+)$/;
/** As much of a first line as Linux reads. */
const SHEBANG_BYTES = 256;
const MOST_NAMES_KEPT = 50_000;

/** Empty when the file cannot be read. */
function headOf(file: string): string {
  let descriptor: number | undefined;
  try {
    // Opening a named pipe must not wait for a writer.
    descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    const head = Buffer.alloc(SHEBANG_BYTES);
    return head.toString('utf8', 0, fs.readSync(descriptor, head, 0, head.length, 0));
  } catch {
    return '';
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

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

/** What a file or folder is, going by names, or by its first line when the name says nothing. */
export class FileKinds {
  private readonly languageByExtension: ReadonlyMap<string, Language>;
  /** Names repeat, and every scan asks about each. */
  private readonly manifestNames = new Map<string, boolean>();
  private readonly skippedFolders: ReadonlySet<string>;
  private readonly foreignMarkers: ReadonlySet<string>;
  /** For a marker that is given with its folder, as `vendor/modules.txt`, that folder's name. */
  private readonly markedFolders = new Map<string, string>();

  constructor(private readonly languages: readonly Language[]) {
    this.languageByExtension = new Map(
      languages.flatMap((language) => Object.keys(language.extensions).map((it) => [it, language] as const)),
    );
    this.skippedFolders = new Set([...TOOL_FOLDERS, ...languages.flatMap((each) => each.dependencyFolders)]);
    this.foreignMarkers = new Set([
      ...FOREIGN_MARKERS,
      ...languages.flatMap((each) => each.environmentMarkers ?? []),
    ]);
    for (const marker of this.foreignMarkers) {
      const [folder = '', name] = marker.split('/');
      if (name) this.markedFolders.set(name, folder);
    }
  }

  isSource(name: string): boolean {
    const dot = name.lastIndexOf('.');
    return dot > 0 && this.languageByExtension.has(name.slice(dot)) && !isPageName(name);
  }

  mayBeScript(name: string): boolean {
    return !name.includes('.');
  }

  /** The extension that a script would have. Reads the file, unless its name tells. */
  scriptExtensionOf(file: string): string | undefined {
    const name = path.basename(file);
    const named = this.languages.map((language) => language.fileNames?.get(name)).find(Boolean);
    if (named) return named;
    const head = headOf(file);
    return this.languages.map((language) => scriptExtension(language, head)).find(Boolean);
  }

  isManifest(name: string): boolean {
    let found = this.manifestNames.get(name);
    if (found === undefined) {
      if (this.manifestNames.size >= MOST_NAMES_KEPT) this.manifestNames.clear();
      // A source file can be a manifest only of its own language, as `setup.py` is.
      const own = this.languageByExtension.get(name.slice(name.lastIndexOf('.')));
      found = own ? own.isManifest(name) : this.languages.some((language) => language.isManifest(name));
      this.manifestNames.set(name, found);
    }
    return found;
  }

  isSkippedFolder(name: string): boolean {
    return this.skippedFolders.has(name);
  }

  marksForeignFolder(folder: string, name: string): boolean {
    const folderName = this.markedFolders.get(name);
    return this.foreignMarkers.has(name) || (folderName !== undefined && folder.endsWith(`/${folderName}`));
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
    if (!this.mayBeOutput(folderName)) return false;
    if (this.languages.some((language) => language.packageMarkers?.some((name) => names.includes(name))))
      return false;
    if (folderName === 'dist' || names.some((name) => COMPILER_TRACE.test(name))) return true;
    const sources = names.filter((name) => this.isSource(name));
    if (sources.length === 0) return !hasIgnoreFile;
    const originals = stemsIn(path.join(folder, '../src'));
    return sources.every((name) => originals.has(stemOf(name)));
  }
}
