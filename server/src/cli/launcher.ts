#!/usr/bin/env node
/**
 * Runs the bundle of `main.ts` with the code that V8 compiled for it during the build, which saves a fifth of a
 * warm query. Another version of Node rejects that code, and compiles the bundle as usual.
 */
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { Script } from 'node:vm';

type Bundle = (module: object, load: NodeJS.Require, filename: string, folder: string) => void;

const filename = path.join(__dirname, 'program.js');
const compiled = path.join(__dirname, 'program.compiled');

const source = `(function (module, require, __filename, __dirname) {${fs.readFileSync(filename, 'utf8')}\n})`;
const cachedData = fs.existsSync(compiled) ? fs.readFileSync(compiled) : undefined;
const script = new Script(source, { filename, cachedData });
if (process.env.CALLSCOPE_KEEP_COMPILED)
  process.on('exit', () => fs.writeFileSync(compiled, script.createCachedData()));
(script.runInThisContext() as Bundle)({ exports: {} }, createRequire(filename), filename, __dirname);
