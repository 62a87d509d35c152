/** `callscope/<operation>`, and the editor's own requests. */
import type { CancellationToken, Connection } from 'vscode-languageserver/node';
import * as z from 'zod';
import { ambiguous, withSymbol } from '../analysis/lookup';
import { cannotTell, type Outcome } from '../analysis/outcome';
import { symbolsAt } from '../analysis/position';
import { symbolRef } from '../analysis/refs';
import type { Answer, SymbolRef } from '../model/answer';
import type { EditorPosition, EditorRequests } from '../model/protocol';
import { UsageError } from '../model/session';
import type { GraphSymbol, Snapshot } from '../model/snapshot';
import { runAgentTool } from '../operations/agent-tools';
import { ask, envelope, type Host } from '../operations/ask';
import { catalogue } from '../operations/catalogue';
import { editorGraph } from '../operations/explorer/editor-graph';
import { checked } from '../operations/inputs';
import { assistInEditor } from './assist';
import { branchesIn } from './branches';
import { type Buffers, fileFor, pathOf, savedFileAt } from './buffers';
import type { Editor } from './editor';
import { respond } from './messages';

type Work<T> = (params: unknown, signal: AbortSignal) => Promise<T>;

const position = z.object({ line: z.int().min(0), character: z.int().min(0) });
const symbolAtParams = z.object({ uri: z.string(), position });
const placeParams = z.object({
  root: z.string().optional(),
  file: z.string(),
  line: z.int().min(1),
  column: z.int().min(1),
});
const toolParams = z.object({ name: z.string(), input: z.unknown().optional() });

/** Having no workspace is not a fault of the request, so it is an Answer and not an error. */
async function answering<T>(editor: Editor, signal: AbortSignal, work: (host: Host) => Promise<Answer<T>>) {
  let host: Host;
  try {
    host = await editor.host(signal);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const index = { current: false, files: 0, skipped: 0, partlyParsed: 0 };
    return { ...cannotTell('no-workspace', error.message), scope: 'all', index } satisfies Answer<T>;
  }
  return work(host);
}

function symbolAt(
  snapshot: Snapshot,
  buffers: Buffers,
  uri: string,
  at: EditorPosition,
): Outcome<{ symbol: SymbolRef }> {
  const file = fileFor(snapshot, uri);
  const query = { scope: 'all', offset: 0, limit: 50 } as const;
  const found = (text: string) =>
    withSymbol(snapshot, text, query, (symbol) => ({
      status: 'ok',
      result: { symbol: symbolRef(snapshot, symbol) },
      confidence: 1,
      doubts: [],
    }));
  if (!file) return found(`${pathOf(uri) ?? uri}:${at.line + 1}`);

  const { position: saved, fate } = buffers.toSaved(file, at);
  const line = saved.line + 1;
  const { symbols, enclosing } = symbolsAt(snapshot, file.path, line, saved.character + 1);
  if (fate === 'kept') {
    if (symbols.length > 1) return ambiguous(snapshot, `${file.path}:${line}`, symbols, query);
    return found(symbols[0]?.id ?? file.path);
  }
  // Of new text, only this much is known: it retypes a declaration's name, or it lies inside a function.
  const isDeclaredHere = (symbol: GraphSymbol) => symbol.path === file.path && symbol.line === line;
  const isAround = (symbol: GraphSymbol) =>
    symbol.callable && symbol.startLine < line + Number(fate === 'edited') && line <= symbol.endLine;
  const retyped = fate === 'edited' && !enclosing ? symbols.find(isDeclaredHere) : undefined;
  const symbol = retyped ?? snapshot.graph.symbolsIn(file.path).findLast(isAround);
  return symbol
    ? found(symbol.id)
    : cannotTell('unsaved-edits', 'This code is not saved yet. Save the file, then ask again.');
}

export function serveRequests(connection: Connection, editor: Editor): void {
  // A request without params comes with its token alone.
  const serve = <T>(method: string, work: Work<T>) =>
    connection.onRequest(method, (...given: unknown[]) =>
      respond(given.pop() as CancellationToken, (signal) => work(given[0], signal)),
    );
  const on = <Method extends keyof EditorRequests>(
    method: Method,
    work: Work<EditorRequests[Method]['result']>,
  ) => serve(method, work);

  for (const operation of catalogue) {
    serve(`callscope/${operation.name.replace(' ', '/')}`, (params, signal) =>
      answering(editor, signal, (host) => ask(operation, params, host)),
    );
  }

  on('callscope/editor/symbolAt', (params, signal) => {
    const { uri, position: at } = checked(symbolAtParams, params);
    return answering(editor, signal, async (host) => {
      const snapshot = await host.session.refresh();
      return envelope(symbolAt(snapshot, editor.buffers, uri, at), snapshot, host);
    });
  });

  on('callscope/editor/locate', async (params, signal) => {
    const place = checked(placeParams, params);
    const { session } = await editor.host(signal);
    const snapshot = session.latest ?? (await session.refresh());
    const file = savedFileAt(snapshot, place);
    if (!file) throw new UsageError(`${place.file} is not in the index. It may have been moved or deleted.`);
    return { uri: editor.buffers.uriOf(file.absolutePath), range: editor.buffers.locate(file, place).range };
  });

  serve('callscope/editor/graph', (params, signal) =>
    answering(editor, signal, (host) => ask(editorGraph, params, host)),
  );

  on('callscope/editor/branches', async (_, signal) => {
    const { session } = await editor.host(signal);
    const { roots } = session.latest ?? (await session.refresh());
    return branchesIn(roots.map(({ path }) => path));
  });

  on('callscope/editor/assist', async (params, signal) =>
    assistInEditor(connection, params, await editor.host(signal)),
  );

  on('callscope/editor/tool', (params, signal) => {
    const { name, input } = checked(toolParams, params);
    return runAgentTool(name, input, () => editor.host(signal));
  });
}
