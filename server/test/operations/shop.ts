import { folderWith } from '../support/folders';

const lines = (...text) => `${text.join('\n')}\n`;

/** A small application with certain and uncertain calls, a shared name, dead code and a test. */
export const shopFiles = {
  'package.json': '{"name": "shop", "private": true, "bin": "src/main.ts"}',
  'tsconfig.json': '{"compilerOptions": {"strict": true}}',
  'src/cart.ts': lines(
    'export class Cart {',
    '  constructor(private prices: number[]) {}',
    '',
    '  total(): number {',
    '    return this.prices.reduce(add, 0);',
    '  }',
    '}',
    '',
    'function add(a: number, b: number): number {',
    '  return a + b;',
    '}',
    '',
    'function forgotten(): number {',
    '  return 0;',
    '}',
    '',
    'export function sampleCart(): Cart {',
    '  return new Cart([1, 2]);',
    '}',
  ),
  'src/invoice.ts': lines('export class Invoice {', '  total(): number {', '    return 1;', '  }', '}'),
  'src/pay.ts': lines(
    "import { Cart } from './cart';",
    '',
    'export function checkout(cart: Cart): number {',
    '  console.log(cart.total());',
    '  return cart.total();',
    '}',
    '',
    'export function audit(thing: any): number {',
    '  thing.vanish();',
    '  return thing.total();',
    '}',
  ),
  'src/main.ts': lines(
    "import { Cart } from './cart';",
    "import { Invoice } from './invoice';",
    "import { audit, checkout } from './pay';",
    '',
    'function main(): void {',
    '  checkout(new Cart([3]));',
    "  audit(JSON.parse('{}'));",
    '  new Invoice().total();',
    '}',
    '',
    'main();',
  ),
  'test/cart.test.ts': lines(
    "import { it } from 'node:test';",
    "import { sampleCart } from '../src/cart';",
    '',
    "it('sums prices', () => {",
    '  sampleCart().total();',
    '});',
  ),
};

export const shop = (changes = {}) => folderWith({ ...shopFiles, ...changes });

/** Syntax cannot tell which `ring` is called, and the compiler can. */
export const bells = () =>
  folderWith({
    'package.json': '{"private": true}',
    'tsconfig.json': '{"compilerOptions": {"strict": true}}',
    'main.ts': lines(
      'class Bell { ring() {} }',
      'class Phone { ring() {} }',
      'type Chosen<T> = T extends string ? Bell : Phone;',
      'declare function make<T>(key: T): Chosen<T>;',
      "function wake() { make('x').ring(); }",
      'wake();',
    ),
  });

export const idsOf = (page) => page.items.map((item) => item.id ?? item.symbol.id);
export const codesOf = (answer) => answer.doubts.map((doubt) => doubt.code);
export const doubtOf = (answer, code) => answer.doubts.find((doubt) => doubt.code === code)?.message ?? '';
