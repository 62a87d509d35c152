import assert from 'node:assert/strict';
import fc from 'fast-check';
import { PositionMap } from '../../src/lsp/position-map';

/** `|` marks a position in each text. */
function check(saved, buffer, fate) {
  const positionIn = (text) => {
    const before = text.slice(0, text.indexOf('|')).split(/\r\n|\r|\n/);
    return { line: before.length - 1, character: before.at(-1).length };
  };
  const map = new PositionMap(saved.replace('|', ''), buffer.replace('|', ''));
  assert.deepEqual(map.toBuffer(positionIn(saved)), { position: positionIn(buffer), fate });
  if (fate === 'kept')
    assert.deepEqual(map.toSaved(positionIn(buffer)), { position: positionIn(saved), fate });
}

describe('positions through unsaved edits', () => {
  it('follows lines added and removed above', () => {
    check('a\ndef |f():\n', 'x\ny\na\ndef |f():\n', 'kept');
    check('a\nb\ndef |f():\n', 'def |f():\n', 'kept');
  });

  it('follows a name within its edited line', () => {
    check('function |f(a) {\n}', 'export async function |f(a, b) {\n}', 'kept');
    check('a; function |f() {}', 'a;\n\n  function |f() {}', 'kept');
    check('x = "😀"; |f()', 'x = "😀😀"; |f()', 'kept');
  });

  it('stays on a name that is being retyped', () => check('def |total():', 'def |tot():', 'edited'));
  it('reports a deleted line', () => check('a\ndef |f():\nb', 'a\n|b', 'gone'));

  it('does not count line ends as edits', () => {
    assert.equal(new PositionMap('a\r\nb\rc\n', 'a\nb\nc\n').differs, false);
    check('a\r\nb\r|c', 'new\na\nb\n|c', 'kept');
  });

  it('keeps what surrounds a rewrite too large to compare', () => {
    const body = (word) => Array.from({ length: 2000 }, (_, n) => `${word}${n}`).join('\n');
    check(`top\n${body('a')}\n|end`, `top\nmore\n${body('b')}\n|end`, 'kept');
  });

  it('maps a kept position to the same character, and back', () => {
    const text = fc.string({ unit: fc.constantFrom('a ', 'bc', '(', '\n', '\n', '  '), maxLength: 30 });
    fc.assert(
      fc.property(text, text, (saved, buffer) => {
        const map = new PositionMap(saved, buffer);
        for (const [line, content] of saved.split('\n').entries()) {
          for (let character = 0; character < content.length; character++) {
            const { position, fate } = map.toBuffer({ line, character });
            if (fate !== 'kept') continue;
            assert.equal(buffer.split('\n')[position.line][position.character], content[character]);
            assert.deepEqual(map.toSaved(position).position, { line, character });
          }
        }
      }),
      { seed: 1 },
    );
  });
});
