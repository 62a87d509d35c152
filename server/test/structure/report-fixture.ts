/** A folder's name that would be markup in HTML and in Markdown. */
export const ODD_FOLDER = '<b id=odd>a|b *c* [d](e) &amp;';

export const REPORTED = {
  'package.json': '{"name": "shop", "private": true, "bin": "main.ts"}',
  'main.ts': `import { order, refund } from './${ODD_FOLDER}/cart';\norder();\nrefund();\nexport const again = () => order();`,
  [`${ODD_FOLDER}/cart.ts`]: `import { charge } from './pay';\nexport function order() { charge(); }\nexport function refund() { charge(); }`,
  [`${ODD_FOLDER}/pay.ts`]: `import { refund } from './cart';\nexport function charge() { throw new Error('not implemented'); }\nexport const undo = () => [refund(), charge()];`,
  'test/pay.test.ts': `export function onlyInTests() {}\nit('a', () => onlyInTests());\nit('b', () => onlyInTests());`,
};
