import path from 'node:path';
import type { ListedFile, Listing, Overlay } from '../../model/listing';
import { pathBelow } from '../paths';
import type { FileKinds } from './file-kinds';
import { Selection } from './selection';

/** The listing as it would be if the overlay's files were on disk. */
export function overlaid(
  listing: Listing,
  overlay: Overlay,
  rules: { kinds: FileKinds; exclude: readonly string[]; isPassedOver(folder: string): boolean },
): Listing {
  const [sources, manifests] = [new Map(listing.sources), new Map(listing.manifests)];
  const { kinds } = rules;
  const roots = listing.roots
    .toSorted((a, b) => b.path.length - a.path.length)
    .map((root) => ({
      root,
      selection: new Selection(root.settings.include, [...root.settings.exclude, ...rules.exclude]),
    }));
  for (const [file, bytes] of overlay) {
    const { root, selection } = roots.find((it) => pathBelow(it.root.path, file) !== undefined) ?? {};
    if (!bytes || !root || !selection) {
      sources.delete(file);
      manifests.delete(file);
      continue;
    }
    const below = pathBelow(root.path, file) ?? '';
    const steps = below.split('/');
    const name = steps.pop() ?? '';
    const isInReach =
      !selection.excludes(below) &&
      !steps.some((step) => kinds.isSkippedFolder(step)) &&
      !steps.some((_, at) => rules.isPassedOver(path.posix.join(root.path, ...steps.slice(0, at + 1))));
    // The present time keeps it from being taken for the file on disk.
    const listed: ListedFile = { ...sources.get(file), root, size: bytes.length, changedAt: Date.now() };
    if (sources.has(file) || (isInReach && kinds.isSource(name) && selection.includes(below)))
      sources.set(file, listed);
    if (manifests.has(file) || (isInReach && kinds.isManifest(name))) manifests.set(file, listed);
  }
  return { ...listing, sources, manifests, overlay };
}
