/** Only the command line reads evidence from a file: an agent or an editor could otherwise name any file. */
import fs from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { decodeText } from '../extract/text';
import { UsageError } from '../model/session';
import { messageOf } from '../operations/failure';
import { isFindingId } from '../operations/finding-lookup';

export async function withEvidenceRead(raw: Record<string, unknown>): Promise<Record<string, unknown>> {
  const { evidence } = raw;
  if (typeof evidence !== 'string' || isFindingId(evidence)) return raw;
  if (/^\s*[[{]/.test(evidence) && !fs.existsSync(evidence)) return raw;
  try {
    const bytes = evidence === '-' ? await buffer(process.stdin) : fs.readFileSync(evidence);
    return { ...raw, evidence: decodeText(bytes) };
  } catch (error) {
    throw new UsageError(
      `"${evidence}" is not a finding's id, JSON or a file that can be read: ${messageOf(error)}`,
    );
  }
}
