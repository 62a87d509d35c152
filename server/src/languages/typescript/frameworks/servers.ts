/** Servers and their hosts. A handler that is passed to a router is a reference, and needs no rule. */
import type { Framework } from '../../../model/rules';
import { HTTP_METHODS, loaded } from './loaded';

export const express: Framework = {
  name: 'Express',
  packages: 'express',
  rules: [
    {
      within: { extends: 'express-session.**.Store' },
      named: 'get set destroy touch all length clear',
      is: 'hook',
      reason: 'a method of a session store',
    },
    { named: '__express', is: 'hook', reason: 'a view engine of Express' },
    { named: '_handleFile _removeFile', kind: 'method', is: 'hook', reason: 'a storage engine of Multer' },
  ],
};

export const hono: Framework = {
  name: 'Hono',
  packages: 'hono',
  rules: [
    loaded(
      '/{src/,}{index,main,server,worker,lambda}',
      'default handler onRequest',
      'what a runtime serves a Hono application from',
    ),
    {
      within: { extends: 'hono.**.HTTPException' },
      named: 'getResponse',
      is: 'hook',
      reason: 'called by Hono',
    },
    { extends: 'hono.**.HTTPException', is: 'inert' },
  ],
};

export const honox: Framework = {
  name: 'HonoX',
  packages: 'honox',
  rules: [
    loaded('/app/{server,client,routes/**/*,islands/**/*}', `default ${HTTP_METHODS}`, 'loaded by HonoX'),
  ],
};

export const controllers: Framework = {
  name: 'Decorated controllers',
  packages:
    'routing-controllers tsoa @tsoa/runtime inversify-express-utils type-graphql @tsed/* @overnightjs/core',
  rules: [
    {
      annotated: '*Controller controller Route Resolver Middleware',
      kind: 'class',
      is: 'entry',
      reason: 'a controller',
    },
    {
      annotated:
        'Get Post Put Patch Delete Head Options All http* Query Mutation Subscription Field FieldResolver',
      is: 'hook',
      reason: 'a handler of requests',
    },
  ],
};

export const hosts: Framework[] = [
  {
    name: 'Vercel',
    packages: 'vercel @vercel/node @vercel/functions vercel.json',
    rules: [loaded(['/api/**/[^_]*', '/middleware'], '*', 'a Vercel function')],
  },
  {
    name: 'Cloudflare and Netlify',
    packages: 'wrangler @cloudflare/workers-types @netlify/functions netlify.toml wrangler.*',
    rules: [loaded('/functions/**/*', '*', 'a serverless function')],
  },
  {
    name: 'Functions',
    rules: [
      loaded('/netlify/{edge-,}functions/{*,*/*}', 'default handler config', 'a Netlify function'),
      loaded('/supabase/functions/*/index', '*', 'a Supabase function'),
    ],
  },
  {
    name: 'AWS Lambda',
    packages: '@types/aws-lambda aws-lambda aws-cdk-lib serverless sst',
    rules: [
      {
        exported: 'handler *Handler',
        kind: 'function',
        is: 'possible',
        reason: 'named as a Lambda handler is',
      },
    ],
  },
];
