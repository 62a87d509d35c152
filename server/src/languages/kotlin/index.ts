import type { Language } from '../../model/language';
import { jvmFamily } from '../jvm/family';
import { kotlinFrameworks } from './frameworks';
import { semantics } from './semantics';

export const kotlin: Language = {
  ...jvmFamily,
  id: 'kotlin',
  label: 'Kotlin',
  extensions: {
    '.kt': { grammar: 'kotlin', editorId: 'kotlin' },
    '.kts': { grammar: 'kotlin-script', editorId: 'kotlin' },
  },
  interpreters: [{ command: /^(?:kotlinc?|kscript)(?:\s|$)/, extension: '.kts' }],
  semantics,
  frameworks: [...(jvmFamily.frameworks ?? []), ...kotlinFrameworks],
};
