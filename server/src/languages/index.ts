import type { Language } from '../model/language';
import { bash } from './bash';
import { c } from './c';
import { csharp } from './csharp';
import { go } from './go';
import { groovy, java } from './jvm';
import { kotlin } from './kotlin';
import { php } from './php';
import { python } from './python';
import { ruby } from './ruby';
import { rust } from './rust';
import { schemas } from './schemas';
import { scala } from './scala';
import { typescript } from './typescript';

export const languages: readonly Language[] = [
  typescript,
  python,
  go,
  rust,
  c,
  csharp,
  java,
  groovy,
  kotlin,
  scala,
  php,
  ruby,
  schemas,
  bash,
];
