export interface Discount {
  applyTo(cents: number): number;
}

export class PercentOff implements Discount {
  constructor(private readonly percent: number) {}

  applyTo(cents: number): number {
    return Math.round(cents * (1 - this.percent / 100));
  }
}
