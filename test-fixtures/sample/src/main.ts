import { Cart } from './cart';
import { checkout } from './checkout';
import { PercentOff } from './discounts';

const cart = new Cart();
cart.add('tea', 450);
cart.add('scones', 320);
console.log(checkout(cart, new PercentOff(10)));
