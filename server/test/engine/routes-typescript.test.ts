import assert from 'node:assert/strict';
import { routesOf } from '../support/crossings';
import { checkDead, snapshotOf, symbolIn } from '../support/engine';

const USERS = `
  import { Router } from 'express';
  export const router = Router();
  function list() {}
  function me() {}
  function show() {}
  function create() {}
  router.get('/users', list);
  router.get('/users/me', me);
  router.get('/users/:id', show);
  router.post('/users', create);`;
const API = {
  'server/users.ts': USERS,
  'server/app.ts': `
    import express from 'express';
    import { router } from './users';
    express().use('/api', router);`,
};
const withClients = async (code, more = {}) =>
  (await routesOf({ ...API, 'web/client.tsx': code, ...more })).flatMap((it) =>
    it.includes('<-') ? it.replace(/ -> \w+/, '') : [],
  );

describe('routes in TypeScript and JavaScript', () => {
  it('composes Express routers across files, through constants, chains, factories and parameters', async () => {
    const found = await routesOf({
      'config.js': `export const PREFIX = '/api'; export const V1 = \`\${PREFIX}/v1\`;`,
      'app.js': `
        import express from 'express';
        import { V1 } from './config.js';
        import api from './api.js';
        import { makeAdmin, addHealth } from './admin.js';
        const app = express();
        app.use(V1, api).use('/old', api);
        app.use('/admin', makeAdmin());
        const ops = express.Router();
        addHealth(ops);
        app.use('/ops', ops);
        app.get('view engine');`,
      'api.js': `
        import { Router } from 'express';
        export default Router().use('/books', require('./books.cjs'));`,
      'books.cjs': `
        const router = require('express').Router();
        const books = require('./controller.cjs');
        const guard = (f) => f;
        router.route('/:id').get(books.show).put(guard(books.update));
        module.exports = router;`,
      'controller.cjs': 'exports.show = () => {}; exports.update = () => {};',
      'admin.js': `
        import { Router } from 'express';
        export function makeAdmin() {
          const r = Router();
          r.delete(['/a', '/b'], function purge() {});
          return r;
        }
        export function addHealth(target) { target.all('/health', (req, res) => res.end()); }`,
    });
    assert.deepEqual(found, [
      'DELETE /admin/a -> makeAdmin.purge',
      'DELETE /admin/b -> makeAdmin.purge',
      'GET /api/v1/books/:id /old/books/:id -> show',
      'PUT /api/v1/books/:id /old/books/:id -> guard, update',
      'ANY /ops/health (in place)',
    ]);
  });

  it('reads Hono, Koa, Fastify and NestJS', async () => {
    const found = await routesOf({
      'hono.ts': `
        import { Hono } from 'hono';
        const books = new Hono().basePath('/books').get('/:id{[0-9]+}', (c) => c.text(''));
        books.on(['PUT', 'PATCH'], '/:id', (c) => c.text(''));
        new Hono().route('/hono', books);`,
      'koa.ts': `
        import Router from '@koa/router';
        const pets = new Router({ prefix: '/pets' }), outer = new Router();
        function feed() {}
        pets.post('/feed', feed);
        outer.use('/koa', pets.routes());`,
      'fastify.ts': `
        import Fastify from 'fastify';
        async function plugin(fastify) { fastify.route({ method: 'GET', url: '/ping', handler() {} }); }
        Fastify().register(plugin, { prefix: '/fast' });`,
      'nest/cats.ts': `
        import { Controller, Get, Post } from '@nestjs/common';
        @Controller('cats')
        export class Cats { @Get(':id') one() {} @Post() add() {} helper() {} }`,
      'nest/main.ts': `export function start(app) { app.setGlobalPrefix('nest'); }`,
    });
    assert.deepEqual(found, [
      'GET /fast/ping -> plugin.handler',
      'GET /hono/books/:id (in place)',
      'PATCH /hono/books/:id (in place) -> PUT /hono/books/:id',
      'PUT /hono/books/:id (in place)',
      'POST /koa/pets/feed -> feed',
      'POST /nest/cats -> Cats.add',
      'GET /nest/cats/:id -> Cats.one',
    ]);
  });

  it('makes routes of the places of Next.js and SvelteKit files', async () => {
    const found = await routesOf({
      'app/(shop)/api/items/[id]/route.ts': 'export function GET() {}\nexport const DELETE = () => {};',
      'app/_private/route.ts': 'export function GET() {}',
      'pages/api/files/[...path].ts': 'export default function serve() {}',
      'pages/api/index.ts': 'export default function root() {}',
      'src/routes/feed/[[page]]/+server.ts': 'export function GET() {}',
      'src/routes/login/+page.server.ts': 'export const actions = { default: () => {} };',
      'src/routes/login/+page.svelte': '<form method="POST"></form>',
      'src/routes/(app)/@[user]/+server.ts': 'export function PUT() {}',
      'lib/route.ts': 'export function GET() {}',
      'use.ts': `export const a = () => fetch('/feed'), b = () => fetch('/api/files/x/y.txt');`,
    });
    assert.deepEqual(found, [
      'PUT /@:user -> PUT',
      'ANY /api -> root',
      'ANY /api/files/*path -> serve <- b',
      'GET /api/items/:id -> GET',
      'DELETE /api/items/:id -> DELETE',
      'GET /feed/:page? -> GET <- a',
      'POST /login -> actions.default <- +page',
    ]);
  });

  it('takes no map, cache, client or test for a router', async () => {
    const found = await routesOf({
      'a.ts': `
        import axios from 'axios';
        import { cache } from 'somewhere';
        const api = axios.create();
        const load = () => {};
        new Map().get('/x');
        cache.get('/x', load);
        cache.get('/x', () => 1);
        api.post('/x', load);
        axios.get('/x', { params: {} });`,
      'a.test.ts': `
        import express from 'express';
        it('serves', () => { const app = express(); app.get('/own', () => {}); });`,
    });
    assert.deepEqual(found, []);
  });
});

