import type { CodeLens, Connection } from 'vscode-languageserver/node';
import * as z from 'zod';
import { callersTitle } from '../analysis/links';
import { shortened } from '../analysis/words';
import { DEFAULT_MIN_CONFIDENCE } from '../model/confidence';
import { SHOW_CALLERS_COMMAND } from '../model/protocol';
import type { GraphSymbol, Snapshot } from '../model/snapshot';
import { checked } from '../operations/inputs';
import { fileFor } from './buffers';
import type { Editor } from './editor';
import { quietly, respond } from './messages';
import { testsLens, withTestLens } from './test-lenses';

const lensData = z.object({ id: z.string(), tests: z.boolean().optional() });

const hasLens = ({ callable, kind }: GraphSymbol) => (callable && kind !== 'test') || kind === 'table';

/** A route or a table stands inside other code, so its lens says what it counts. An editor reads `$(…)` as an icon. */
function prefixFor({ kind, name }: GraphSymbol): string {
  if (kind !== 'route' && kind !== 'table') return '';
  return `${kind === 'table' ? 'table ' : ''}${shortened(name, 60).replaceAll('$(', '$ (')} · `;
}

/** `canRefresh`: whether the client asks again when told to. One that does not is never given an old snapshot. */
export function serveLenses(connection: Connection, editor: Editor, canRefresh: boolean): void {
  async function snapshotNow(): Promise<Snapshot | undefined> {
    const session = (await editor.host().catch(() => undefined))?.session;
    const serves = session?.latest && (canRefresh || session.current);
    return serves ? session.latest : session?.refresh();
  }

  async function lensesIn(uri: string): Promise<CodeLens[]> {
    const { enabled = true, tests = false } = editor.settings.codeLens ?? {};
    if (!enabled && !tests) return [];
    const snapshot = await snapshotNow();
    const file = snapshot && fileFor(snapshot, uri);
    // A snapshot of some other text would put lenses on the wrong lines; a newer one is on its way.
    if (!file || !editor.buffers.canMap(file)) return [];
    const lensesOf = (symbols: GraphSymbol[], kind: { tests?: true }) =>
      symbols.flatMap((symbol) => {
        const { range, fate } = editor.buffers.locateSymbol(file, symbol);
        return fate === 'gone' ? [] : { range, data: { id: symbol.id, ...kind } };
      });
    return [
      ...(enabled ? lensesOf(snapshot.graph.symbolsIn(file.path).filter(hasLens), {}) : []),
      ...(tests ? lensesOf(withTestLens(snapshot, file.path), { tests }) : []),
    ];
  }

  async function resolved(lens: CodeLens): Promise<CodeLens> {
    const { id, tests } = checked(lensData, lens.data);
    const snapshot = await snapshotNow();
    const symbol = snapshot?.graph.symbolById(id);
    if (!snapshot || !symbol)
      return { ...lens, command: { title: 'no longer in the saved file', command: '' } };
    if (tests) return { ...lens, command: testsLens(snapshot, symbol) };
    const { minConfidence = DEFAULT_MIN_CONFIDENCE } = editor.settings;
    const title = prefixFor(symbol) + callersTitle(snapshot, symbol, { scope: 'all', minConfidence });
    return { ...lens, command: { title, command: SHOW_CALLERS_COMMAND, arguments: [id] } };
  }

  connection.onCodeLens(({ textDocument }, token) => respond(token, () => lensesIn(textDocument.uri)));
  connection.onCodeLensResolve((lens, token) => respond(token, () => resolved(lens)));
  if (canRefresh)
    editor.onAnswersChanged(() => quietly(() => connection.sendRequest('workspace/codeLens/refresh')));
}
