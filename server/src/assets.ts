import path from 'node:path';

/** A file that the build puts beside the bundles. `CALLSCOPE_DIST` names that folder when running from source. */
export function assetPath(...segments: string[]): string {
  return path.join(process.env.CALLSCOPE_DIST ?? __dirname, ...segments);
}
