import type { Language } from '../../model/language';
import { jvmFrameworks } from './frameworks';
import { isManifest, openProject } from './project';
import { jvmSemantics } from './semantics';

/** What the languages of the JVM have in common. Each adds its `id`, `label` and `extensions`. */
export const jvmFamily: Omit<Language, 'id' | 'label' | 'extensions'> = {
  family: 'jvm',
  interpreters: [],
  isManifest,
  dependencyFolders: ['.gradle', '.mvn', '.bloop', '.metals'],
  // A package may be called `target` or `build` too, so output is told by what is in it.
  environmentMarkers: [
    ...['maven-status', 'maven-archiver', 'generated-sources'].map((name) => `target/${name}`),
    'build/intermediates',
  ],
  openProject,
  semantics: jvmSemantics,
  frameworks: jvmFrameworks,
};
