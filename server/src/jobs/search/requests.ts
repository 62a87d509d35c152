/** What the search thread is asked. It keeps the entries, the model and the vectors between requests. */
import type { FileOutline } from '../../analysis/search/entries';
import type { Ranked } from '../../analysis/search/fusion';
import type { Scope } from '../../model/answer';
import type { SearchMode } from '../../model/search';
import type { Step } from '../serve';

export interface ModelFiles {
  weights: string;
  tokenizer: string;
  /** The SHA-256 that each must have, for a model that Callscope downloaded. */
  checksums?: { weights: string; tokenizer: string };
}

export interface FileToRead extends FileOutline {
  path: string;
  absolutePath: string;
  hash: string;
  stamp: string;
}

export interface Ranking extends Ranked {
  embedded?: Step;
  /** The workspace paths of files that are no longer what was indexed, and are searched by their names alone. */
  unread: string[];
  /** Why the cache cannot be written. */
  cacheTrouble?: string;
}

export interface SearchRequests {
  /** Gives the workspace's files, each with a stamp of what its entries depend on. Replies with those to `read`. */
  list: { given: { folder: string; stamps: ReadonlyMap<string, string> }; reply: string[] };
  read: { given: FileToRead[]; reply: undefined };
  /** Also queues the summaries that have no vector yet, those that matter to this question first. */
  rank: { given: { text: string; mode: SearchMode; scope: Scope; model?: ModelFiles }; reply: Ranking };
  /** Works on the queue for about this many milliseconds, so that a question never waits long for its turn. */
  embed: { given: number; reply: Step };
}

export type SearchRequest = {
  [Name in keyof SearchRequests]: { name: Name; given: SearchRequests[Name]['given'] };
}[keyof SearchRequests];
