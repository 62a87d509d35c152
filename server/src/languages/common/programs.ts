/** Helpers for finding language servers. */
import fs from 'node:fs';
import type { Places, Program } from '../../model/servers';

/** In desktop VS Code, `process.execPath` is Electron. */
export const AS_NODE = { ELECTRON_RUN_AS_NODE: '1' };

/** Empty when the file cannot be read. */
export function textOnDisk(file: string): string {
  try {
    return fs.statSync(file).isFile() ? fs.readFileSync(file, 'utf8') : '';
  } catch {
    return '';
  }
}

/** The version of the npm package in this folder. */
export function packageVersion(folder: string): string | undefined {
  try {
    const { version } = JSON.parse(textOnDisk(`${folder}/package.json`)) as { version?: unknown };
    return typeof version === 'string' ? version : undefined;
  } catch {
    return undefined;
  }
}

/** A script that Callscope's own Node runs, so that the user needs none. */
export function nodeScript(places: Places, script: string | undefined): Program | undefined {
  const program = places.programAt(script);
  return program && { ...program, command: process.execPath, args: [program.command], env: AS_NODE };
}
