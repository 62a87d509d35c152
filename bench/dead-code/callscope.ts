/** Callscope's findings, and its quick fix applied to all that is certain. */
import fs from 'node:fs';
import path from 'node:path';
import { withDeadUsers } from '../../server/src/analysis/deletion';
import { applied } from '../../server/src/workspace/deleting/cuts';
import { callscope, cli, newFolder } from '../processes';

export async function findingsIn(root) {
  const { result } = JSON.parse(
    (await callscope(root, newFolder(), 'dead-code', '--json', '--limit', '1000000')).output,
  );
  if (result.dead.truncated) throw new Error('The list of dead code was cut short.');
  return result.dead.items.map(({ symbol: { file, name, range }, tier, reason }) => ({
    file,
    name,
    start: range.startLine,
    end: range.endLine,
    tier,
    reason,
  }));
}

/** The same, with `kind: application`: the assumption of the peers that know of no library's API. */
export async function findingsAsApplication(root) {
  const settings = path.join(root, 'callscope.json');
  const before = fs.existsSync(settings) ? fs.readFileSync(settings, 'utf8') : undefined;
  fs.writeFileSync(settings, JSON.stringify({ ...JSON.parse(before ?? '{}'), kind: 'application' }));
  const findings = await findingsIn(root);
  if (before === undefined) fs.rmSync(settings);
  else fs.writeFileSync(settings, before);
  return findings;
}

const labelOf = ({ path, line, qualifiedName }) => `${path}:${line} ${qualifiedName}`;

/** Takes one finding at a time, as a user would, until only those that the quick fix refuses are left. */
export async function deleteCertain(root) {
  process.env.CALLSCOPE_DIST ??= path.dirname(cli);
  const { Workspace } = await import('../../server/src/workspace/workspace');
  const workspace = await Workspace.open({
    roots: [root],
    cacheDir: newFolder(),
    dataDir: newFolder(),
    servers: 'off',
  });
  const [deleted, refused] = [[], new Map()];
  let lines = 0;
  try {
    for (;;) {
      const snapshot = await workspace.refresh();
      const certain = snapshot.liveness.dead().filter(({ tier }) => tier === 'certain');
      const next = certain.find(({ symbol }) => !refused.has(symbol.id))?.symbol;
      if (!next) return { deleted, lines, refused: certain.map(({ symbol }) => refused.get(symbol.id)) };
      const symbols = withDeadUsers(snapshot, [next]);
      const deletion = symbols
        ? await workspace.deletionOf(snapshot, symbols)
        : { refused: 'Code that is not certainly dead names it.' };
      if ('refused' in deletion || deletion.files.size === 0) {
        refused.set(next.id, `${labelOf(next)}: ${deletion.refused ?? 'No edit was offered.'}`);
        continue;
      }
      for (const [file, { text, edits }] of deletion.files) {
        const after = applied(text, edits);
        lines += text.split('\n').length - after.split('\n').length;
        fs.writeFileSync(path.join(root, file), after);
      }
      workspace.notifyChanged([...deletion.files.keys()].map((file) => path.join(root, file)));
      deleted.push(...symbols.map(labelOf));
    }
  } finally {
    await workspace.close();
  }
}
