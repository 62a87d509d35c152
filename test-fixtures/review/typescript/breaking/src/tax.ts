export function tax(amount: number, region: string) {
  return amount * (region === 'eu' ? 0.2 : 0.1);
}
