export function formatMoney(cents: number): string {
  return cents < 0 ? `-${formatMoney(-cents)}` : `$${(cents / 100).toFixed(2)}`;
}
