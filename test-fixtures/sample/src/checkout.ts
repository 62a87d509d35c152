import type { Cart } from './cart';
import type { Discount } from './discounts';
import { formatMoney } from './money';

export function checkout(cart: Cart, discount: Discount): string {
  return receipt(cart, amountDue(cart, discount));
}

export function amountDue(cart: Cart, discount: Discount): number {
  return discount.applyTo(cart.total()) + shipping(cart);
}

function shipping(cart: Cart): number {
  return cart.total() >= 2000 ? 0 : 395;
}

function receipt(cart: Cart, due: number): string {
  const goods = formatMoney(cart.total());
  const toPay = formatMoney(due);
  return `Goods: ${goods}\nTo pay: ${toPay}`;
}

function giftWrapping(cart: Cart): number {
  return cart.total() > 5000 ? 0 : 250;
}
