import assert from 'node:assert/strict';
import { groupsIn, namesIn } from './support';

/**
 * One function in each language. `F` is its name, `A` and `B` its parameters, `X`, `Y`, `Z` and `I` its locals, and
 * `N` and `S` constants. The first two statements are independent; the fourth and fifth are not.
 */
const curly = (head, declare, loop, end = ';') => [
  `${head} {`,
  [
    `${declare} X = A * N${end}`,
    `${declare} Y = B + N${end}`,
    `${declare} Z = X - Y${end}`,
    `Z = Z * X${end}`,
    `Z = Z + Y${end}`,
    `${loop} { if (I > Z) { Z = Z - I${end} } }`,
    `return Z${end}`,
  ],
  '}',
];
const typed = curly('int F(int A, int B)', 'int', 'for (int I = 0; I < B; I++)');
const plain = ['X = A * N', 'Y = B + N', 'Z = X - Y', 'Z = Z * X', 'Z = Z + Y'];
const LANGUAGES = {
  'a.ts': [curly('function F(A: number, B: number)', 'let', 'for (const I of range(B))')],
  'a.js': [curly('const F = (A, B) =>', 'var', 'for (let I = 0; I < B; I++)')],
  'a.vue': [curly('function F(A, B)', 'let', 'for (const I of range(B))'), '<script>', '</script>'],
  'a.py': [
    ['def F(A, B):', [...plain, 'for I in range(B):\n    if I > Z:\n      Z = Z - I', 'return Z'], ''],
  ],
  'a.go': [curly('func F(A int, B int) int', 'var', 'for I := 0; I < B; I++', ''), 'package a'],
  'a.rs': [curly('fn F(A: i32, B: i32) -> i32', 'let mut', 'for I in 0..B')],
  'A.java': [typed, 'class K {', '}'],
  'A.groovy': [typed, 'class K {', '}'],
  'A.cs': [typed, 'class K {', '}'],
  'a.c': [typed],
  'a.cpp': [typed],
  'a.kt': [curly('fun F(A: Int, B: Int): Int', 'var', 'for (I in 0..B)', '')],
  'a.scala': [curly('def F(A: Int, B: Int): Int =', 'var', 'for (I <- 0 to B)', ''), 'object K {', '}'],
  'a.php': [curly('function F(A, B)', '', 'foreach (range(0, B) as I)'), '<?php', '', '$'],
  'a.rb': [['def F(A, B)', [...plain, 'B.times { |I| Z = Z - I if I > Z }', 'Z'], 'end']],
  'a.sh': [
    [
      'F() {',
      [
        'X=$(($1 * N))',
        'Y=$(($2 + N))',
        'Z=$((X - Y))',
        'Z=$((Z * X))',
        'Z=$((Z + Y))',
        'for I in $2; do Z=$((Z - I)); done',
      ],
      '}',
    ],
  ],
};

const swapped = (list, at) => list.toSpliced(at, 2, list[at + 1], list[at]);

function variantsOf([[head, statements, tail], before = '', after = '', sigil = '']) {
  const written = (name, body, names = 'abxyzi', constant = 2) =>
    [head, ...body.map((it) => `  ${it}`), tail].join('\n').replaceAll(/\b[FABXYZIN]\b/g, (letter) => {
      if (letter === 'F' || letter === 'N') return letter === 'F' ? name : constant;
      return sigil + names['ABXYZI'.indexOf(letter)];
    });
  return [
    before,
    written('original', statements),
    written('renamed', statements, 'yxbaiz', 71),
    written('reordered', swapped(statements, 0), 'pqrstu'),
    written('dependent', swapped(statements, 3)),
    written('rewired', statements.with(2, statements[2].replace('X - Y', 'Y - X'))),
    after,
  ].join('\n');
}

const exactIn = async (files) => (await groupsIn(files, { minScore: 1 })).map(namesIn);

