import fs from 'node:fs';
import * as z from 'zod';
import { companions, type Subject } from '../analysis/companions/companions';
import { tidyPath } from '../analysis/files';
import { onlySymbol, withSymbol } from '../analysis/lookup';
import { cannotTell } from '../analysis/outcome';
import { anyFileRef, workspacePath } from '../analysis/refs';
import type { Scope } from '../model/answer';
import { type Session, UsageError } from '../model/session';
import { absolutePathOf } from '../model/settings';
import type { Snapshot } from '../model/snapshot';
import { listFields, symbolField } from './inputs';
import { defineOperation } from './operation';
import { companionsText } from './text/companions';

function isFile({ roots }: Snapshot, path: string): boolean {
  try {
    return fs.statSync(absolutePathOf(roots, path)).isFile();
  } catch {
    return false;
  }
}

/** The files, source or not, that have the typed path: as a workspace path, as an absolute one, or below a root. */
function filesAt(snapshot: Snapshot, typed: string): string[] {
  const path = tidyPath(typed);
  if (path.startsWith('../')) return [];
  if (!path.startsWith('/') && isFile(snapshot, path)) return [path];
  const paths = snapshot.roots.flatMap(({ path: root }) => {
    if (path.startsWith(`${root}/`))
      return workspacePath(snapshot, { root, file: path.slice(root.length + 1) });
    return path.startsWith('/') ? [] : workspacePath(snapshot, { root, file: path });
  });
  return paths.filter((it) => isFile(snapshot, it));
}

function subjectOf(
  snapshot: Snapshot,
  text: string,
  scope: Scope,
): Pick<Subject, 'path' | 'symbol'> | undefined {
  const [path, ...others] = filesAt(snapshot, text);
  if (path !== undefined && others.length === 0) return { path };
  if (path !== undefined && !snapshot.files.has(path))
    throw new UsageError(`Several roots have ${text}. Ask for one of ${[path, ...others].join(', ')}.`);
  const symbol = onlySymbol(snapshot, text, scope);
  return symbol && { path: symbol.path, ...(symbol.kind !== 'module' && { symbol }) };
}

async function gather(
  input: { symbol: string; scope: Scope },
  session: Session,
): Promise<Subject | undefined> {
  const snapshot = session.latest ?? (await session.refresh());
  const subject = subjectOf(snapshot, input.symbol, input.scope);
  const root = subject && (anyFileRef(snapshot, subject.path).root ?? snapshot.roots[0]?.path);
  if (!subject || root === undefined) return undefined;
  return { ...subject, history: await session.history(root), exists: (path) => isFile(snapshot, path) };
}

export const companionsOperation = defineOperation({
  name: 'companions',
  description:
    'List the files that are likely to change with a file or a symbol, from git history, the graph and names',
  returns: '{subject: {file}, files: Page<{file, confidence, reasons, history?: {together, of}}>}',
  arguments: ['symbol'],
  aboutIndex: true,
  input: z.strictObject({
    symbol: symbolField.describe("Any file's path, or a name, a qualified name, path:line[:column] or an id"),
    ...listFields,
  }),
  focus(snapshot, { symbol: text, scope }) {
    const subject = subjectOf(snapshot, text, scope);
    if (!subject || !snapshot.files.has(subject.path)) return undefined;
    const symbols = subject.symbol ? [subject.symbol] : snapshot.graph.symbolsIn(subject.path);
    return { names: symbols.map(({ name }) => name), paths: [subject.path] };
  },
  gather,
  run(snapshot, input, _session, subject) {
    if (subject && !subject.symbol) return companions(snapshot, subject, input);
    return withSymbol(snapshot, input.symbol, input, (symbol) =>
      subject?.path === symbol.path
        ? companions(snapshot, { ...subject, symbol }, input)
        : cannotTell('index-changed', 'The files changed while this was being answered. Ask again.'),
    );
  },
  text: companionsText,
});
