export interface Item {
  price: number;
}

export enum Currency {
  Euro,
  Dollar,
}

function registry(): string[] {
  return [];
}

export const names = registry();

export const double = (value: number): number => value * 2;
export function half(value: number): number { return value / 2; }

export class Cart {
  items: Item[] = [];

  add(price: number): this {
    this.items.push({ price });
    return this;
  }

  get total(): number {
    return this.items.reduce((sum, item) => sum + item.price, 0);
  }

  async pay(): Promise<number> {
    await Promise.resolve();
    return this.total;
  }
}

export function connect(): void {}

export function disconnect(): void {}

export function reset(): void {}

export function describeTime(): string {
  return 'loading';
}

export function never(): void {}
