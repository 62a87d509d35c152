export class Cart {
  private readonly prices = new Map<string, number>();

  add(product: string, cents: number): void {
    this.prices.set(product, cents);
  }

  total(): number {
    return [...this.prices.values()].reduce((sum, cents) => sum + cents, 0);
  }

  empty(): void {
    this.prices.clear();
  }
}
