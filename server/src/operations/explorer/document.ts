/** The explorer as one file that asks for nothing else. */
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { assetPath } from '../../assets';
import { DATA_ELEMENT, PAGE_OPENING, type GraphMessage } from '../../model/pages/explorer';
import { UsageError } from '../../model/session';
import { messageOf } from '../failure';

const allowed = (text: string) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** The workspace's text is only in the JSON, where no `<` is left to end the element. */
function documentOf(message: GraphMessage): string {
  const script = fs.readFileSync(assetPath('pages', 'explorer.js'), 'utf8');
  const style = fs.readFileSync(assetPath('pages', 'explorer.css'), 'utf8');
  const policy = `default-src 'none'; script-src ${allowed(script)}; style-src ${allowed(style)}; base-uri 'none'; form-action 'none'`;
  return `${PAGE_OPENING}<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Callscope</title>
<style>${style}</style>
</head>
<body>
<noscript>The graph needs JavaScript.</noscript>
<script type="application/json" id="${DATA_ELEMENT}">${JSON.stringify(message).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}

/** An empty file holds nothing to lose, and is what a script that makes a temporary name leaves. */
function mayReplace(file: string): boolean {
  const found = fs.lstatSync(file, { throwIfNoEntry: false });
  if (!found?.isFile()) return !found;
  if (found.size === 0) return true;
  const start = Buffer.alloc(PAGE_OPENING.length);
  const handle = fs.openSync(file, 'r');
  try {
    fs.readSync(handle, start);
  } finally {
    fs.closeSync(handle);
  }
  return start.toString() === PAGE_OPENING;
}

/** Returns the size in bytes. */
export function writeDocument(file: string, message: GraphMessage): number {
  const text = documentOf(message);
  try {
    if (mayReplace(file)) {
      fs.writeFileSync(file, text);
      return Buffer.byteLength(text);
    }
  } catch (error) {
    throw new UsageError(`${file} could not be written: ${messageOf(error)}`);
  }
  throw new UsageError(`${file} exists, and explore did not write it. Remove it, or choose another --out.`);
}
