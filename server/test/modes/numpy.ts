import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import { installed } from '../servers/support';

const folder = path.join(installed, 'numpy');
const env = { ...process.env, PYTHONPATH: folder };

export const INSTALL_NUMPY = `python3 -m pip install --target ${folder} numpy==2.4.6`;

export const hasNumpy = () => spawnSync('python3', ['-c', 'import numpy'], { env }).status === 0;

/** See numpy_svd.py. */
export function numpySvd(matrices) {
  const options = { env, input: JSON.stringify(matrices), maxBuffer: 1e9 };
  return JSON.parse(execFileSync('python3', [path.join(__dirname, 'numpy_svd.py')], options).toString());
}
