import assert from 'node:assert/strict';
import { assertSplit, openInMemory, words } from './project';

const LIBRARY = {
  name: 'acme/shop',
  bin: ['bin/shop.php'],
  autoload: { 'psr-4': { 'Acme\\': ['src/', 'lib'] }, 'psr-0': { Old: 'legacy' } },
  'autoload-dev': { 'psr-4': { 'Acme\\Tests\\': 'tests' } },
};

describe('a PHP project', () => {
  const project = openInMemory(
    'php',
    { 'composer.json': LIBRARY },
    'src/Cart.php src/Pay/Card.php src/moved/Moved.php lib/Tax.php legacy/Old/Bill.php tests/Fake.php boot.php',
  );

  it('finds classes where Composer’s autoloader does', () =>
    project.resolves('src/Cart.php', {
      'Acme\\Pay\\Card': 'src/Pay/Card.php',
      'Acme\\Tax': 'lib/Tax.php',
      'Acme\\Tests\\Fake': 'tests/Fake.php',
      'Old\\Bill': 'legacy/Old/Bill.php',
      'Acme\\Pay\\Cash': 'missing',
      'Acme\\Moved': 'outside',
      'Acme\\Plugin\\Extra': 'outside',
      'Psr\\Log\\Logger': 'outside',
    }));

  it('follows includes, and guesses at the include path', () =>
    project.resolves(
      'src/Cart.php',
      {
        './Pay/Card.php': 'src/Pay/Card.php',
        './../boot.php': 'boot.php',
        'boot.php': 'boot.php?',
        './gone.php': 'missing',
        './../vendor/autoload.php': 'outside',
        'PEAR.php': 'outside',
      },
      'require',
    ));

  it('tells libraries from applications', () => {
    const files = {
      'lib/composer.json': LIBRARY,
      'typed/composer.json': { name: 'acme/site', type: 'project' },
      'nameless/composer.json': {},
      'site/composer.json': { name: 'acme/site' },
      'plugin/composer.json': { type: 'wordpress-plugin' },
    };
    const programs =
      'lib/bin/shop.php lib/examples/a.php lib/tests/a.php typed/a.php nameless/a.php site/public/index.php a.php';
    const libraries = 'lib/src/Cart.php plugin/a.php';
    assert.deepEqual(
      openInMemory('php', files, `${programs} ${libraries}`).having('kind', 'library'),
      words(libraries),
    );
  });

  it('knows tests and generated files', () => {
    const files = { 'composer.json': LIBRARY };
    assertSplit(
      'php',
      'test',
      'tests/Fake.php src/Tests/A.php CartTest.php',
      'src/SplitTest.php src/Testing/A.php',
      files,
    );
    assertSplit(
      'php',
      'generated',
      '_ide_helper.php bootstrap/cache/a.php vendor/a/b.php',
      'src/Cache/A.php',
      files,
    );
  });

  it('reports a broken manifest', () =>
    assert.deepEqual(openInMemory('php', { 'composer.json': '[]' }).problems, [
      'composer.json: It is not a JSON object.',
    ]));
});
