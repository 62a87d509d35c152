import { Carrier } from './carriers';

export class Express extends Carrier {
  override cost(weight: number, zone: number) {
    return weight * zone;
  }
}
