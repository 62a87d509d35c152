// npm runs this before packing, and in its temporary clone when installing from a git URL.
import fs from 'node:fs';
import path from 'node:path';
import { readJson, root, runNode } from './support.mjs';

/**
 * `npm install --global <git URL>` prepares its clone with a second npm that inherits `--global`, and so links the
 * clone as the installed package. The first npm then unpacks through that link, and deletes the clone with all that
 * it unpacked. Putting the empty folder back, once the second npm is done, lets it unpack where it meant to.
 */
function undoLinkToTemporaryClone() {
  const { npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: inSecondNpm } = process.env;
  if (!prefix || inSecondNpm || !/[\\/]_cacache[\\/]tmp[\\/]git-clone[^\\/]*$/.test(root)) return;
  const modules = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules');
  const installed = path.join(modules, readJson('package.json').name);
  if (!fs.existsSync(installed) || fs.realpathSync(installed) !== root) return;
  fs.unlinkSync(installed);
  fs.mkdirSync(installed);
}

if (!runNode(['scripts/build.mjs'])) process.exit(1);
undoLinkToTemporaryClone();
