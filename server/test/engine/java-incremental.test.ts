import { checkEdits } from '../support/edits';

const MAIN = 'src/main/java';
const [CART, BASE] = [`${MAIN}/shop/Cart.java`, `${MAIN}/shop/Base.java`];

const START = {
  'pom.xml': '<project></project>',
  [BASE]: 'package shop; public class Base { public void add(Object item) {} }',
  [CART]: 'package shop; public class Cart extends Base { public Line first() { return null; } }',
  [`${MAIN}/shop/Line.java`]: 'package shop; public class Line { public void print() {} }',
  [`${MAIN}/app/Use.java`]: `package app; import shop.*; import static shop.Cart.*;
    class Use { void f(Cart cart) { cart.add("a"); cart.first().print(); Log.write(); empty(); } }`,
  'src/test/groovy/app/Check.groovy': 'package app\nnew shop.Cart().first().print()\n',
};

describe('Java after edits', () => {
  it('has the graph of a fresh index', () =>
    checkEdits(START, {
      'a base gains a better overload': {
        [BASE]:
          'package shop; public class Base { public void add(Object item) {} public void add(String item) {} }',
      },
      'a wildcard import gains a class': {
        [`${MAIN}/shop/Log.java`]: 'package shop; public class Log { public static void write() {} }',
      },
      "the file's own package hides that class, from Groovy": {
        'src/main/groovy/app/Log.groovy': 'package app\nclass Log { static write() {} }',
      },
      'a result changes, and a static import gains a method': {
        [CART]:
          'package shop; public class Cart extends Base { public Base first() { return null; } public static void empty() {} }',
      },
      'a class moves to another package': {
        [BASE]: 'package other; public class Base { public void print() {} }',
      },
      'a class goes': { 'src/main/groovy/app/Log.groovy': null },
      'the library becomes an application': { 'pom.xml': '<project><packaging>war</packaging></project>' },
      'a service names a class': { 'src/main/resources/META-INF/services/shop.Printer': 'shop.Line\n' },
    }));
});
