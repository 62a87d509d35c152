import assert from 'node:assert/strict';
import { checkCalls, snapshotOf, symbolIn } from '../support/engine';

const php = (code) => `<?php ${code}`;

describe('PHP names', () => {
  it('follows namespaces, imports, groups and aliases, whatever their case', () =>
    checkCalls({
      'src/Shop/Cart.php': php(`
        namespace App\\Shop;
        const RATE = 2;
        class Cart { static function make() {} }
        class Line { function __construct() {} }
        function tax() {}
        function round_up() {}
      `),
      'src/other.php': php(`namespace Other; class Cart { static function make() {} } function tax() {}`),
      'main.php': php(`
        namespace App;
        use App\\Shop\\{Cart, Line as Row, function tax};
        use function App\\Shop\\round_up as up;
        use Other as O;
        use Vendor\\Line;
        Cart::make(); // -> src/Shop/Cart.php#Cart.make
        CART::Make(); // -> src/Shop/Cart.php#Cart.make
        new Row; // -> Line, Line.__construct
        new Line();
        TAX(); // -> src/Shop/Cart.php#tax
        up(); // -> round_up
        round_up();
        O\\tax(); // -> src/other.php#tax
        \\Other\\Cart::make(); // -> src/other.php#Cart.make
        namespace\\Shop\\round_up(); // -> round_up
        Shop\\round_up(); // -> round_up
      `),
    }));

  it('falls back to the global namespace for functions, but not for classes', () =>
    checkCalls({
      'global.php': php(`function log_it() {} function both() {} class Thing {}`),
      'blocks.php': php(`
        namespace A {
          function both() {}
          log_it(); // -> log_it
          both(); // -> blocks.php#both
          \\both(); // -> global.php#both
          new Thing;
          strlen('x');
        }
        namespace {
          both(); // -> global.php#both
          new Thing; // -> Thing
        }
      `),
    }));

  it('is unsure of conditional and repeated definitions, unless the file has its own', () =>
    checkCalls({
      'compat.php': php(`
        if (!function_exists('str_tail')) { function str_tail() {} }
        if (PHP_OS === 'Linux') { function sep() {} } else { function sep() {} }
      `),
      'a.php': php(`
        helper(); // -> a.php#helper
        function helper() {}
      `),
      'b.php': php(`function helper() {}`),
      'c.php': php(`
        str_tail(); // -> str_tail?dispatch
        sep(); // -> compat.php#sep?dispatch, compat.php#sep~2?dispatch
        helper(); // -> a.php#helper?dispatch, b.php#helper?dispatch
      `),
    }));

  it('takes the namesake that the file’s own package autoloads', () => {
    const app = (name) => ({
      [`${name}/composer.json`]: '{ "autoload": { "psr-4": { "App\\\\": "src/" } } }',
      [`${name}/src/User.php`]: php('namespace App; class User {}'),
      [`${name}/run.php`]: php(`new App\\User; // -> ${name}/src/User.php#User`),
    });
    return checkCalls({ ...app('one'), ...app('two') });
  });

  it('reads code among HTML, in strings and in scripts without an extension', () =>
    checkCalls({
      'lib.php': php(`function title() {} class Page { function body() {} }`),
      'page.phtml': `
        <h1><?= title() // -> title
        ?></h1> title()
        <?php $page = new Page; if ($page): // -> Page
        ?><p><?php echo "{$page->body()} title()"; // -> Page.body
        endif ?>
      `,
      'bin/run': '#!/usr/bin/env php\n<?php title(); // -> title\n',
    }));
});

