import assert from 'node:assert/strict';
import { checkStale } from './stale-marks';

describe('a stale doc comment', () => {
  it('is found in each notation of docstrings', async () => {
    const found = await checkStale({
      'a.py': `
def sphinx(url«, timeout=3|»):
    """Gets it.

    :param url: where, with a timeout
    :param int timeout: how long  !proven timeout
    :type timeout: int
    """

def google(
    «size|count»: int,
    mode: str = ")",
) -> int:
    r'''Counts.

    Args:
        mode: one of these
            size: not an entry
        size (int): how many  !proven size

    Returns:
        size: not a parameter
    '''

def numpy(x«, y, z|»):
    """Adds.

    Parameters
    ----------
    x, y : int  !proven y
        z
    Returns
    -------
    z : int
    """

def quoted(a«, strict|»):
    """Fails when \`\`strict\`\` is set."""  !likely strict

class Client:
    """A client.

    :param retries: how often  !proven retries
    """

    def __init__(self, host«, retries|»):
        self.host = host
`,
    });
    assert.deepEqual(
      found.slice(0, 2).map(({ message }) => message),
      [
        'The documentation of sphinx names the parameter timeout, which was removed.',
        'The documentation of google names the parameter size, which is now count.',
      ],
    );
  });

  it('is found in each notation of comments', async () => {
    await checkStale({
      'a.ts': `
/**
 * @param {{a: string}} first - the first
 * @param {number} [second=2] - the second  !proven second
 */
// eslint-disable-next-line
export function jsdoc(first«, second|») {}

/** @param b generic */  !proven b
export function generic<
  T extends () => void,
>(a: T«, b: T|») {}

/** @param b the other */  !proven b

export const arrow = (a: number«, b: number|») => a;

/**
 * @param options.depth how deep  !likely depth
 * @param options.width how wide
 */
export function fields({ «depth, |»width }) {}
`,
      'A.java': `
class A {
  /**
   * @param name the name
   * @param age the age  !proven age
   */
  @Deprecated
  // Kept for old callers.
  @SuppressWarnings("all")
  void greet(String name«, int age|») {}

  /** @param age the age */
  void greet(int age) {}
}
`,
      'a.php': `<?php
/**
 * @param array<int, string> $items the items  !proven items
 * @param int $n
 */
function total(«array $items, |»int $n) {}
`,
      'a.rb': `
# @param [String] name the name  !proven name
# @param size [Integer] the size  !proven size
# @param [name] kept
def build(kept«, name, size: 1|»)
end
`,
      'A.cs': `
class A {
  /// <param name="id">The id.</param>
  /// <param name="force">Whether to.</param>  !proven force
#if DEBUG
  [Obsolete]
#endif
  public void Delete(int id«, bool force|») {}
}
`,
      'a.rs': `
/// # Arguments
///
/// * \`text\` - what to read
/// * \`limit\` - how much  !proven limit
#[inline]
pub fn read<'a>(text: &'a str«, limit: &'a usize|») {}
`,
    });
  });

  it('is not proven, or not found, where the name may still be right', async () => {
    await checkStale({
      'a.py': `
def gathers(a, «b=1|**options»):
    """:param b: passed on"""  !unsure b

def pops(a, «b=1|**options»):
    """:param b: still taken"""
    return options.get("b")

«|@renamed("old", "new")
»def shimmed(«old|new»):
    """:param old: still taken"""

def updated(«old|new»):
    """:param «old|new»: as it should be«|

    .. versionchanged:: 2.0
        Takes no \`\`old\`\`.»
    """

def stale_already(a«|, b»):
    """:param gone: for long"""

def retyped(a: «int|str»):
    """Takes an \`int\`."""

def reformatted(«a, b|
    a,
    b,
»):
    """:param b: stays"""

def undocumented(a«, b|»):
    if a:
        """:param b: a string, and no docstring"""

class Bound:
«    @staticmethod
|»    def run(job):
        """:param job: now the receiver"""

class Made:
    """:param size: for __new__"""  !unsure size
    def __new__(cls, size): pass
    def __init__(self«, size|»): pass
`,
      'a.ts': `
/** @param b now a field */
export function packed(«a, b|{ a, b }») {}

/** @param options now destructured */
export function spread(«options|{ a, b }») {}

/** @param b now curried */
export const curried = «(a, b)|(a) => (b)» => a;

/** @param b of the overload */
export function over(a: string, b: string): void;
export function over(a: string«, b?: string|») {}

/** @param b of the outer function */
export function outer(b) { function inner(a«, b|») {} return inner; }

/** @param b of the neighbour */
export function neighbour(b) {}
export function bare(a«, b|») {}
`,
    });
  });
});
