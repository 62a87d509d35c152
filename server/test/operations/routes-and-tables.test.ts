import assert from 'node:assert/strict';
import { folderWith } from '../support/folders';
import { questioning } from './harness';

const BACK = {
  'app.py': `from flask import Flask
app = Flask(__name__)
class Account(Base):
    __tablename__ = "Accounts"
@app.get("/api/users/<int:id>")
def show(id, db): return db.execute("SELECT * FROM accounts WHERE id = ?")
@app.delete("/api/users/<int:id>")
def remove(id, db): db.execute("DELETE FROM accounts WHERE id = ?")`,
  'test_app.py': 'def test_show(client): client.get("/api/users/1")',
};
const FRONT = { 'page.ts': 'export const load = (id) => fetch(`/api/users/${id}`);' };

describe('routes and tables in two folders of one workspace', () => {
  const { ask, tool } = questioning(() => [folderWith(BACK), folderWith(FRONT)]);
  const namesIn = ({ items }) => items.map(({ symbol }) => symbol.name);

  it('lists routes in pages, with handlers and clients', async () => {
    const { result, doubts } = await ask('routes', { limit: 1, scope: 'production' });
    const [{ symbol, method, path, handlers, clients }] = result.routes.items;
    assert.deepEqual([result.routes.total, symbol.kind, method, path], [2, 'route', 'GET', '/api/users/:id']);
    assert.deepEqual([handlers.map((it) => it.symbol.name), namesIn(clients)], [['show'], ['load']]);
    assert.deepEqual([clients.items[0].certain, clients.items[0].evidence], [false, 'convention']);
    assert.deepEqual(
      doubts.map(({ code }) => code),
      ['truncated', 'by-convention'],
    );
    assert.equal((await ask('routes', { containing: 'delete' })).result.routes.total, 1);
  });

  it('says who reads a table and who writes it', async () => {
    const [{ declarations, readers, writers }] = (await ask('tables')).result.tables.items;
    assert.deepEqual([declarations, readers, writers].map(namesIn), [['Account'], ['show'], ['remove']]);
  });

  it('takes them as symbols, however they are spelled', async () => {
    for (const symbol of ['GET /api/users/:id', 'get /api/users/{key}/'])
      assert.deepEqual(namesIn((await ask('callers', { symbol })).result.callers), ['load', 'test_show']);
    for (const symbol of ['Accounts', 'accounts', 'table:accounts'])
      assert.deepEqual(namesIn((await ask('callers', { symbol })).result.callers), ['show', 'remove']);
    assert.equal((await ask('callers', { symbol: '/api/users/:id' })).status, 'ambiguous');
    const missing = await ask('callers', { symbol: 'PUT /api/users/:id' });
    assert.deepEqual([missing.status, missing.candidates.total], ['not-found', 2]);
    assert.equal((await ask('callers', { symbol: 'app.py:3' })).result.symbol.kind, 'class');
  });

  it('carries impact from a table to the front end and the tests', async () => {
    const { affected, tests } = (await ask('impact', { symbol: 'accounts' })).result;
    const load = affected.items.find(({ symbol }) => symbol.name === 'load');
    assert.deepEqual(
      [load.depth, load.certain, tests.items.map(({ name }) => name)],
      [3, false, ['test_show']],
    );
  });

  it('gives them to agents', async () => {
    const { text } = await tool('callscope_query', { operation: 'routes' });
    assert.match(text, /GET \/api\/users\/:id .*app\.py:5\n +handler +show .*\n +client +load /);
  });
});
