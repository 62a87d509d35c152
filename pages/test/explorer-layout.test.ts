import assert from 'node:assert/strict';
import { graphData } from '../../server/src/analysis/explorer/graph-data';
import { snapshotOf } from '../../server/test/support/engine';
import { Exploration } from '../explorer/exploration';
import { cellOf } from '../explorer/layout/scene';

const FILES = 240;
const measure = (text) => text.length * 7;

/** Every function calls `core`, and three others that are spread over the files, cycles included. */
function tangle() {
  const place = (at) => (at < 200 ? `big.m${at}` : `small${at % 4}.m${at}`);
  const files = { 'core.py': 'def core(): pass\n' };
  for (let at = 0; at < FILES; at++) {
    const used = [7, 31, 113]
      .map((step) => (at * step + 1) % (at % 2 ? 30 : FILES))
      .filter((it) => it !== at);
    files[`${place(at).replace('.', '/')}.py`] = [
      'from core import core',
      ...used.map((it) => `from ${place(it)} import f${it}`),
      `def f${at}(): ${used.map((it) => `f${it}(); `).join('')}${at % 5 ? 'pass' : 'core()'}`,
      `def ${'long_name_'.repeat(at % 7)}g${at}(): f${at}()`,
    ].join('\n');
  }
  return files;
}

function assertNoOverlap({ dots }) {
  const cells = dots.map(cellOf);
  cells.forEach((a, at) => {
    assert.ok(Number.isFinite(a.x + a.y), dots[at].label);
    const hit = cells.findIndex(
      (b, other) =>
        other > at && a.x < b.x + b.width && b.x < a.x + a.width && Math.abs(a.y - b.y) < a.height - 1,
    );
    assert.equal(hit, -1, `${dots[at].label} lies on ${dots[hit]?.label}`);
  });
}

describe("the explorer's layout", () => {
  let data, exploration;
  before(async () => (data = graphData(await snapshotOf(tangle()), { scope: 'all', minConfidence: 0.15 })));
  beforeEach(() => (exploration = new Exploration(data)));
  const scene = () => exploration.scene(measure);
  const dot = (label) => scene().dots.find((it) => it.label === label);
  const childrenOf = (label) => scene().dots.filter(({ parent }) => parent?.label === label);

  it('pages a folder of hundreds, and accounts for every child', () => {
    assert.equal(dot('big').isOpen, true, 'It holds most of the code');
    assert.equal(childrenOf('big').length, 36 + 1);
    exploration.toggle(dot('164 more'));
    exploration.toggle(dot('14 more'));
    assert.equal(new Set(childrenOf('big').map(({ label }) => label)).size, 200);
    assertNoOverlap(scene());
  });

  it('shows a hidden child that is searched for, and no other', () => {
    const [hidden] = dot('164 more').members.slice(-1);
    exploration.locate(hidden);
    assert.equal(dot(hidden.name).item, hidden);
    assert.equal(dot('163 more').members.includes(hidden), false);
  });

  it('thins the lines, says so, and marks all of a node’s neighbours', () => {
    const whole = scene();
    const [, drawn, all] = /^Showing (\d+) of (\d+) lines/.exec(whole.status).map(Number);
    assert.equal(drawn, whole.lines.length);
    assert.ok(drawn < all && drawn < whole.dots.length * 1.5, whole.status);
    const core = whole.dots.find(({ label }) => label === 'core.py');
    const marked = [...whole.around(core).dots].filter(([, marks]) => marks.includes('users'));
    const users = whole.dots.filter(({ label }) => Number(/^m(\d+)\.py$/.exec(label)?.[1]) % 5 === 0);
    assert.deepEqual(
      marked.map(([{ label }]) => label).sort(),
      [...users.map(({ label }) => label), '164 more', 'small0', 'small1', 'small2', 'small3'].sort(),
    );
  });

  it('keeps the order of siblings when one opens, and all positions when it closes again', () => {
    const places = () => scene().dots.map(({ id, x, y }) => [id, x, y]);
    const [before, order] = [places(), childrenOf('big').map(({ id }) => id)];
    const { label } = childrenOf('big')[3];
    exploration.toggle(dot(label));
    assert.deepEqual(
      childrenOf('big').map(({ id }) => id),
      order,
    );
    exploration.toggle(dot(label));
    assert.deepEqual(places(), before);
    exploration.filter = { minConfidence: 1, tests: true };
    assert.deepEqual(places(), before);
  });

  it('lets no labels collide, and keeps children in their box, whatever is opened', () => {
    for (let step = 0; step < 25; step++) {
      const closed = scene().dots.filter(({ isOpen }) => isOpen === false);
      exploration.toggle(closed[(step * 37) % closed.length]);
      const whole = scene();
      assertNoOverlap(whole);
      for (const child of whole.dots.filter(({ parent }) => parent)) {
        const [cell, box] = [cellOf(child), whole.areas.find(({ id }) => id === child.parent.id)];
        assert.ok(cell.x >= box.x && cell.x + cell.width <= box.x + box.width, child.label);
        assert.ok(cell.y >= box.y && cell.y + cell.height <= box.y + box.height, child.label);
      }
    }
  });

  it('folds an impact into rings that hold each dependent once, and unfolds it wholly', () => {
    exploration.showImpact(exploration.atlas.items.find(({ name }) => name === 'core'));
    exploration.impact.hops = 99;
    const expected = exploration.reached.map(({ item, hop }) => `${hop} ${item.key}`).sort();
    assert.ok(expected.length > FILES);
    const inRing = (hop) => scene().dots.filter((it) => it.hop === hop);
    assert.ok(inRing(1).length <= 17 && inRing(2).length <= 17);
    for (let closed = [undefined]; closed.length > 0;) {
      const whole = scene();
      const rows = whole.dots.filter(({ hop, isOpen }) => hop > 0 && !isOpen);
      const held = rows.flatMap(({ hop, item, members = [item] }) =>
        members.map(({ key }) => `${hop} ${key}`),
      );
      assert.deepEqual(held.sort(), expected);
      assertNoOverlap(whole);
      closed = rows.filter(({ members }) => members);
      for (const group of closed) exploration.toggle(group);
    }
  });
});