describe('clones', () => {
  for (const [file, language] of Object.entries(LANGUAGES)) {
    it(`sees through names, constants and independent order, and no further, in ${file}`, async () => {
      const groups = await groupsIn({ [file]: variantsOf(language) });
      assert.deepEqual(groups.filter(({ exact }) => exact).map(namesIn), [
        ['original', 'renamed', 'reordered'],
      ]);
      const near = groups.filter(({ exact }) => !exact);
      assert.deepEqual(near.map(namesIn), [['dependent', 'original', 'rewired']]);
      assert.ok(near[0].score >= 0.8 && near[0].score < 1);
    });
  }

  const pair = (one, other) => {
    const around = (name, lines) =>
      `function ${name}(file, user, list) {\n${lines}\nif (list.length > 3 && user.age < 9) return list[0] + user.age * 2;\n}\n`;
    return { 'a.js': around('one', one) + around('other', other) };
  };
  const SAME = {
    'fields of one object': ['user.a = 1; user.b = file;', 'user.b = file; user.a = 1;'],
    'calls whose results are kept': [
      'const a = parse(file); const b = size(user, 1); use(a, b);',
      'const b = size(user, 1); const a = parse(file); use(a, b);',
    ],
    'equal statements told apart by later use': [
      'let a = 0; let b = 0; use(a - b);',
      'let b = 0; let a = 0; use(a - b);',
    ],
    'a declaration and a guard': [
      'let n = 0; if (!file) return; use(n);',
      'if (!file) { return; } let n = 0; use(n);',
    ],
    'a shorthand and its long form': [
      'const a = size(file); use({ a });',
      'const b = size(file); use({ a: b });',
    ],
    'a name that two loops share': [
      'for (const i of file) use(i); for (const i of list) use(i, 1);',
      'for (const i of file) use(i); for (const j of list) use(j, 1);',
    ],
    'comments, strings and signs': ['use(`a ${file}`, -1); // one', '/* other */ use(`${file} b`, "x");'],
    'other functions and members': ['save(file.path, user.id);', 'store(file.name, user.key);'],
  };
  const DIFFERENT = {
    'two calls on one object': ['file.open(); file.write(user);', 'file.write(user); file.open();'],
    'a guard and an effect': ['if (!file) return; send(user);', 'send(user); if (!file) return;'],
    'a write and a read of a field': [
      'user.a = 1; const b = user.a; use(b);',
      'const b = user.a; user.a = 1; use(b);',
    ],
    'a change and a read of a list': [
      'const n = list.length; list.push(1); use(n);',
      'list.push(1); const n = list.length; use(n);',
    ],
    'two takes from a list': [
      'const a = list.pop(); const b = list.pop(); use(a - b);',
      'const b = list.pop(); const a = list.pop(); use(a - b);',
    ],
    'two steps of a pipeline': [
      'file = trim(file); file = quote(file);',
      'file = quote(file); file = trim(file);',
    ],
    'an operator': ['use(file + user);', 'use(file - user);'],
    'the parameters used': ['use(file - user);', 'use(user - file);'],
    'one function for two': ['use(f(file), f(user));', 'use(f(file), g(user));'],
  };
  for (const [what, lines] of Object.entries(SAME))
    it(`are the same across ${what}`, async () =>
      assert.deepEqual(await exactIn(pair(...lines)), [['one', 'other']]));
  for (const [what, lines] of Object.entries(DIFFERENT))
    it(`are not the same across ${what}`, async () => assert.deepEqual(await exactIn(pair(...lines)), []));

  it('says what differs', async () => {
    const [group] = await groupsIn({ 'a.py': variantsOf(LANGUAGES['a.py']) }, { minScore: 1 });
    assert.deepEqual(
      group.members.items.map(({ differs }) => differs),
      [[], ['names', 'constants'], ['order', 'names']],
    );
    assert.equal(group.repeatedLines, 20);
  });

  it('leaves out trivial bodies, and plain runs of calls that name other things', async () => {
    const run = (name, ...calls) =>
      `function ${name}(a, b) {\n${calls.map((it) => `${it}(a, b, 1, [a, b]);`).join('\n')}\n}\n`;
    const getters = 'function x(a) { return a.x; }\nfunction y(a) { return a.x; }\n';
    const files = {
      'a.js':
        getters +
        run('one', 'p', 'q', 'r', 's') +
        run('unlike', 't', 'u', 'v', 'w') +
        run('copy', 'p', 'q', 'r', 's'),
    };
    assert.deepEqual((await groupsIn(files)).map(namesIn), [['copy', 'one']]);
  });

  it('does not list the inner functions of clones again', async () => {
    const outer = (name) =>
      `def ${name}(a):\n  def inner(b):\n    for i in b:\n      if i > a and i < 9:\n        a.add(i * 2 + b[0])\n    return a.size - 1\n  return inner\n`;
    assert.deepEqual((await groupsIn({ 'a.py': outer('one') + outer('other') })).map(namesIn), [
      ['one', 'other'],
    ]);
  });
});
