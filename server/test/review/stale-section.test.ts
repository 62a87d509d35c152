import assert from 'node:assert/strict';
import { writeFiles } from '../support/folders';
import { git, repositoryWith } from '../support/git';
import { inWorkspace } from './evidence-support';
import { checkStale } from './stale-marks';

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