describe('requests in TypeScript and JavaScript', () => {
  it('matches methods and segments, and prefers a literal to a parameter', async () => {
    const found = await withClients(`
      const all = (q) => fetch(\`/api/users?page=\${q}\`);
      const glued = (query) => fetch('/api/users' + query);
      const own = () => fetch('http://localhost:3000/api/users/me/');
      const one = (id) => fetch('/api/users/' + id);
      const seven = () => window.fetch('/api/users/7#top');
      const add = () => fetch('/api/users', { method: 'post' });
      const wrongMethod = () => fetch('/api/users', { method: 'DELETE' });
      const noPrefix = () => fetch('/users');
      const tooLong = (id) => fetch(\`/api/users/\${id}/posts\`);
      const elsewhere = () => fetch('https://api.example.com/api/users');
      const stored = () => new Map().get('/api/users');
      const unknown = (cache) => cache.get('/api/users');`);
    assert.deepEqual(found, [
      'GET /api/users <- all, glued',
      'POST /api/users <- add',
      'GET /api/users/:id <- one, seven',
      'GET /api/users/me <- own',
    ]);
  });

  it('follows base URLs, instances and wrappers into other files', async () => {
    const found = await withClients(
      `import axios from 'axios';
       import backend, { github, send, GITHUB } from './http';
       const instance = (id) => backend.get(\`users/\${id}\`);
       const second = () => backend.get('/users/me');
       const foreign = () => github.get('/api/users');
       const foreignBase = () => fetch(\`\${GITHUB}/api/users\`);
       const wrapped = () => send('/users', { method: 'POST' });
       const hooked = ({ post }) => post('/users', {});
       const byDefault = () => axios({ url: '/users' });
       const unknownBase = () => fetch(\`\${process.env.API}/users/me\`);`,
      {
        'web/http.ts': `
          import axios from 'axios';
          axios.defaults.baseURL = '/api/';
          export const GITHUB = 'https://api.github.com';
          export const github = axios.create({ baseURL: GITHUB });
          export const send = (path, options) => fetch('/api' + path, options);
          export default axios.create({ baseURL: process.env.API ?? 'http://localhost/api' });`,
      },
    );
    assert.deepEqual(found, [
      'GET /api/users <- byDefault',
      'POST /api/users <- wrapped, hooked',
      'GET /api/users/:id <- instance',
      'GET /api/users/me <- second, unknownBase',
    ]);
  });

  it('reads forms in JSX, Vue, Svelte and HTML, and supertest', async () => {
    const found = await withClients('const Signup = () => <form action="/api/users" method="post" />;', {
      'web/a.vue': `<template><form :action="'/api/users/' + id"></form></template>`,
      'web/b.svelte': '<form action="/api/users/{id}"></form>',
      'web/c.html': '<form action="/api/users/{{ user.id }}"></form><a hx-get="/api/users/me"></a>',
      'server/app.test.ts': `
        import request from 'supertest';
        it('lists', () => request({}).get('/api/users').expect(200));`,
    });
    assert.deepEqual(found, [
      'GET /api/users <- lists',
      'POST /api/users <- Signup',
      'GET /api/users/:id <- a, b, web/c.html',
      'GET /api/users/me <- web/c.html',
    ]);
  });

  it('leads a request to the nearest of several applications', async () => {
    const app = `import express from 'express'; express().get('/status', () => {});`;
    const found = await routesOf({
      'a/app.ts': app,
      'b/app.ts': app,
      'b/use.ts': `const ask = () => fetch('/status');`,
    });
    assert.deepEqual(found, ['GET /status (in place)', 'GET /status (in place) <- ask']);
  });

  it('carries impact from what a handler calls to the page, as uncertain', async () => {
    const snapshot = await snapshotOf({
      'server.ts': `
        import express from 'express';
        function total() {}
        function other() {}
        const app = express();
        app.get('/cart', () => total());
        app.get('/other', () => other());`,
      'page.ts': `const load = () => fetch('/cart');\nexport function Page() { load(); }`,
    });
    const limits = { minConfidence: 0.15, depth: Infinity, production: false };
    const reached = snapshot.graph.dependentsOf(symbolIn(snapshot, 'total'), limits);
    assert.deepEqual(
      reached.map(({ symbol, certain }) => [symbol.id, certain]),
      [
        ['server.ts#GET /cart', true],
        ['page.ts#load', false],
        ['page.ts#Page', false],
      ],
    );
  });

  it('reports no route or table as dead, and keeps no caller alive by one', () =>
    checkDead({
      'package.json': '{"private": true}',
      'main.ts': `
        import express from 'express';
        function list(db) { db.query('SELECT * FROM users'); }
        function unused() { fetch('/users'); } // dead: certain
        express().get('/users', list);`,
    }));
});
