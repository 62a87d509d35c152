import assert from 'node:assert/strict';
import { writeFiles } from '../support/folders';
import { git, repositoryWith } from '../support/git';
import { inWorkspace } from './evidence-support';

const EDIT = /«([^|»]*)\|([^»]*)»/g;
const MARK = / +!(proven|likely|unsure) (\S+)$/gm;
const sideOf = (files, side) =>
  Object.fromEntries(
    Object.entries(files).map(([name, text]) => [name, text.replace(EDIT, side).replace(MARK, '')]),
  );

/**
 * `«old|new»` is an edit. A line that ends in `!proven name`, `!likely name` or `!unsure name` must have such a
 * finding at that name, and no other line may have one. All the evidence must verify.
 */
async function checkStale(files) {
  const root = repositoryWith(sideOf(files, '$1'));
  const now = sideOf(files, '$2');
  writeFiles(root, now);
  return inWorkspace(root, async ({ result }) => {
    const found = (await result('review', { limit: 500 })).findings.items.filter(
      ({ kind }) => kind === 'stale-doc',
    );
    const actual = found.map(({ file, line, column, proven, confidence }) => {
      const [word] = /^\w*/.exec(now[file].split('\n')[line - 1].slice(column - 1));
      return `${file}:${line} ${proven ? 'proven' : confidence > 0.5 ? 'likely' : 'unsure'} ${word}`;
    });
    const expected = Object.entries(files).flatMap(([file, text]) =>
      text
        .replace(EDIT, '$2')
        .split('\n')
        .flatMap((line, at) =>
          [...line.matchAll(MARK)].map(([, how, word]) => `${file}:${at + 1} ${how} ${word}`),
        ),
    );
    assert.deepEqual(actual.sort(), expected.sort());
    assert.equal((await result('verify', { evidence: found })).failing, 0);
    return found;
  });
}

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

const SHOP = `
«def apply_discount(cart):
    return cart.total() * 0.9
|»
«def parse(text):
    return text
|»
«def load_all():
    return []
|»
def «fetch_prices|get_prices»(source):
    return [line.strip() for line in source.readlines()]

def connect(host, port«, timeout=3|»):
    return host

def send_mail(to«|, subject»):
    return to

class Base:
    def describe_self(self): return 1

class Cart(Base):
    def __init__(self, owner«, currency=None|»): pass
«    def total(self): return 2
    def describe_self(self): return 3
|»    def add(self, item«, count=1|»): pass
«
def moved_away():
    return "somewhere else entirely"
|»`;
const OTHER = `def load_all(): return {}
«|def moved_away():
    return "somewhere else entirely"
»`;

describe('a stale Markdown section', () => {
  it('names a symbol that is gone', async () => {
    const found = await checkStale({
      'shop.py': SHOP,
      'other.py': OTHER,
      'README.md': `# Span
Call \`apply_discount(cart)\` first.  !likely apply_discount
And \`apply_discount\` again.
# Prose
Prices come from fetch_prices, daily.  !likely fetch_prices
# Qualified
> - See Cart.total for the sum.  !likely total
# Cart
Its \`total()\` is the sum.  !likely total
# Fenced
~~~python
from shop import parse  !likely parse
~~~
## \`parse\`  !likely parse
# Namesake
Use \`load_all\`.  !unsure load_all
# Words
We parse the total, and \`json.parse(x)\`, \`npm run parse\`, \`total\`, \`--parse\` and \`Order.total\` are others.
# Still there
\`Cart.describe_self\` is inherited, and \`moved_away\` moved.
# Past
\`apply_discount\` was removed in 2.0.
# Upgrading from 1.x
## Discounts
Drop \`apply_discount\`.
`,
      'docs/é own.md': '```python\ndef parse(x): ...\n```\n# Then\nCall `parse(1)`.\n',
      'docs/updated.md':
        '# One\nUse `apply_discount`«| no more».\n# Two\nUse `apply_discount`« |  »here.  !likely apply_discount\n',
      'CHANGELOG.md': 'Added `apply_discount`.\n',
      'docs/migration-guide.md': 'Use `apply_discount`.\n',
    });
    assert.equal(
      found.find(({ line }) => line === 5).message,
      'This names fetch_prices, which was renamed to get_prices.',
    );
  });

  it('is none when the change gives the name to a successor', async () => {
    await checkStale({
      'base.py': 'class «WebApp|BaseApp»:\n    def run(self): return "long enough to tell"\n',
      'app.py': '«|from base import BaseApp\nclass WebApp(BaseApp): pass\n»',
      'README.md': 'Make a `WebApp`.\n',
    });
  });

  it('shows a symbol with its old parameters', async () => {
    await checkStale({
      'shop.py': SHOP,
      'other.py': OTHER,
      'api.md': `# Signature
\`connect(host, port, timeout=3)\` opens it.  !likely connect
# Keyword
~~~python
shop.connect("a, b",  !likely connect
             80, timeout=1)
~~~
# Too few
~~~python
send_mail("me")  !likely send_mail
~~~
# Constructor
\`Cart("me", currency="EUR")\`  !likely Cart
# Method
\`cart.add(item, 2)\`  !likely add
# \`connect\`
| \`port\` | where |
| \`timeout\` | how long |  !likely timeout
# Still right
\`connect\`, \`send_mail()\`, \`send_mail(...)\`, \`connect("a", 80)\`, \`cart.add(item)\`, \`Cart("me")\` and a \`timeout\`.
~~~python
connect(host, timeout)
~~~
`,
    });
  });

  it('is looked for on the side that is reviewed, in a root below the repository', async () => {
    const text = 'Use `old_name`.\n';
    const top = repositoryWith({
      'outside.md': text,
      'app/a.py': 'def old_name(): pass\n',
      'app/a.md': text,
      'app/.gitignore': 'ignored.md\n',
      'app/callscope.json': '{"exclude": ["archive"]}',
      'app/archive/a.md': text,
    });
    writeFiles(top, { 'app/a.py': '' });
    git(top, 'add', '.');
    writeFiles(top, { 'app/a.md': 'Nothing.\n', 'app/ignored.md': text, 'app/new.md': text });
    await inWorkspace(`${top}/app`, async ({ result }) => {
      const filesOf = async (input) => (await result('review', input)).findings.items.map(({ file }) => file);
      assert.deepEqual([await filesOf({ staged: true }), await filesOf({})], [['a.md'], []]);
    });
  });
});
