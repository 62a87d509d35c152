import { oldTotal } from './archive';
import { shipping } from './carriers';
import { checkout, preview, replay } from './checkout';
import { Express } from './express';
import { roundCents } from './money';
import { render } from './receipt';

console.log(checkout(10, 'SALE'), preview(10), replay(JSON.parse('[10]')), oldTotal(10));
console.log(render(['tea'], 20), roundCents(1.005), shipping(new Express()));

function longDead() {
  return 0;
}
