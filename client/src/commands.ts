import * as vscode from 'vscode';
import { SHOW_CALLERS_COMMAND, type Answer, type SymbolRef } from '../../server/src/model/protocol';
import { reviewWithModel } from './assisted-review';
import { pickChange } from './change-picker';
import { searchCode } from './search/command';
import type { Server } from './server';
import { pickSymbol } from './symbol-picker';
import { testCommands } from './coverage/register';
import { count, inert, messageOf, reasonOf } from './text';
import { RowNode } from './views/row-tree';
import { ACTIVATE_ROW_COMMAND, type RowView } from './views/row-view';
import type { Views } from './views/views';

export function registerCommands(
  server: Server,
  views: Views,
  output: vscode.LogOutputChannel,
  showGraph: (subject?: SymbolRef) => void,
): vscode.Disposable[] {
  const onSymbol = (title: string, show: (symbol: SymbolRef) => unknown) => ({
    given: async (target?: unknown) => {
      const symbol = await symbolOf(server, target, title);
      if (symbol) await show(symbol);
    },
    picked: async () => {
      const symbol = await pickSymbol(server.ask, title);
      if (symbol) await show(symbol);
    },
  });
  const callers = onSymbol('Show Callers', (symbol) => views.showCalls('callers', symbol));
  const callees = onSymbol('Show Callees', (symbol) => views.showCalls('callees', symbol));
  const impact = onSymbol('Show Impact', (symbol) => views.showImpact(symbol));
  const graph = onSymbol('Show Graph', showGraph);

  const commands: Record<string, (...args: never[]) => unknown> = {
    [SHOW_CALLERS_COMMAND]: callers.given,
    'callscope.showCallees': callees.given,
    'callscope.showImpact': impact.given,
    'callscope.showGraph': (target?: unknown) =>
      target instanceof RowNode || typeof target === 'string' ? graph.given(target) : showGraph(),
    'callscope.showSymbolGraph': graph.given,
    'callscope.showImpactGraph': () => showGraph(views.impactSubject),
    'callscope.pickCallers': callers.picked,
    'callscope.pickImpact': impact.picked,
    'callscope.search': (text?: unknown) => searchCode(server, text),
    'callscope.switchToCallers': () => views.showCalls('callers'),
    'callscope.switchToCallees': () => views.showCalls('callees'),
    'callscope.showDeadCode': () => views.showDeadCode(),
    'callscope.reviewChanges': async () => {
      const change = await pickChange(server);
      if (change) await views.showChanges(change);
    },
    'callscope.reviewWithModel': () => reviewWithModel(server, views),
    'callscope.markUseful': (node: RowNode) => views.mark(node, 'useful'),
    'callscope.markWrong': (node: RowNode) => views.mark(node, 'wrong'),
    'callscope.clearMark': (node: RowNode) => views.mark(node, 'clear'),
    ...testCommands(server),
    'callscope.reindex': () => reindex(server),
    'callscope.restartServer': () => server.restart(),
    'callscope.showOutput': () => output.show(),
    [ACTIVATE_ROW_COMMAND]: (node: RowNode, view: RowView) => views.activate(node, view),
  };
  return Object.entries(commands).map(([name, run]) =>
    vscode.commands.registerCommand(name, async (...args: never[]) => {
      try {
        await run(...args);
      } catch (error) {
        output.error(`${name} failed.`, error);
        void vscode.window.showErrorMessage(inert(`Callscope: ${messageOf(error)}`));
      }
    }),
  );
}

/** A command's target is a row, an id from a lens, or else the cursor. Failing those, the user picks. */
async function symbolOf(server: Server, target: unknown, title: string): Promise<SymbolRef | undefined> {
  if (target instanceof RowNode) return target.row.symbol;
  const answer = await (typeof target === 'string'
    ? server.ask('callers', { symbol: target, limit: 1 })
    : symbolAtCursor(server));
  const symbol = answer?.result?.symbol;
  // Between definitions, the cursor is in the module, which is seldom what the user means.
  return symbol && symbol.kind !== 'module' ? symbol : pickSymbol(server.ask, title, answer);
}

async function symbolAtCursor(server: Server): Promise<Answer<{ symbol: SymbolRef }> | undefined> {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.uri.scheme !== 'file') return undefined;
  const { line, character } = editor.selection.start;
  const uri = editor.document.uri.toString();
  return server.request('callscope/editor/symbolAt', { uri, position: { line, character } });
}

async function reindex(server: Server): Promise<void> {
  if (server.state === 'stopped') await server.restart();
  const answer = await server.ask('index', { rebuild: true });
  if (answer.status !== 'ok') throw new Error(reasonOf(answer));
  void vscode.window.showInformationMessage(`Callscope indexed ${count(answer.index.files, 'file')}.`);
}
