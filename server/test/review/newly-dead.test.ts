import assert from 'node:assert/strict';
import { checkFindings, reviewing } from './reviewing';

const check = (files) => checkFindings(['newly-dead'], files);

describe('newly dead code', () => {
  it('is what a change orphaned or never wired in, and not what was dead already', async () => {
    const findings = await check({
      'app.py': `
        def _orphan(): _helper()  # proven After this change nothing uses _orphan
        def _helper(): pass  # proven no live code uses _helper
        def _dead(): «pass→return 1»
        def _shared(): pass
        «→def _unwired(): pass  # proven _unwired is new»
        «→def _wired(): pass»
        «_orphan(); _shared()→_wired()»
        _shared()`,
    });
    assert.deepEqual(
      findings[0].evidence.map(({ text, revision }) => [text.slice(0, 13), revision !== undefined]),
      [
        ['def _orphan()', false],
        ['_orphan(); _s', true],
      ],
    );
  });

  it('is unproven when tests or the users of a library may still want it', () =>
    check({
      'pyproject.toml': '[project]\nname = "lib"\n',
      'lib/__init__.py': 'from . import core\n__all__ = []\n',
      'lib/core.py': `
        def _tested(): pass  # unproven only tests use
        «_tested()→»`,
      'tests/test_core.py': 'from lib.core import _tested\ndef test_it(): _tested()\n',
    }));

  it('is not dead code that was renamed, moved or split', () =>
    check({
      'a.py': `
        def «_a→_b»(): pass
        «def _moved(): return 1→»
        def _split(x):
            return «x * 2 + 1→_part(x)»
        «→def _part(x): return x * 2 + 1»`,
      'b.py': 'print(1)\n«→def _moved(): return 1»\n',
    }));
});

describe('a reformatting or a pure refactor', () => {
  it('gives no proven finding', () =>
    reviewing(
      {
        'cart.py': `
          def «_total→_sum»(«items,rate=1→
              items,
              rate=1,
          »):
              return «sum(items)*rate→_scaled(sum(items), rate)»
          «→def _scaled(value, rate): return value * rate»
          def _unused(«a→b»): pass
          print(«_total→_sum»([1], rate=2), «_total→_sum»([], 1, 2))`,
        'cart.ts': `
          «function total(a: number) { return a; }→const total = (a: number) => a;»
          «export class Cart { add(a: number) { return total(a) } }→export class Cart {
            add(a: number) {
              return total(a);
            }
          }»`,
        'use.ts': 'import { Cart } from «\'./cart\'→"./cart"»;\nnew Cart().add(1);\n',
      },
      async (review) =>
        assert.deepEqual(
          (await review()).findings.filter(({ proven }) => proven),
          [],
        ),
    ));
});
