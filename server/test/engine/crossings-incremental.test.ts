import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { routesIn, tablesIn } from '../support/crossings';
import { indexerOf } from '../support/engine';
import { folderWith, writeFiles } from '../support/folders';
import { dumpOf } from '../support/graph-dump';

const app = (mounts) =>
  `import express from 'express'; import router from './users'; import { API } from './paths';\nexpress()${mounts};`;
const users = (routes) =>
  `import { Router } from 'express';\nconst router = Router();\nexport default router;\n${routes}`;
const SHOW = `router.get('/users/:id', (req) => req.db.query('SELECT * FROM users'));`;
const model = (table) => `class User(Base):\n    __tablename__ = "${table}"`;
const http = (base) => `import axios from 'axios'; export default axios.create({ baseURL: '${base}' });`;

const START = {
  'paths.ts': `export const API = '/api';`,
  'app.ts': app('.use(API, router)'),
  'users.ts': users(SHOW),
  'http.ts': http('/api'),
  'page.ts': `import http from './http';\nexport const me = () => http.get('/users/me');\nexport const all = (db) => db.post.findMany();`,
  'models.py': model('people'),
  'crud.py': 'from models import User\ndef add(session): session.add(User())',
};

/** Null deletes the file. */
const EDITS = {
  'changing a constant prefix': { 'paths.ts': `export const API = '/v2';` },
  'changing a client’s base URL': { 'http.ts': http('/v2') },
  'adding a closer route': { 'users.ts': users(`${SHOW}\nrouter.get('/users/me', () => {});`) },
  'moving a request': { 'page.ts': `\n\n${START['page.ts']}` },
  'mounting a router twice': { 'app.ts': app(`.use('/old', router).use(API, router)`) },
  'declaring a queried table': { 'schema.sql': 'CREATE TABLE users (id INT);' },
  'moving its declaration': { 'schema.sql': '\nCREATE TABLE users (id INT);' },
  'giving it a model': { 'models.py': model('users') },
  'adding a Prisma model': { 'schema.prisma': 'model Post {\n}' },
  'mapping it': { 'schema.prisma': 'model Post {\n@@map("posts")\n}' },
  'deleting the declarations': { 'schema.sql': null, 'models.py': null, 'schema.prisma': null },
  'deleting the mounts': { 'app.ts': null },
  'deleting the routes': { 'users.ts': 'export default 1;' },
};

const everything = (snapshot) => [...dumpOf(snapshot), ...routesIn(snapshot), ...tablesIn(snapshot)];

describe('an incremental index of routes and tables', () => {
  for (const restarts of [false, true]) {
    it(`equals a fresh one after each edit${restarts ? ', with a restart before each' : ''}`, async () => {
      const [root, cache] = [folderWith(START), folderWith()];
      let kept = indexerOf(root, cache);
      let before = everything(await kept.update());
      for (const [what, files] of Object.entries(EDITS)) {
        if (restarts) {
          await kept.indexer.persist();
          kept = indexerOf(root, cache);
          assert.deepEqual(everything(await kept.restore()), before, `reopening before ${what}`);
        }
        for (const [name, text] of Object.entries(files)) {
          if (text === null) fs.rmSync(path.join(root, name));
          else writeFiles(root, { [name]: text });
        }
        const after = everything(await kept.update());
        assert.deepEqual(after, everything(await indexerOf(root).update()), what);
        assert.notDeepEqual(after, before, what);
        before = after;
      }
    });
  }

  it('keeps ids when a prefix or a declaration changes elsewhere, and answers a first question alike', async () => {
    const [root, cache] = [folderWith(START), folderWith()];
    const kept = indexerOf(root, cache);
    await kept.update();
    writeFiles(root, {
      'paths.ts': `export const API = '/v2';`,
      'http.ts': http('/v2'),
      'a.sql': 'CREATE TABLE users (id INT);',
    });
    await kept.update();
    await kept.indexer.persist();
    const firstAnswer = async (id) => {
      const { graph } = await indexerOf(root, cache).restore();
      const symbol = graph.symbolById(id);
      return [symbol.name, ...graph.edgesTo(symbol).map(({ from }) => from.id)];
    };
    assert.deepEqual(await firstAnswer('users.ts#GET /users/:id'), ['GET /v2/users/:id', 'page.ts#me']);
    assert.deepEqual(await firstAnswer('table:users'), ['users', 'a.sql', 'users.ts#GET /users/:id']);
  });
});
