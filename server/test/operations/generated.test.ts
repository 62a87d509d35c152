import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { generatedFiles } from '../../../scripts/generate';

describe('files made from the catalogue', () => {
  it('are current', async () => {
    for (const [file, text] of Object.entries(await generatedFiles())) {
      const onDisk = fs
        .readFileSync(path.resolve(__dirname, '../../..', file), 'utf8')
        .replaceAll('\r\n', '\n');
      assert.ok(onDisk === text, `${file} is out of date: run npx tsx scripts/generate.ts`);
    }
  });
});
