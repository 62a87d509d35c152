import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { indexerOf } from '../support/engine';
import { copyOfFixture, fixtures } from '../support/folders';

const placeOf = ({ path: file, line }) => `${file}:${line}`;

describe('reported faults', () => {
  for (const name of fs.readdirSync(path.join(fixtures, 'cases'))) {
    const expected = JSON.parse(fs.readFileSync(path.join(fixtures, 'cases', name, 'expect.json'), 'utf8'));

    it(`${name}: ${expected.about}`, async () => {
      const { graph, liveness } = await indexerOf(copyOfFixture(`cases/${name}`)).update();
      const targets = ({ from, to }) => {
        const [file, line] = from.split(':');
        const sites = graph.callSitesIn(file).filter((site) => site.line === Number(line));
        return sites.flatMap((site) => site.targets).filter(({ symbol }) => placeOf(symbol) === to);
      };
      const isCertain = (call) => targets(call).some(({ certain }) => certain);

      const missing = expected.calls.filter((call) =>
        call.certain ? !isCertain(call) : targets(call).length === 0,
      );
      assert.deepEqual(missing, []);
      assert.deepEqual(expected.not_calls.filter(isCertain), []);
      const dead = liveness.dead().map(({ symbol }) => placeOf(symbol));
      assert.deepEqual(dead.sort(), expected.dead.sort());
    });
  }
});
