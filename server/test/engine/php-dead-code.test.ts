import assert from 'node:assert/strict';
import { checkDead, symbolIn } from '../support/engine';

const php = (code) => `<?php ${code}`;
const APPLICATION = { 'composer.json': '{ "type": "project" }' };

describe('dead PHP', () => {
  it('is certain in an application, cycles and helpers included', () =>
    checkDead({
      ...APPLICATION,
      'index.php': php(`
        use App\\{Cart, Imported};
        $cart = new Cart;
        echo $cart->TOTAL();
      `),
      'src/Cart.php': php(`
        namespace App;
        class Imported {} // dead: certain
        class Documented {}
        trait Spare { function spare() {} } // dead: certain
        trait Used {
          function viaTrait() { $this->hidden(); }
          function never() {} // dead: certain
        }
        class Cart implements \\Countable {
          use Used;
          /** @return Documented */
          function total() { $this->viaTrait(); }
          private function hidden() {}
          function count(): int {}
          function __get($name) {}
          function unused() { $this->helper(); } // dead: certain
          private function helper() {} // dead: certain
        }
        function ping() { pong(); } // dead: certain
        function pong() { ping(); } // dead: certain
      `),
    }));

  it('leaves a library its public names, unless they are internal', () =>
    checkDead({
      'composer.json': '{ "name": "acme/shop", "autoload": { "psr-4": { "Acme\\\\": "src/" } } }',
      'src/Cart.php': php(`
        namespace Acme;
        class Cart {
          function total() {}
          protected function forSubclasses() {}
          private function unused() {} // dead: certain
        }
        /** @internal */
        class Scratch {} // dead: likely
        function helper() {}
      `),
      'examples/demo.php': php(`
        function sample() {} // dead: certain
      `),
    }));

  it('is kept by callables, hooks and outside bases', () =>
    checkDead({
      ...APPLICATION,
      'plugin.php': php(`
        function by_size() {}
        function on_init() {}
        function on_nothing() {} // dead: certain
        usort($all, 'by_size');
        add_action('init', 'on_init');
        class Plugin {
          function __construct() { add_filter('title', array(&$this, 'filterTitle')); }
          function filterTitle() {}
          static function activate() {}
          static function spelled() {}
          function unused() {} // dead: certain
        }
        new Plugin;
        register_activation_hook(__FILE__, ['Plugin', 'activate']);
        register_shutdown_function('Plugin::spelled');
        class Widget extends WP_Widget {
          function form() {}
          private function unused() {} // dead: certain
        }
        new Widget;
      `),
    }));

  it('is only likely where reflection, a string or an attribute could reach it', () =>
    checkDead({
      ...APPLICATION,
      'src/Kernel.php': php(`
        namespace App;
        class Picked {
          function run($name) { $this->$name(); }
          private function maybe() {} // dead: likely
        }
        class Bound {
          function maybe() {} // dead: likely
          private function never() {} // dead: certain
        }
        class Plain {
          #[\\Vendor\\Scheduled]
          function attributed() {} // dead: likely
          /** @Vendor\\Listens("x") */
          function annotated() {} // dead: likely
          #[\\Deprecated]
          function old() {} // dead: certain
          function spelled() {} // dead: likely
        }
        class Unrelated {} // dead: certain
        (new Picked)->run($argv[1]);
        $plain = new Plain;
        $class = __NAMESPACE__ . '\\\\Drivers\\\\' . $argv[2];
        new $class;
        return ['service' => Bound::class, 'method' => 'spelled'];
      `),
      'src/Drivers/Disk.php': php(`
        namespace App\\Drivers;
        class Disk {} // dead: likely
      `),
    }));

  it('is only likely where any class or function may be named at run time', () =>
    checkDead({
      ...APPLICATION,
      'index.php': php(`
        function home() {} // dead: likely
        class Page {} // dead: likely
        $action = $_GET['action'];
        $action();
      `),
    }));

  it('knows PHPUnit’s and Pest’s tests, hooks and providers', async () => {
    const snapshot = await checkDead({
      'composer.json': '{ "type": "project", "require-dev": { "phpunit/phpunit": "^11" } }',
      'src/tax.php': php(`
        function tax() {} // dead: test-only
        function fee() {} // dead: test-only
      `),
      'tests/TaxTest.php': php(`
        use PHPUnit\\Framework\\{TestCase, Attributes\\Test, Attributes\\DataProvider, Attributes\\Before};
        abstract class Cases extends TestCase { function testShared() {} }
        class InheritingTest extends Cases {}
        class TaxTest extends TestCase {
          protected function setUp(): void {}
          #[Before] function prepare() {}
          /** @after */ function clean() {}
          /** @dataProvider rates */
          function testRate() { tax(); }
          #[Test, DataProvider('sums')] function adds() {}
          /** @test */ function rounds() {}
          static function rates() {}
          static function sums() {}
          static function oldRates() {} // dead: certain
        }
      `),
      'tests/FeeTest.php': php(`
        describe('fees', function () { it('are due', fn () => fee()); });
        function leftOver() {} // dead: certain
      `),
    });
    const tests = [...snapshot.graph.symbols()].filter(({ kind }) => kind === 'test');
    assert.deepEqual(tests.map(({ name }) => name).sort(), [
      'adds',
      'are due',
      'fees',
      'rounds',
      'testRate',
      'testShared',
    ]);
    const callers = snapshot.graph.edgesTo(symbolIn(snapshot, 'fee')).map(({ from }) => from.qualifiedName);
    assert.deepEqual(callers, ['fees.are due']);
  });

  it('follows Symfony’s attributes, and doubts what its container may load', () =>
    checkDead({
      'composer.json': '{ "type": "project", "require": { "symfony/framework-bundle": "^7" } }',
      'src/Blog.php': php(`
        namespace App;
        use Symfony\\Component\\Routing\\Attribute\\Route;
        use Symfony\\Component\\Messenger\\Attribute\\AsMessageHandler;
        class Blog {
          #[Route('/posts')] function list() {}
          function getTitle() {} // dead: likely
          private function unused() {} // dead: certain
        }
        #[AsMessageHandler] class Mailer { function __invoke() {} }
        class Service {} // dead: likely
      `),
    }));
});
