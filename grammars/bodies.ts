import type { BodySyntax } from '../server/src/extract/bodies/syntax';
import { bashBodies } from './bash/body-syntax';
import { cBodies } from './c/body-syntax';
import { csharpBodies } from './csharp/body-syntax';
import { goBodies } from './go/body-syntax';
import { groovyBodies } from './groovy/body-syntax';
import { javaBodies } from './java/body-syntax';
import { kotlinBodies } from './kotlin/body-syntax';
import { phpBodies } from './php/body-syntax';
import { pythonBodies } from './python/body-syntax';
import { rubyBodies } from './ruby/body-syntax';
import { rustBodies } from './rust/body-syntax';
import { scalaBodies } from './scala/body-syntax';
import { typescriptBodies } from './typescript/body-syntax';

/** By the names in `grammars`. Each is made on first use, so that indexing does not pay for it. */
export const bodySyntaxes: Readonly<Record<string, () => BodySyntax>> = {
  typescript: typescriptBodies,
  tsx: typescriptBodies,
  javascript: typescriptBodies,
  vue: typescriptBodies,
  svelte: typescriptBodies,
  astro: typescriptBodies,
  html: typescriptBodies,
  python: pythonBodies,
  bash: bashBodies,
  go: goBodies,
  rust: rustBodies,
  csharp: csharpBodies,
  java: javaBodies,
  groovy: groovyBodies,
  php: phpBodies,
  kotlin: kotlinBodies,
  'kotlin-script': kotlinBodies,
  scala: scalaBodies,
  'scala-script': scalaBodies,
  c: cBodies,
  cpp: cBodies,
  header: cBodies,
  ruby: rubyBodies,
};
