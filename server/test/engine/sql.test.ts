import assert from 'node:assert/strict';
import { mayBeSql, tablesIn } from '../../src/extract/sql';

/** `?` marks what may as well be prose. */
const usesIn = (sql) =>
  (mayBeSql(sql) ? tablesIn(sql) : [])
    .map(({ use, name, doubtful }) => `${use} ${name}${doubtful ? '?' : ''}`)
    .join(', ');

const STATEMENTS = {
  'SELECT u.id FROM users u JOIN orders AS o ON o.user_id = u.id, items WHERE 1':
    'read users, read orders, read items',
  'SELECT * FROM (SELECT 1 FROM a) x, b WHERE id IN (SELECT id FROM c) ORDER BY d, e':
    'read a, read b, read c',
  'WITH RECURSIVE t(n) AS (SELECT 1 FROM a), u AS (SELECT 2 FROM t) SELECT * FROM u': 'read a',
  'WITH gone AS (DELETE FROM a RETURNING *) INSERT INTO b SELECT * FROM gone': 'write a, write b',
  'SELECT * FROM "public"."Order" JOIN `line item` JOIN [dbo].[Tax] JOIN audit.log':
    'read Order, read line item, read Tax, read audit.log',
  "SELECT EXTRACT(YEAR FROM born), 'FROM x' FROM people -- FROM y\nWHERE a IS DISTINCT FROM b": 'read people',
  'SELECT * FROM unnest($1) n, generate_series(1, 3), pg_class, information_schema.tables': '',
  'SELECT * FROM a FOR UPDATE SKIP LOCKED': 'read a',
  'SELECT * FROM \0 JOIN logs_\0 JOIN %s JOIN {table} JOIN real ON x = :x': 'read real',
  'INSERT OR REPLACE INTO a (b) VALUES (?) ON CONFLICT (b) DO UPDATE SET b = 1': 'write a',
  'INSERT INTO a SELECT * FROM b ON DUPLICATE KEY UPDATE c = 1': 'write a, read b',
  'UPDATE a SET b = c.b, d = 1 FROM c WHERE a.id = %(id)s': 'write a, read c',
  'UPDATE a SET ': 'write a',
  'DELETE FROM a USING b WHERE a.id = b.id; TRUNCATE TABLE c, d': 'write a, read b, write c, write d',
  'MERGE INTO a USING b ON a.id = b.id WHEN MATCHED THEN UPDATE SET c = 1': 'write a, read b',
  'CREATE TABLE IF NOT EXISTS a (b INT REFERENCES c ON DELETE CASCADE ON UPDATE CASCADE)': 'create a',
  'CREATE VIEW v AS SELECT * FROM a': 'create v, read a',
  'ALTER TABLE a ADD COLUMN b INT': 'alter a',
  '-- name: All :many\nSELECT * FROM a': 'read a',
  ' LEFT JOIN a ON a.id = b.id': 'read a',
  ', a AS (SELECT 1 FROM b) SELECT * FROM a': 'read b',
  'inner join a on a.id = b.id': 'read a',
  'FROM node:18': 'read node?',
  'select * from users': 'read users',
  'select name from users': 'read users?',
};

const PROSE = [
  'select a file from disk',
  'Select file from disk',
  'Select one of the options from the list (required)',
  'SELECT A FILE FROM THE LIST',
  'Update settings to set a new password',
  'update failed: could not set x = 1',
  'Delete from favourites?',
  'delete from the cart',
  'insert into the list at the end',
  'Create table failed with an error',
  'Drop files here',
  'with love from mum',
  'Truncate text',
  'join us on Monday',
  'Select image from "Gallery"',
];

describe('the reader of SQL', () => {
  it('finds each table, and whether it is read or written', () => {
    assert.deepEqual(
      Object.fromEntries(Object.keys(STATEMENTS).map((sql) => [sql, usesIn(sql)])),
      STATEMENTS,
    );
  });

  it('takes no prose for SQL', () => {
    assert.deepEqual(PROSE.filter(usesIn), []);
  });

  it('stays linear on long and broken text', () => {
    for (const filler of ['(', "'", 'a', 'a%', ', a (', 'SELECT ', 'UPDATE a ', ' ', '/*', '{']) {
      const started = performance.now();
      assert.equal(usesIn(`SELECT * FROM t; SELECT ${filler.repeat(20_000)}`), 'read t', filler);
      assert.ok(performance.now() - started < 5000, filler);
    }
  });
});
