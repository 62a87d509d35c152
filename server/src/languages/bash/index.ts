import type { FileRole, Language, Project, ProjectHost } from '../../model/language';
import type { Framework } from '../../model/rules';
import { VENDORED_FOLDER } from '../common/folder-names';
import { baseName, folderOf } from '../common/paths';
import { SourceTree } from '../common/tree';
import { Scripts } from './scripts';
import { semantics, TEST_FILE, TEST_FOLDER } from './semantics';

const shellFile = { grammar: 'bash', editorId: 'shellscript' };

/** What build tools write, and projects commit. */
const GENERATED_FILE =
  /^(configure|config\.(guess|sub|status)|ltmain\.sh|install-sh|depcomp|missing|compile|gradlew|mvnw)$/;

const completions: Framework = {
  name: 'Git completion',
  rules: [
    { kind: 'function', named: '_git_*', is: 'entry', reason: 'a completion that Git finds by its name' },
  ],
};

function roleOf(tree: SourceTree, file: string): FileRole {
  const steps = tree.stepsTo(folderOf(file)).map(baseName);
  return {
    test: steps.some((step) => TEST_FOLDER.test(step)) || TEST_FILE.test(baseName(file)),
    generated: GENERATED_FILE.test(baseName(file)) || steps.some((step) => VENDORED_FOLDER.test(step)),
    kind: 'application',
    privateModule: false,
  };
}

function openProject(host: ProjectHost): Project {
  const tree = new SourceTree(host);
  const scripts = new Scripts(tree);
  return {
    resolve: (fromFile, specifier, style) => scripts.resolve(fromFile, specifier, style),
    submodule: (fromFile, name) => scripts.onPath(fromFile, name),
    roleOf: (file) => roleOf(tree, file),
    entryPoints: () => [],
  };
}

export const bash: Language = {
  id: 'bash',
  label: 'Bash',
  extensions: { '.sh': shellFile, '.bash': shellFile, '.bats': { grammar: 'bash', editorId: 'bats' } },
  interpreters: [
    { command: /^(ba|da|a)?sh( |$)/, extension: '.sh' },
    { command: /^bats( |$)/, extension: '.bats' },
  ],
  isManifest: () => false,
  dependencyFolders: [],
  openProject,
  semantics,
  frameworks: [completions],
};
