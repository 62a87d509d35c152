import type { Language } from '../model/language';
import type { ServerChoices } from '../model/settings';
import type { ServerMode } from '../precise/precise';

/** What can change while a workspace is open. */
export interface WorkspaceConfiguration {
  roots: readonly string[];
  /** Globs to leave out of every root, besides each root's own. */
  exclude?: readonly string[];
  /** `on-demand` asks about questions and visible files; `background` also about all the rest. */
  servers: ServerMode;
  serversOffReason?: string;
  chosenServers?: ServerChoices;
}

export interface WorkspaceOptions extends WorkspaceConfiguration {
  cacheDir?: string;
  dataDir?: string;
  /** Whether servers that are installed inside the roots may run. */
  trust?: boolean;
  /** Whether language servers' answers are read from and written to the cache. They are by default. */
  cachedAnswers?: boolean;
  /** Whether to follow changes on disk unasked, from the first refresh on. */
  watch?: boolean;
  log?: (line: string) => void;
  /** By default, all that Callscope knows. */
  languages?: readonly Language[];
}