describe('PHP receivers', () => {
  const TYPES = php(`
    class Cart { function total() {} function self(): static {} function __construct() {} }
    class Bill { function total() {} }
  `);

  it('are certain where a type is written', () =>
    checkCalls({
      'types.php': TYPES,
      'main.php': php(`
        class Shop {
          private ?Bill $bill = null;
          public static Cart $shared;
          function __construct(private readonly Cart $cart) {}
          function bill(): Bill|false {}
          function run(Cart $cart, Cart&Countable $both) {
            $cart->total(); // -> Cart.total
            $both->TOTAL(); // -> Cart.total
            $this->cart->total(); // -> Cart.total
            $this->bill?->total(); // -> Bill.total
            self::$shared->total(); // -> Cart.total
            $this->bill()->total(); // -> Shop.bill, Bill.total
            $made = new Bill; // -> Bill
            $made->total(); // -> Bill.total
            (clone $cart)->self()->total(); // -> Cart.self, Cart.total
            $f = function () use ($made) { $made->total(); }; // -> Bill.total
            $g = fn (Cart $made) => $made->total(); // -> Cart.total
            try {} catch (Bill $e) { $e->total(); } // -> Bill.total
          }
        }
      `),
    }));

  it('are likely where a docblock, an assignment or a test gives the type', () =>
    checkCalls({
      'types.php': TYPES,
      'main.php': php(
        `
        class Shop {
          /** @var Cart */
          private $cart;
          private $bill;
          function __construct(Bill $bill) { $this->bill = $bill; }
          /** @return array<int, Bill>|null */
          function bills(): ?array {}
          /** @param Cart[] $carts */
          function run(array $carts, $any, Cart $changed, $other) {
            $this->cart->total(); // -> Cart.total?flow
            $this->bill->total(); // -> Bill.total?flow
            foreach ($carts as $cart) $cart->total(); // -> Cart.total?flow
            $this->bills()[0]->total(); // -> Shop.bills, Bill.total?flow
            if ($any instanceof Bill) $any->total(); // -> Bill.total?flow
            /** @var Cart $found */
            $found = find();
            $found->total(); // -> Cart.total?flow
            app(Bill::class)->total(); // -> Bill.total?flow
            $changed = $other;
            $changed->total(); // -> Cart.total?flow
          }
        }
      `.replaceAll(
          /(\w+)\.total\?flow/g,
          (all, type) => `${all}, ${type === 'Cart' ? 'Bill' : 'Cart'}.total?name`,
        ),
      ),
    }));

  it('are guessed by name when unknown, and not when they are from outside', () =>
    checkCalls({
      'main.php': php(`
        class Link { function getURL() {} function join($a, $b) {} public $size; }
        function run($any, Vendor\\Link $outside, DateTime $date, string $class) {
          $any->getUrl(); // -> Link.getURL?name
          $class::geturl(); // -> Link.getURL?name
          $any->join(1);
          $any->join(1, 2, 3); // -> Link.join?name
          $any->size();
          $outside->getURL();
          $date->getURL();
        }
      `),
    }));

  it('tell self, static and parent apart, and dispatch to overrides', () =>
    checkCalls({
      'main.php': php(`
        interface Shape { function area(); }
        abstract class Base implements Shape {
          function __construct() {}
          static function name() {}
          static function make(): static { return new static; } // -> Base, Base.__construct, Square.__construct?dispatch
          function show() {
            self::name(); // -> Base.name
            static::name(); // -> Base.name, Square.name?dispatch
            $this->area(); // -> Shape.area, Square.area?dispatch
          }
        }
        class Square extends Base {
          function __construct() { parent::__construct(); } // -> Base.__construct
          static function name() { parent::name(); } // -> Base.name
          function area() {}
        }
        function draw(Shape $shape) { $shape->area(); } // -> Shape.area, Square.area?dispatch
        Square::make()->area(); // -> Base.make, Square.area
      `),
    }));

  it('search traits before the parent, as insteadof and as say', () =>
    checkCalls({
      'main.php': php(`
        trait Loud { function say() {} function wave() {} abstract function name();
          function greet() { $this->name(); } // -> Loud.name, Person.name?dispatch
        }
        trait Soft { function say() {} }
        class Person { function wave() {} function name() {} }
        class Host extends Person {
          use Loud, Soft { Soft::say insteadof Loud; Loud::say as protected shout; greet as hello; }
          function run() {
            $this->say(); // -> Soft.say
            $this->shout(); // -> Loud.say, Soft.say?dispatch
            $this->hello(); // -> Loud.greet
            $this->wave(); // -> Loud.wave
            parent::wave(); // -> Person.wave
            $this->name(); // -> Person.name
          }
        }
      `),
    }));

  it('cover enums, anonymous classes, attributes and property hooks', () =>
    checkCalls({
      'main.php': php(`
        enum Suit: string {
          case Hearts = 'H';
          const Wild = self::Hearts;
          function label() {}
        }
        Suit::Hearts->label(); // -> Suit.label
        Suit::Wild->label(); // -> Suit.label
        Suit::tryFrom('H')?->label(); // -> Suit.label
        interface Job { function work(); }
        function run(Job $job) { $job->work(); } // -> Job.work, work?dispatch
        run(new class implements Job { function work() {} }); // -> run
        #[Attribute] class Tag { function __construct($name) {} }
        #[Tag(name: 'x')] // -> Tag, Tag.__construct
        class Card {
          public private(set) Suit $suit;
          public string $text { get => $this->suit->label(); } // -> Suit.label
        }
      `),
    }));
});

