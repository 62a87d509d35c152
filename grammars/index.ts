import type { Grammar } from '../server/src/extract/extractor';
import { python } from './python';
import { javascript, typescript } from './typescript';

/** By the names in each folder's `wasm.json`. */
export const grammars: Readonly<Record<string, Grammar>> = {
  typescript,
  tsx: typescript,
  javascript,
  python,
};
