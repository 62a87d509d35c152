import type { Language } from '../../model/language';
import { jvmFamily } from './family';
import { jvmFrameworks } from './frameworks';
import { groovyRuntime } from './frameworks/groovy';
import { javaHoles } from './holes';

export const java: Language = {
  ...jvmFamily,
  id: 'java',
  label: 'Java',
  extensions: { '.java': { grammar: 'java', editorId: 'java' } },
  holes: javaHoles,
};

export const groovy: Language = {
  ...jvmFamily,
  id: 'groovy',
  label: 'Groovy',
  extensions: Object.fromEntries(
    ['.groovy', '.gvy', '.gy', '.gsh'].map((it) => [it, { grammar: 'groovy', editorId: 'groovy' }]),
  ),
  interpreters: [{ command: /^groovy\b/, extension: '.groovy' }],
  frameworks: [...jvmFrameworks, groovyRuntime],
  calls: { unchecked: /./ },
  caveat: "Groovy's calls are chosen at run time, and its syntax is read only approximately",
};
