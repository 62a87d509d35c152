import assert from 'node:assert/strict';
import { checkEdits } from '../support/edits';
import { indexerOf } from '../support/engine';
import { folderWith, writeFiles } from '../support/folders';

const app = (code) => `<?php namespace App;\n${code}`;
const cart = (body) => app(`class Cart extends Base { use Sums; function next(): Cart { ${body} } }`);

const START = {
  'composer.json': '{ "type": "project" }',
  'index.php': app('$cart = new Cart; $cart->next()->total(); $cart->SAVE(); $any->ping(); helper();'),
  'src/Cart.php': cart(''),
  'src/Sums.php': app('trait Sums {}'),
  'src/Base.php': app('class Base { function total() {} }'),
  'src/Listeners/Notify.php': app('class Notify { function handle() {} }'),
};

const EDITS = {
  'hiding a method by a trait’s': { 'src/Sums.php': app('trait Sums { function total() {} }') },
  'adding a method in another case': { 'src/Base.php': app('class Base { function save() {} }') },
  'defining a global function': { 'global.php': '<?php function helper() {}' },
  'hiding it in the namespace': { 'src/helpers.php': app('function helper() {}') },
  'adding a candidate for a guess': { 'src/Sums.php': app('trait Sums { function Ping() {} }') },
  'adding a namesake': { 'old/Cart.php': app('class Cart { function next() {} }') },
  'autoloading one of them': { 'composer.json': '{ "autoload": { "psr-4": { "App\\\\": "src" } } }' },
  'deleting that one': { 'src/Cart.php': null },
  'depending on Laravel': { 'composer.json': '{ "require": { "laravel/framework": "*" } }' },
  'becoming a library': { 'composer.json': '{ "name": "acme/cart" }' },
};

describe('an incremental index of PHP', () => {
  it('equals a fresh one after each edit across files, and after a restart', () => checkEdits(START, EDITS));

  it('links one file after an edit inside a body', async () => {
    const root = folderWith(START);
    const { indexer, update } = indexerOf(root);
    await update();
    writeFiles(root, { 'src/Cart.php': cart('$this->total();') });
    await update();
    assert.deepEqual(indexer.work, { parsed: 1, linked: 1 });
  });
});
