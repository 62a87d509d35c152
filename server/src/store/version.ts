import fs from 'node:fs';
import { assetPath } from '../assets';

let version: string | undefined;

/** Changes with any change to the code that fills the cache, so that no format needs a number of its own. */
export function engineVersion(): string {
  return (version ??= fs.readFileSync(assetPath('engine-version.txt'), 'utf8'));
}
