export class Carrier {
  cost(weight: number, zone: number) {
    return weight + zone;
  }
}

export function shipping(carrier: Carrier) {
  return carrier.cost(1, 2);
}
