import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { assetPath } from '../assets';
import type { Places, Program } from '../model/servers';

const EDITOR_HOMES = [
  ...['.vscode', '.vscode-server', '.vscode-insiders', '.vscode-server-insiders', '.vscode-oss'],
  ...['.cursor', '.cursor-server', '.windsurf', '.windsurf-server', '.local/share/code-server'],
];
const EDITOR_NAMES = ['Code', 'Code - Insiders', 'VSCodium', 'Cursor', 'Windsurf'];

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const statOf = (file: string): fs.Stats | undefined =>
  attempt(() => fs.statSync(file, { throwIfNoEntry: false }));

/** Changes when the file does. Empty when there is none. */
export function stampOnDisk(file: string): string {
  const stats = statOf(file);
  return stats ? `${stats.size} ${stats.mtimeMs}` : '';
}

const padNumbers = (name: string): string => name.replace(/\d+/g, (digits) => digits.padStart(12, '0'));

function expand(folder: string, [name, ...rest]: readonly string[]): string[] {
  if (name === undefined) return [folder];
  if (!name.includes('*')) return expand(path.join(folder, name), rest);
  const pattern = new RegExp(`^${name.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*')}$`, 'i');
  return (attempt(() => fs.readdirSync(folder)) ?? [])
    .filter((entry) => pattern.test(entry))
    .sort((a, b) => (padNumbers(a) < padNumbers(b) ? 1 : -1))
    .flatMap((entry) => expand(path.join(folder, entry), rest));
}

export class MachinePlaces implements Places {
  readonly env = process.env;
  readonly home = os.homedir();
  readonly path: readonly string[];
  readonly projects: readonly string[];

  constructor(
    private readonly roots: readonly string[],
    readonly trust: boolean,
  ) {
    // A relative folder would mean the workspace to any program that a server runs there.
    this.path = [...new Set((this.env.PATH ?? '').split(path.delimiter))].filter(
      (folder) => path.isAbsolute(folder) && this.allows(folder),
    );
    this.projects = trust ? [...new Set(roots)] : [];
  }

  get extensions(): string[] {
    // When Callscope runs as an extension, the others are beside it.
    const beside = assetPath('..', '..');
    const own = fs.existsSync(path.join(beside, 'extensions.json')) ? [beside] : [];
    const usual = EDITOR_HOMES.map((folder) => path.join(this.home, folder, 'extensions'));
    return [...own, ...(this.env.VSCODE_EXTENSIONS ? [this.env.VSCODE_EXTENSIONS] : []), ...usual];
  }

  get extensionStorage(): string[] {
    const { home, env } = this;
    const settings =
      process.platform === 'darwin'
        ? path.join(home, 'Library', 'Application Support')
        : (env.APPDATA ?? env.XDG_CONFIG_HOME ?? path.join(home, '.config'));
    return [
      ...EDITOR_NAMES.map((name) => path.join(settings, name)),
      ...EDITOR_HOMES.flatMap((folder) => [path.join(home, folder, 'data'), path.join(home, folder)]),
    ].map((folder) => path.join(folder, 'User', 'globalStorage'));
  }

  files(folders: readonly string[], pattern: string): string[] {
    return folders
      .flatMap((folder) => expand(folder, pattern.split('/')))
      .filter((file) => statOf(file)?.isFile() && this.allows(file));
  }

  programs(folders: readonly string[], pattern: string): string[] {
    if (process.platform === 'win32') return this.files(folders, `${pattern}.exe`);
    return this.files(folders, pattern).filter((file) => (statOf(file)?.mode ?? 0) & 0o111);
  }

  programAt(file: string | undefined): Program | undefined {
    const real = file && attempt(() => fs.realpathSync(file));
    return real ? { command: file, args: [], identity: `${real} ${stampOnDisk(real)}` } : undefined;
  }

  private allows(file: string): boolean {
    if (this.trust) return true;
    return [file, attempt(() => fs.realpathSync(file)) ?? file].every((spelling) =>
      this.roots.every((root) => {
        const below = path.relative(root, spelling);
        return below.split(path.sep)[0] === '..' || path.isAbsolute(below);
      }),
    );
  }
}
