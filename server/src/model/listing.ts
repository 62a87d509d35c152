import type { Doubt } from './answer';
import type { Root } from './settings';
import type { TextListing } from './texts';

export interface ListedFile {
  /** The innermost root that holds the file. */
  root: Root;
  /** For a script known only by its first line: the extension that it would have. */
  extension?: string;
  size: number;
  /** The later of the file's modification and change times, in milliseconds. */
  changedAt: number;
}

/** By absolute path: the bytes to take in place of a file on disk, or undefined to take it as absent. */
export type Overlay = ReadonlyMap<string, Uint8Array | undefined>;

/** What is on disk. Keys are absolute paths with `/`. A listing is never changed once it is handed over. */
export interface Listing {
  roots: readonly Root[];
  sources: ReadonlyMap<string, ListedFile>;
  manifests: ReadonlyMap<string, ListedFile>;
  /** Templates and configuration files, by root. */
  texts: readonly TextListing[];
  overlay?: Overlay;
  /** Unreadable folders, invalid settings, limits reached: whatever makes the listing incomplete. */
  problems: readonly Doubt[];
}
