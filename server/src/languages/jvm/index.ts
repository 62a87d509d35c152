import type { Language } from '../../model/language';
import { jvmFamily } from './family';

export const java: Language = {
  ...jvmFamily,
  id: 'java',
  label: 'Java',
  extensions: { '.java': { grammar: 'java', editorId: 'java' } },
};
