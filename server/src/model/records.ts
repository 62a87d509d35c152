/** What the index remembers from one update to the next, in memory and in the cache. */
import type { Doubt } from './answer';
import type { FileFacts } from './facts';
import type { ModuleTarget } from './language';
import type { IndexedFile } from './linked';
import type { NodeTable } from './nodes';

/** What is needed of a file's facts without unpacking them. */
export type FactsSummary = Pick<
  FileFacts,
  'imports' | 'shares' | 'ambient' | 'generated' | 'errorLines' | 'surface'
>;

export interface FileRecord {
  file: IndexedFile;
  /** Size and time when it was read. Empty when those cannot be trusted, so that it is read again. */
  stamp: string;
  /** Its facts' key in the cache; undefined when it was skipped. */
  factsKey: string | undefined;
  specifiers: FileFacts['imports'];
  shares: FileFacts['shares'];
  /** Where each specifier leads. */
  resolved: readonly ModuleTarget[];
  generatedHeader: boolean;
  /** The dotted paths that manifests name in it, each with its reason. */
  namedEntries: readonly [name: string, reason: string][];
}

/** A file other than a source that module lookup depends on. */
export interface Input {
  stamp: string;
  hash: string;
  /** Whether a language server's answers may depend on it. */
  manifest: boolean;
  /** Whether it is among the listing's manifests. */
  listed?: boolean;
}

export interface IndexState {
  /** By absolute path, in the order of workspace paths. */
  records: ReadonlyMap<string, FileRecord>;
  nodes: NodeTable;
  /** How many nodes there were after the last time that every file was linked. */
  nodesWhenFresh: number;
  inputs: ReadonlyMap<string, Input>;
  /** The settings that roles were decided under. */
  settingsStamp: string;
  projectProblems: readonly Doubt[];
  /** Only in the cache: the templates and configuration files, one a line. */
  textFiles?: string;
}
