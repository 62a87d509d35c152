/** Parses files again, for what the index does not keep of their functions' bodies. */
import fs from 'node:fs';
import { bodySyntaxes, grammars } from '../../../../grammars';
import { readBodies } from '../../extract/bodies/read';
import { type BodySyntax, Roles } from '../../extract/bodies/syntax';
import { Extractor } from '../../extract/extractor';
import { Refusal } from '../../extract/syntax';
import { contentHash } from '../../extract/text';
import type { BodiesReading, BodiesRequest } from '../../model/bodies';
import { serveJob } from '../serve';

const extractor = new Extractor(grammars);
const prepared = new Map<string, { syntax: BodySyntax; roles: Roles }>();

function bytesAt(path: string): Buffer | undefined {
  try {
    return fs.readFileSync(path);
  } catch {
    return undefined;
  }
}

async function read({ absolutePath, hash, grammar }: BodiesRequest): Promise<BodiesReading> {
  const known = prepared.get(grammar);
  const syntax = known?.syntax ?? bodySyntaxes[grammar]?.();
  if (!syntax) return { unread: 'markup' };
  const roles = known?.roles ?? new Roles(syntax.roles);
  prepared.set(grammar, { syntax, roles });
  const bytes = bytesAt(absolutePath);
  if (!bytes || contentHash(bytes) !== hash) return { unread: 'changed' };
  try {
    return readBodies(await extractor.read(grammar, bytes), syntax, roles);
  } catch (error) {
    // A RangeError is code that nests too deeply for the stack.
    if (error instanceof Refusal || error instanceof RangeError) return { unread: 'refused' };
    throw error;
  }
}

serveJob(async (files: BodiesRequest[]) => {
  const readings: BodiesReading[] = [];
  for (const file of files) readings.push(await read(file));
  return readings;
});
