import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { readJson, root } from '../../scripts/support.mjs';
import { DEFAULT_MIN_CONFIDENCE } from '../../server/src/model/confidence';

describe('the manifest', () => {
  const { contributes } = readJson('package.json');
  const settings = contributes.configuration.properties;

  it("has the server's default minimum confidence", () => {
    assert.equal(settings['callscope.minConfidence'].default, DEFAULT_MIN_CONFIDENCE);
  });

  it('has no setting or palette command that the editor page leaves out', () => {
    const page = fs.readFileSync(path.join(root, 'docs/editor.md'), 'utf8');
    const names = [...Object.keys(settings), ...contributes.commands.map(({ title }) => title)];
    assert.deepEqual(
      names.filter((name) => !page.includes(name)),
      [],
    );
  });

  it('comes with a lockfile that is tied to no registry', () => {
    const { packages } = readJson('package-lock.json');
    assert.deepEqual(
      Object.keys(packages).filter((name) => packages[name].resolved),
      [],
    );
  });
});
