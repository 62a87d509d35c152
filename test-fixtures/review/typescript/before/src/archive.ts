import { legacyPrice } from './pricing';

export function oldTotal(amount: number) {
  return legacyPrice(amount);
}
