import { label, quote } from './pricing';
import { tax } from './tax';

export function checkout(amount: number, code: string) {
  const price = quote(amount, code);
  return label(price + tax(price));
}

export function preview(amount: number) {
  return quote(amount);
}

export function replay(saved: Parameters<typeof tax>) {
  return tax(...saved);
}
