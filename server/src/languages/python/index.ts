import type { Language } from '../../model/language';
import { frameworks } from './frameworks';
import { holes } from './holes';
import { openProject } from './project';
import { pytest } from './runners';
import { semantics } from './semantics';
import { servers } from './server';

const pythonFile = { grammar: 'python', editorId: 'python' };

const MANIFEST =
  /^(pyproject\.toml|setup\.(py|cfg)|\.?pytest\.(ini|toml)|tox\.ini|requirements.*\.txt|Pipfile)$/;
// Never read, but what a language server answers depends on the versions they pin.
const LOCK_FILE = /^((uv|poetry|pdm|Pipfile)\.lock|pylock\.toml)$/;

export const python: Language = {
  id: 'python',
  label: 'Python',
  extensions: { '.py': pythonFile, '.pyi': pythonFile, '.pyw': pythonFile },
  interpreters: [{ command: /^((python|pypy)[\d.]*[tw]?|(uv|pipx) run)( |$)/, extension: '.py' }],
  isManifest: (fileName) => MANIFEST.test(fileName) || LOCK_FILE.test(fileName),
  dependencyFolders: ['site-packages', '__pypackages__', '__pycache__', '.venv', '.tox', '.nox', '.eggs'],
  environmentMarkers: ['pyvenv.cfg', 'conda-meta'],
  loadedFirst: /^(?:__init__|conftest)\.py$/,
  configuresTests: /^(?:\.?pytest\.(?:ini|toml)|tox\.ini)$/,
  packageMarkers: ['__init__.py', '__init__.pyi'],
  openProject,
  semantics,
  holes,
  calls: { expectsRefusal: /\bTypeError\b|\bsignature\(|\bfunc_(?:accepts|supports)_/ },
  servers,
  runners: [pytest],
  frameworks,
};
