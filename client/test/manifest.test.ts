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

  it('describes every setting, and each of its choices', () => {
    const bare = Object.entries(settings).filter(
      ([, it]) =>
        !(it.description ?? it.markdownDescription) || it.enum?.length !== it.enumDescriptions?.length,
    );
    assert.deepEqual(bare, []);
  });

  it('has a walkthrough whose pictures and commands exist', () => {
    const commands = contributes.commands.map(({ command }) => command);
    const [{ steps }] = contributes.walkthroughs;
    const named = steps.flatMap((step) =>
      [...JSON.stringify(step).matchAll(/ommand:([\w.]+)/g)].map((it) => it[1]),
    );
    assert.ok(named.length >= 2 * steps.length);
    assert.deepEqual(
      named.filter((name) => !commands.includes(name)),
      [],
    );
    assert.deepEqual(
      steps.filter(({ media }) => !fs.existsSync(path.join(root, media.image))),
      [],
    );
  });

  it('has the version that the changelog starts with', () => {
    const changelog = fs.readFileSync(path.join(root, 'CHANGELOG.md'), 'utf8');
    assert.equal(/^## (\d.*)/m.exec(changelog)[1], readJson('package.json').version);
  });

  it('comes with a lockfile that is tied to no registry', () => {
    const { packages } = readJson('package-lock.json');
    assert.deepEqual(
      Object.keys(packages).filter((name) => packages[name].resolved),
      [],
    );
  });
});
