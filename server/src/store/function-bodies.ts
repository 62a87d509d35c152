/** The cache of what was read from functions' bodies, by grammar and content hash. */
import path from 'node:path';
import v8 from 'node:v8';
import type { BodiesReading } from '../model/bodies';
import { readDatabase, writeDatabase } from './database';
import { engineVersion } from './version';

const fileIn = (folder: string): string => path.join(folder, 'function-bodies.db');

/** Empty when there is none, or it is damaged or outdated. */
export async function readStoredBodies(folder: string): Promise<Map<string, BodiesReading>> {
  const stored = await readDatabase(fileIn(folder), engineVersion(), (database) => {
    const bytes = database.exec('SELECT packed FROM readings')[0]?.values[0]?.[0] as Uint8Array;
    return v8.deserialize(bytes) as Map<string, BodiesReading>;
  });
  return stored ?? new Map<string, BodiesReading>();
}

export function writeStoredBodies(folder: string, readings: Map<string, BodiesReading>): Promise<void> {
  return writeDatabase(fileIn(folder), engineVersion(), (database) => {
    database.run('CREATE TABLE readings (packed BLOB)');
    database.run('INSERT INTO readings VALUES (?)', [v8.serialize(readings)]);
  });
}
