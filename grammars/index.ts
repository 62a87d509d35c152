import type { Grammar } from '../server/src/extract/extractor';
import { bash } from './bash';
import { cFamily } from './c';
import { csharpFamily } from './csharp';
import { go } from './go';
import { groovy } from './groovy';
import { java } from './java';
import { kotlinGrammars } from './kotlin';
import { php } from './php';
import { python } from './python';
import { rubyFamily } from './ruby';
import { rust } from './rust';
import { schemaGrammars } from './schemas';
import { scala, scalaScript } from './scala';
import { javascript, markupGrammars, typescript } from './typescript';

/** By the names in each folder's `wasm.json`. */
export const grammars: Readonly<Record<string, Grammar>> = {
  typescript,
  tsx: typescript,
  javascript,
  ...markupGrammars,
  python,
  bash,
  go,
  rust,
  ...csharpFamily,
  java,
  groovy,
  php,
  ...kotlinGrammars,
  scala,
  'scala-script': scalaScript,
  ...cFamily,
  ...schemaGrammars,
  ...rubyFamily,
};

export { bodySyntaxes } from './bodies';
