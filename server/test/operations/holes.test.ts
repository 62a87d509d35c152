import assert from 'node:assert/strict';
import { folderWith } from '../support/folders';
import { questioning } from './harness';

/** A line that ends in `hole: kind name` must be reported, and no other. */
const FILES = {
  '.gitignore': 'secrets.ts\nlocal_config.py\n',
  'web/lib.ts': `export function here() {}
export type Shape = {};
function hidden() {}
export class Cart { total() {} }
export class Base { run() { return this.step(); } }
export class Job extends Base { step() {} }
export class Widget extends HTMLElement {}`,
  'web/open.cjs': 'Object.assign(exports, { late() {} });',
  'web/main.ts': `import { gone } from './removed'; // hole: module ./removed
import { here, Shape, Cart, Widget } from './lib';
import { hidden } from './lib'; // hole: export hidden
import * as lib from './lib';
import { key } from './secrets';
import { api } from './generated/api';
import { late } from './open.cjs';
import { pad } from 'left-pad';
export { lost } from './lib'; // hole: export lost
export const all = (shape: Shape, any) => [gone, here(), key, api, late(), pad(), any.thing()];
lib.nothing(); // hole: export nothing
new Cart().sum(); // hole: member sum
new Cart().toString();
new Cart().maybe?.();
new Widget().focus();
// @ts-expect-error
new Cart().onPurpose();
try {
  require('./optional');
} catch {}`,
  'app/__init__.py': '',
  'app/lazy.py': 'def __getattr__(name): pass',
  'app/proxy.py': 'class Proxy:\n    def __getattr__(self, name): pass',
  'app/shop.py': `def register(cls): return cls
class Cart:
    def total(self): return self.subtotal() # hole: member subtotal
class Audited:
    def save(self): return self.log()
class Logger:
    def log(self): pass
class Order(Audited, Logger): pass
@register
class Plugin: pass`,
  'app/main.py': `from .gone import thing # hole: module .gone
from .shop import Cart, Plugin
from .shop import Basket # hole: export Basket
from .lazy import anything
from .proxy import Proxy
from .local_config import KEY
import requests
try:
    from .speedups import fast
except ImportError:
    fast = None
Cart().empty() # hole: member empty
Proxy().whatever()
Plugin().added()
if hasattr(Cart(), "close"):
    Cart().close()`,
  'go.mod': 'module example.com/app',
  'store/store.go': 'package store\ntype DB struct{}\nfunc Open() *DB { return nil }',
  'main.go': `package main
import "example.com/app/store"
import "example.com/app/cache" // hole: module example.com/app/cache
import "fmt"
func main() {
  store.Open().Ping() // hole: member Ping
  store.Close() // hole: export Close
  helper() // hole: export helper
  fmt.Println(len("x"), cache.New())
}`,
  'composer.json': '{"autoload": {"psr-4": {"App\\\\": "src/"}}}',
  'src/Cart.php': `<?php
namespace App;
use App\\Gone; // hole: module App\\Gone
class Cart {
  function total() { return new Gone($this->sum()); } // hole: member sum
}`,
  'shop/Cart.java': `package shop;
class Cart {
  Cart() { super(); }
  void total(Cart other) { other.toString(); other.sum(); } // hole: member sum
}`,
  'cart.rb': 'require "json"\nrequire_relative "gone" # hole: module ./gone\ndef total; end',
  'native.c': 'int main(void) { return missing(); }',
};

describe('holes', () => {
  const { ask } = questioning(() => folderWith(FILES));

  it('lists what does not exist, and nothing that is outside, generated, optional or dynamic', async () => {
    const answer = await ask('holes');
    const marked = Object.entries(FILES).flatMap(([file, text]) =>
      text.split('\n').flatMap(
        (line, at) =>
          /hole: (.*)/
            .exec(line)
            ?.slice(1)
            .map((it) => `${file}:${at + 1} ${it}`) ?? [],
      ),
    );
    const found = answer.result.holes.items.map(
      ({ file, line, kind, name }) => `${file}:${line} ${kind} ${name}`,
    );
    assert.deepEqual(found.sort(), marked.sort());
  });

  it('points at the name, says what lacks it, and says where it cannot tell', async () => {
    const answer = await ask('holes');
    const { column, owner, message } = answer.result.holes.items.find(
      ({ file, name }) => file === 'web/main.ts' && name === 'sum',
    );
    assert.deepEqual(
      [column, owner.id, message],
      [12, 'web/lib.ts#Cart', 'Cart and its bases have no "sum".'],
    );
    const limits = answer.doubts.filter(({ code }) => code === 'cannot-tell').map((it) => it.message);
    assert.deepEqual(limits.map((it) => /^In (\w+)/.exec(it)[1]).sort(), ['C', 'Java', 'PHP', 'Ruby']);
    assert.ok(limits.includes('In PHP, Callscope cannot tell whether a module lacks a name.'));
  });
});
