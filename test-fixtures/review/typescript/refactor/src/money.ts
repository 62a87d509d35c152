export function roundCents(amount: number) {
  return Math.round(amount * 100) / 100;
}
