import type { Globs, Rule } from '../../../model/rules';

/** A tool imports these files, and uses the named exports. The globs leave the extension out. */
export const loaded = (files: Globs, exported: string, reason: string): Rule => ({
  files: [files].flat().map((stem) => `${stem}.{js,jsx,mjs,cjs,ts,tsx,mts,cts}`),
  exported,
  is: 'entry',
  reason,
});

export const HTTP_METHODS = 'GET HEAD POST PUT PATCH DELETE OPTIONS';
