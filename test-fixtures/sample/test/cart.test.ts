import assert from 'node:assert';
import { test } from 'node:test';
import { Cart } from '../src/cart';
import { amountDue } from '../src/checkout';
import { PercentOff } from '../src/discounts';

test('an emptied cart costs nothing', () => {
  const cart = new Cart();
  cart.add('tea', 450);
  cart.empty();
  assert.equal(cart.total(), 0);
});

test('a large order ships free', () => {
  const cart = new Cart();
  cart.add('teapot', 3000);
  assert.equal(amountDue(cart, new PercentOff(10)), 2700);
});
