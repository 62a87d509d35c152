/**
 * Prices an amount.
 * @param amount the sum before tax
 * @param coupon a discount code
 */
export function quote(amount: number) {
  return amount;
}

function discount(coupon?: string) {
  return coupon ? 5 : 0;
}

function giftWrap(items: string[]) {
  return items.map((item) => [item]);
}

export function label(amount: number, unit = '') {
  return String(amount) + unit;
}
