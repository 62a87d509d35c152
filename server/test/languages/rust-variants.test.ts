import assert from 'node:assert/strict';
import { isVariant } from '../../src/languages/rust/server-builds';

const text = [
  '#[cfg(not(test))]',
  'fn now() {}',
  '#[cfg(test)]',
  'fn now() {}',
  'impl Debug for A { fn fmt() {} }',
  '#[cfg(unix)]',
  'impl Display for A { fn fmt() {} }',
  '#[cfg(test)]',
  'mod tests {',
  '    impl Debug for B { fn fmt() {} }',
  '    impl Display for B { fn fmt() {} }',
  '}',
].join('\n');
const at = (line) => ({ path: 'src/lib.rs', line });
const areVariants = (named, other) => isVariant(at(named), at(other), () => text);

describe("namesakes of a Rust server's answer", () => {
  it("are variants when one is the tests' stand-in for the other", () => {
    assert.deepEqual([areVariants(4, 2), areVariants(2, 4)], [true, true]);
  });

  it('are not when one is always built, or both are built for tests', () => {
    assert.deepEqual([areVariants(5, 7), areVariants(10, 11)], [false, false]);
  });
});
