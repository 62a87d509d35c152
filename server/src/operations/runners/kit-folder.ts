/** Writes a kit's files, and spares those that the user has made their own. */
import fs from 'node:fs';
import path from 'node:path';
import { assetPath } from '../../assets';
import { replaceFile } from '../../common/replace-file';
import { contentHash } from '../../extract/text';
import type { KitFile } from '../../model/runners';
import { UsageError } from '../../model/session';
import { readSaved } from '../saved-text';

/** The hash of each file as it was written. The index passes over a folder that holds it. */
const WRITTEN = 'callscope-kit.json';

/** By their paths in the kit. */
export function shippedFiles(parts: readonly string[]): Record<string, string> {
  const files = ['common', ...parts].flatMap((part) =>
    fs
      .readdirSync(assetPath('kits', part), { recursive: true, encoding: 'utf8' })
      .map((name) => [name.replaceAll(path.sep, '/'), assetPath('kits', part, name)] as const)
      .filter(([, file]) => fs.statSync(file).isFile()),
  );
  return Object.fromEntries(files.map(([name, file]) => [name, fs.readFileSync(file, 'utf8')]));
}

function hashesIn(folder: string): Partial<Record<string, unknown>> {
  try {
    return Object(JSON.parse(readSaved(path.join(folder, WRITTEN))?.text ?? '')) as Record<string, unknown>;
  } catch {
    return {};
  }
}

/** A repository can hold links, which must not lead a write elsewhere. `base` is trusted. */
function replace(base: string, file: string, text: string): void {
  for (let at = path.dirname(file); at.length > base.length; at = path.dirname(at)) {
    if (fs.lstatSync(at, { throwIfNoEntry: false })?.isSymbolicLink())
      throw new UsageError(`${at} is a link, so nothing is written through it. --out names another folder.`);
  }
  replaceFile(file, text, text.startsWith('#!') ? 0o777 : 0o666);
}

export function writeKitFolder(
  base: string,
  folder: string,
  files: Record<string, string>,
  force: boolean,
): KitFile[] {
  const before = hashesIn(folder);
  const hashes: Record<string, unknown> = {};
  const states = Object.entries(files)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, text]): KitFile => {
      const file = `${folder}/${name}`;
      const found = readSaved(file);
      const isEdited = found && contentHash(found.text.replaceAll('\r\n', '\n')) !== before[name];
      const state = found?.text === text ? 'unchanged' : isEdited && !force ? 'kept' : 'written';
      if (state === 'written') replace(base, file, text);
      hashes[name] = state === 'kept' ? before[name] : contentHash(text);
      return { file, state };
    });
  const record = `${JSON.stringify(hashes, undefined, 2)}\n`;
  if (readSaved(`${folder}/${WRITTEN}`)?.text !== record) replace(base, `${folder}/${WRITTEN}`, record);
  return states;
}

/** Captures are results, and do not belong in the repository. */
export function ignoreCaptures(base: string, folder: string): void {
  if (!fs.existsSync(folder)) replace(base, `${folder}/.gitignore`, '*\n');
}
