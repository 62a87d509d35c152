/**
 * Prices an amount.
 * @param amount the sum before tax
 * @param coupon a discount code
 */
export function quote(amount: number, coupon?: string) {
  return amount - discount(coupon);
}

function discount(coupon?: string) {
  return coupon ? 5 : 0;
}

export function legacyPrice(amount: number) {
  return amount * 2;
}

export function label(amount: number) {
  return String(amount);
}