describe('PHP functions as values', () => {
  it('flow to the calls that run them', () =>
    checkCalls({
      'main.php': php(`
        function first() {}
        class Tasks {
          private $later;
          function second() {}
          static function third() {}
          function keep() { $this->later = [$this, 'second']; }
          function run() { ($this->later)(); } // -> Tasks.second?flow
        }
        function apply(callable $f) { $f(); } // -> first?flow, Tasks.third?flow
        apply(first(...)); // -> apply
        apply(f: 'Tasks::third'); // -> apply
        function direct() { $name = 'first'; $name(); } // -> first?dispatch
      `),
    }));

  it('are run by convention through magic methods, call_user_func and computed names', () =>
    checkCalls({
      'main.php': php(`
        class Box implements ArrayAccess, IteratorAggregate, Countable {
          function __invoke() {}
          function __toString() {}
          function __clone() {}
          function offsetGet($key) {}
          function offsetSet($key, $value) {}
          function getIterator() {}
          function count() {}
          function visitLeaf() {}
          function visit($kind) { $this->{'visitL' . $kind}(); } // -> Box.visitLeaf?convention
        }
        function on_save() {}
        function run(Box $box, $event) {
          $box(); // -> Box.__invoke?convention
          echo "a $box"; // -> Box.__toString?convention
          clone $box; // -> Box.__clone?convention
          $box['a']; // -> Box.offsetGet?convention
          $box['a'] = 1; // -> Box.offsetSet?convention
          foreach ($box as $item) {} // -> Box.getIterator?convention
          count($box); // -> Box.count?convention
          call_user_func([$box, 'visit'], 1); // -> Box.visit?convention
          $handler = "on_$event";
          $handler(); // -> on_save?convention
        }
      `),
    }));

  it('are references where they are only named', async () => {
    const snapshot = await snapshotOf({
      'main.php': php(`
        const LIMIT = 1;
        class Cart { const MAX = 2; public $size; function size() {} }
        function by_size() {}
        function typed(Cart $cart) { return $cart->size + LIMIT; }
        function sorted($all) { usort($all, 'by_size'); return Cart::MAX; }
        function named() { return [Cart::class, 'size']; }
      `),
    });
    const users = (name) =>
      snapshot.graph.edgesTo(symbolIn(snapshot, name)).map(({ from, kind }) => `${from.name} ${kind}`);
    assert.deepEqual(users('Cart.$size'), ['typed reference']);
    assert.deepEqual(users('Cart.size'), ['named reference']);
    assert.deepEqual(users('Cart.MAX'), ['sorted reference']);
    assert.deepEqual(users('LIMIT'), ['typed reference']);
    assert.deepEqual(users('by_size'), ['sorted reference']);
    assert.deepEqual(users('Cart').sort(), ['named reference', 'sorted reference', 'typed reference']);
    assert.deepEqual(snapshot.graph.symbolsEndingIn('Cart'), [symbolIn(snapshot, 'Cart')]);
    assert.deepEqual(snapshot.graph.symbolsEndingIn('Size'), []);
  });
});
