import fs from 'node:fs';
import path from 'node:path';
import initSqlJs from 'sql.js';
import { ask } from '../../src/operations/ask';
import { catalogue } from '../../src/operations/catalogue';
import { captureFile, openWorkspace } from '../support/coverage';
import { symbolIn } from '../support/engine';

/** Runs `use` with a workspace and a way to question it. */
export async function inWorkspace(roots, use, options = {}) {
  const session = await openWorkspace(roots, options);
  const question = (name, input = {}) =>
    ask(
      catalogue.find((operation) => operation.name === name),
      input,
      { session },
    );
  try {
    return await use(session, question);
  } finally {
    await session.close();
  }
}

export const statesOf = (snapshot, ...names) =>
  names.map((name) => snapshot.coverage.stateOf(symbolIn(snapshot, name)));

export const codesOf = (doubts) => doubts.map(({ code }) => code);

/** Dates files so many hours from now. */
export function date(hours, root, ...names) {
  const time = new Date(Date.now() + hours * 3_600_000);
  for (const name of names) fs.utimesSync(path.resolve(root, name), time, time);
}

function bitsOf(lines) {
  const bits = new Uint8Array((Math.max(...lines) >> 3) + 1);
  for (const line of lines) bits[line >> 3] |= 1 << (line & 7);
  return bits;
}

/** A database of coverage.py, from `{context: {path: lines or arcs}}`. A file with no lines is only measured. */
export async function databaseCapture(contexts) {
  const database = new (await initSqlJs()).Database();
  database.run(`
    CREATE TABLE file (id integer primary key, path text, unique (path));
    CREATE TABLE context (id integer primary key, context text, unique (context));
    CREATE TABLE line_bits (file_id integer, context_id integer, numbits blob);
    CREATE TABLE arc (file_id integer, context_id integer, fromno integer, tono integer);`);
  const ids = '(SELECT id FROM file WHERE path = ?), (SELECT id FROM context WHERE context = ?)';
  for (const [context, files] of Object.entries(contexts)) {
    database.run('INSERT INTO context (context) VALUES (?)', [context]);
    for (const [file, ran] of Object.entries(files)) {
      database.run('INSERT OR IGNORE INTO file (path) VALUES (?)', [file]);
      if (typeof ran[0] === 'number')
        database.run(`INSERT INTO line_bits VALUES (${ids}, ?)`, [file, context, bitsOf(ran)]);
      else
        for (const arc of ran) database.run(`INSERT INTO arc VALUES (${ids}, ?, ?)`, [file, context, ...arc]);
    }
  }
  return captureFile(database.export(), '.coverage');
}

export const SHOP = {
  'shop/cart.py':
    'def total():\n    return 1\n\n\ndef tax():\n    return 2\n\n\ndef unused():\n    return 3\n',
  'tests/test_cart.py':
    'from shop.cart import tax, total\n\n\ndef test_total():\n    total()\n\n\ndef test_tax():\n    tax()\n',
};

export const SHOP_RUNS = {
  'tests/test_cart.py::test_total': ['shop/cart.py::total'],
  'tests/test_cart.py::test_tax': ['shop/cart.py::tax'],
};

export const SHOP_ROWS = {
  'tests/test_cart.py::test_total': ['shop/cart.py#total'],
  'tests/test_cart.py::test_tax': ['shop/cart.py#tax'],
};
