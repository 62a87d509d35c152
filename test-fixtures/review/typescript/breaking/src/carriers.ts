export class Carrier {
  cost(weight: number) {
    return weight;
  }
}

export function shipping(carrier: Carrier) {
  return carrier.cost(1);
}
