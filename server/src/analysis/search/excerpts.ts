/** The source of the best hits, inside a budget of bytes. */
import type { SearchHit } from '../../model/search';

/** Reserved for the row that names a hit and the note on its omitted lines, besides its id and summary. */
const ROW_BYTES = 50;
/** While other hits wait, one may take this share of what is left, or `ENOUGH_BYTES` if that is more. */
const LARGEST_SHARE = 0.45;
const ENOUGH_BYTES = 600;

const bytesOf = (text: string): number => Buffer.byteLength(text);

function fitting(lines: readonly string[], room: number): string[] {
  let used = 0;
  const end = lines.findIndex((line) => (used += bytesOf(line) + 1) > room);
  return lines.slice(0, end < 0 ? undefined : end);
}

/** How many of a hit's lines come before the first that is shown already. */
function freshLines({ root, file, range }: SearchHit, shown: readonly SearchHit[]): number {
  let end = range.endLine + 1;
  for (const other of shown) {
    if (!other.source || other.file !== file || other.root !== root) continue;
    const isAbove = other.range.endLine - other.source.omittedLines < range.startLine;
    if (!isAbove) end = Math.min(end, other.range.startLine);
  }
  return Math.max(0, end - range.startLine);
}

/**
 * As many of the hits as fit, in order, and always the first. One whose lines are shown already has no source,
 * nor has one whose file cannot be read as it was indexed.
 */
export function withSources(
  hits: readonly SearchHit[],
  budget: number,
  linesOf: (hit: SearchHit) => readonly string[] | undefined,
): SearchHit[] {
  const shown: SearchHit[] = [];
  let left = budget;
  for (const hit of hits) {
    left -= ROW_BYTES + bytesOf(hit.id + (hit.summary ?? ''));
    if (left < 0 && shown.length > 0) break;
    const fresh = freshLines(hit, shown);
    // All that a file has before a symbol that is shown is its imports.
    const isShown = fresh === 0 || (hit.kind === 'module' && fresh < hit.range.endLine);
    const lines = isShown ? undefined : linesOf(hit)?.slice(hit.range.startLine - 1, hit.range.endLine);
    if (!lines) {
      shown.push(hit);
      continue;
    }
    const share = hit === hits.at(-1) ? left : Math.max(ENOUGH_BYTES, left * LARGEST_SHARE);
    const kept = fitting(lines.slice(0, fresh), Math.min(left, share));
    const isScrap = kept.length < Math.min(3, fresh) && left < ENOUGH_BYTES;
    if (isScrap && shown.length > 0) break;
    const text = kept.join('\n');
    left -= bytesOf(text);
    shown.push({ ...hit, source: { text, omittedLines: lines.length - kept.length } });
  }
  return shown;
}
