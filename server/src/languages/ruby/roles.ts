/** Which files are tests, which are generated, and which a gem's users can load. */
import type { FileRole } from '../../model/language';
import { VENDORED_FOLDER } from '../common/folder-names';
import { baseName, folderOf, isBelow } from '../common/paths';
import type { SourceTree } from '../common/tree';
import type { Gems } from './gems';

const TEST_FOLDER = /^(tests?|specs?|features)$/;
const TEST_FILE = /_(spec|test)\.rb$|^(test|spec)_.*\.rb$/;
/** Below these, a folder's name is part of a constant's. */
const CODE_FOLDER = /^(lib|app)$/;
const GENERATED_FILE = /_pb\.rb$|\/db\/(\w*schema\.rb|\w*migrate\/[^/]+)$|\/generators\/(.+\/)?templates\//;

export function roleOf(tree: SourceTree, gems: Gems, file: string): FileRole {
  const steps = tree.stepsTo(folderOf(file)).map(baseName);
  const code = steps.findIndex((step) => CODE_FOLDER.test(step));
  const test =
    steps.slice(0, code < 0 ? undefined : code).some((step) => TEST_FOLDER.test(step)) ||
    (code < 0 && TEST_FILE.test(baseName(file)));
  const [gem] = gems.around(folderOf(file));
  const isShipped =
    gem?.isPublished && [...gem.libraries, `${gem.folder}/app`].some((it) => isBelow(it, file));
  return {
    test,
    generated: GENERATED_FILE.test(file) || steps.some((step) => VENDORED_FOLDER.test(step)),
    kind: isShipped && !test ? 'library' : 'application',
    privateModule: false,
  };
}
