import assert from 'node:assert/strict';
import { checkEdits } from '../support/edits';
import { indexerOf } from '../support/engine';
import { folderWith, writeFiles } from '../support/folders';

const shop = (code) => `module Shop\n${code}\nend`;
const CART = 'class Cart < Base\ndef total; end\nend';

const START = {
  'main.rb': shop('cart = Cart.new\ncart.total\ncart.ping\nCart.make\nLog.put\nhelper'),
  'lib/cart.rb': shop(CART),
  'lib/base.rb': 'class Base\ndef ping = total\nend\nclass Log\ndef self.put; end\nend',
  'lib/mixins.rb': 'module Loud\ndef ping; end\ndef total; end\nend\nmodule Maker\ndef make; end\nend',
};

describe('an incremental index of Ruby', () => {
  it('equals a fresh one after each edit across files, and after a restart', () =>
    checkEdits(START, {
      'including a module from another part': { 'lib/a.rb': shop('class Cart\ninclude Loud\nend') },
      'prepending it instead': { 'lib/a.rb': shop('class Cart\nprepend Loud\nend') },
      'extending the base from outside': { 'lib/b.rb': 'Base.extend(Maker)' },
      'hiding a constant': { 'lib/c.rb': shop('class Log; end') },
      'deleting the part that stood for the class': { 'lib/cart.rb': null },
      'adding a constructor': { 'lib/z.rb': shop('class Cart < Base\ndef initialize; end\nend') },
      'defining a top-level method': { 'lib/d.rb': 'def helper; end' },
      'loading it': { 'main.rb': `require 'd'\n${START['main.rb']}` },
      'tracking descendants': { 'lib/b.rb': 'Base.descendants' },
      'deriving from outside': { 'lib/base.rb': 'class Base < Faraway\nend' },
      'publishing a gem': { 'shop.gemspec': '' },
      'routing to a missing controller': { 'config/routes.rb': 'App.routes.draw { resources :carts }' },
      'adding the controller': { 'app/carts.rb': 'class CartsController\ndef show; end\nend' },
    }));

  it('links one file after an edit inside a body', async () => {
    const root = folderWith(START);
    const { indexer, update } = indexerOf(root);
    await update();
    writeFiles(root, { 'lib/cart.rb': shop(CART.replace('total;', 'total; ping; nil;')) });
    await update();
    assert.deepEqual(indexer.work, { parsed: 1, linked: 1 });
  });
});
