import fs from 'node:fs';
import { Workspace } from '../../src/workspace/workspace';
import { indexerOf } from '../support/engine';
import { folderWith } from '../support/folders';
import { dumpOf } from '../support/graph-dump';

export const SEED = Number(process.env.CALLSCOPE_SEED ?? 20240917);
export const onLinux = process.platform === 'linux' ? it : it.skip;

export const SAMPLE = {
  'cart.ts': 'export class Cart {\n  total() {}\n}\nfunction unused() {}\n',
  'pay.ts': "import { Cart } from './cart';\nexport function pay() {\n  new Cart().total();\n}\npay();\n",
  'tool.py': 'def _run():\n    pass\n\n_run()\n',
};

export const freshDump = async (root) => dumpOf(await indexerOf(root).update());

/** Runs `use` on an open workspace, which writes its cache as it closes. */
export async function withWorkspace(root, options, use) {
  const workspace = await Workspace.open({
    roots: [root],
    cacheDir: folderWith(),
    servers: 'off',
    ...options,
  });
  try {
    return await use(workspace);
  } finally {
    await workspace.close();
  }
}

/** Every call that has a target, as `file:line:column target`, with `?` after an uncertain one. */
export function callsOf({ files, graph }) {
  return [...files.keys()].flatMap((file) =>
    graph
      .callSitesIn(file)
      .flatMap(({ line, column, targets }) =>
        targets.map(({ symbol, certain }) => `${file}:${line}:${column} ${symbol.id}${certain ? '' : '?'}`),
      ),
  );
}

/** Linux only. */
export function descendantsOf(pid) {
  const children = fs.readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
  return children.flatMap((child) => [Number(child), ...descendantsOf(child)]);
}
