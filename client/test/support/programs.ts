import fs from 'node:fs';
import path from 'node:path';

export function onPath(...names) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const endings = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  return names
    .flatMap((name) => folders.flatMap((folder) => endings.map((ending) => path.join(folder, name + ending))))
    .find((file) => fs.existsSync(file));
}

/** Skips the test or suite of a mocha `context`. Under CI=true nothing may be missing, so it fails. */
export function skipForMissing(context, program, install) {
  const message = `${program} is missing. To install it: ${install}`;
  if (process.env.CI === 'true') throw new Error(message);
  console.log(`    Skipped: ${message}`);
  context.skip();
}
