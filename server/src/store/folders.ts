import { createHash } from 'node:crypto';
import os from 'node:os';
import path from 'node:path';

interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
}

export interface Folders {
  /** What can be rebuilt. */
  cache: string;
  /** What the user gave us. */
  data: string;
}

const APPLICATION = 'callscope';

function platformFolders({ platform, env, home }: Machine): Folders {
  // The XDG specification says to ignore a relative path.
  const base = (variable: string, ...fallback: string[]): string => {
    const value = env[variable];
    return path.join(value && path.isAbsolute(value) ? value : path.join(home, ...fallback), APPLICATION);
  };
  if (platform === 'win32') {
    const local = base('LOCALAPPDATA', 'AppData', 'Local');
    return { cache: path.join(local, 'Cache'), data: path.join(local, 'Data') };
  }
  if (platform === 'darwin') {
    return {
      cache: base('XDG_CACHE_HOME', 'Library', 'Caches'),
      data: base('XDG_DATA_HOME', 'Library', 'Application Support'),
    };
  }
  return { cache: base('XDG_CACHE_HOME', '.cache'), data: base('XDG_DATA_HOME', '.local', 'share') };
}

/** Readable enough to find by hand, and the same whatever the order of the roots. */
function subfolderOf(roots: readonly string[]): string {
  const sorted = roots.toSorted();
  const hint = path.basename(sorted[0] ?? '').replaceAll(/[^\w-]/g, '_');
  const digest = createHash('sha256').update(sorted.join('\0')).digest('hex');
  return `${hint.slice(0, 40) || 'workspace'}-${digest.slice(0, 16)}`;
}

/** Where one set of roots keeps its files. Creates nothing. */
export function foldersOf(
  roots: readonly string[],
  chosen: { cacheDir?: string; dataDir?: string },
  machine: Machine = { platform: process.platform, env: process.env, home: os.homedir() },
): Folders {
  const usual = platformFolders(machine);
  const below = (given: (string | undefined)[], otherwise: string): string =>
    path.resolve(given.find(Boolean) ?? otherwise, subfolderOf(roots));
  return {
    cache: below([chosen.cacheDir, machine.env.CALLSCOPE_CACHE_DIR], usual.cache),
    data: below([chosen.dataDir, machine.env.CALLSCOPE_DATA_DIR], usual.data),
  };
}
