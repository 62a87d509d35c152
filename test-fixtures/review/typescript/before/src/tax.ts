export function tax(amount: number) {
  return amount * 0.2;
}
