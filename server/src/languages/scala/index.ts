import type { Language } from '../../model/language';
import { jvmFamily } from '../jvm/family';
import { scalaFrameworks } from './frameworks';
import { semantics } from './semantics';

export const scala: Language = {
  ...jvmFamily,
  id: 'scala',
  label: 'Scala',
  extensions: {
    '.scala': { grammar: 'scala', editorId: 'scala' },
    '.sc': { grammar: 'scala-script', editorId: 'scala' },
  },
  interpreters: [{ command: /^(?:scala|scala-cli|amm)(?:\s|$)/, extension: '.sc' }],
  semantics,
  frameworks: [...(jvmFamily.frameworks ?? []), ...scalaFrameworks],
};
