import type { Framework } from '../../../model/rules';
import { angular } from './angular';
import { classValidator, migrations, typeorm } from './databases';
import { nest } from './nest';
import { next } from './next';
import { expo, react, reactNative, reactRouter } from './react';
import { controllers, express, hono, honox, hosts } from './servers';
import { sites } from './sites';
import { jest, mocha, vitest } from './test-runners';
import { tools, vscode } from './tools';

export const frameworks: readonly Framework[] = [
  ...[tools, vscode, jest, vitest, mocha],
  ...[react, next, reactRouter, reactNative, expo, angular, ...sites],
  ...[express, hono, honox, nest, controllers, ...hosts],
  ...[migrations, typeorm, classValidator],
];
