import * as vscode from 'vscode';
import type { Basis, ChangeRequest, SelectedTest } from '../../../server/src/model/protocol';
import { locate } from '../locate';
import type { Server } from '../server';
import { count, fullPlace, inert, percent, reasonOf } from '../text';
import { requireTrust, runTests } from './running';
import { gapsIn, placeOfTest, titleOfTest } from './wording';

const MOST_LISTED = 500;
const OTHER_BASE = 'Compare with a Branch';

export async function runAffectedTests(server: Server, change: ChangeRequest = {}): Promise<void> {
  requireTrust();
  // A task saves before it runs, and the choice must be of the same text.
  if (vscode.workspace.getConfiguration('task').get('saveBeforeRun') === 'always')
    await vscode.workspace.saveAll(false);
  const answer = await server.ask('tests', { ...change, limit: 0 });
  if (!answer.result) throw new Error(reasonOf(answer));
  const { tests, commands } = answer.result;
  if (answer.result.change?.files === 0) return offerBranches(server, change);
  const gaps = gapsIn(answer.doubts);
  const none = tests.total === 0 ? 'No test was found that this change affects. ' : '';
  if (gaps) void vscode.window.showWarningMessage(inert(`Callscope: ${none}${gaps}`));
  else if (none) void vscode.window.showInformationMessage(`Callscope: ${none}`);
  await runTests(commands, tests.total);
}

async function offerBranches(server: Server, { base }: ChangeRequest): Promise<void> {
  const since = base === undefined ? 'the last commit' : `this branch left ${inert(base)}`;
  if (
    !(await vscode.window.showInformationMessage(
      `Callscope: Nothing has changed since ${since}.`,
      OTHER_BASE,
    ))
  )
    return;
  const branches = await server.request('callscope/editor/branches', {});
  const choice = await vscode.window.showQuickPick(
    branches.map((name) => ({ label: inert(name), name })),
    { title: 'Run Affected Tests', placeHolder: 'The branch that the change starts from' },
  );
  if (choice) await runAffectedTests(server, { base: choice.name });
}

const GROUPS: Record<Basis, string> = {
  both: 'ran it, and reach it in the call graph',
  observed: 'ran it',
  static: 'may depend on it',
};

type Item = vscode.QuickPickItem & { test?: SelectedTest };

function itemFor(test: SelectedTest): Item {
  const place = placeOfTest(test);
  const notes = [test.certain ? '' : `${percent(test.confidence)} sure`, place ? fullPlace(place) : ''];
  return {
    label: `$(beaker) ${inert(titleOfTest(test))}`,
    description: inert(notes.filter(Boolean).join(' · ')),
    test,
  };
}

/** Lists a symbol's tests, to open one or run them all. */
export async function showTests(server: Server, id: string): Promise<void> {
  const answer = await server.ask('tests', { symbol: id, unobserved: 'none', limit: MOST_LISTED });
  if (!answer.result) throw new Error(reasonOf(answer));
  const { symbol, tests, commands } = answer.result;
  const name = inert(symbol?.qualifiedName ?? id);
  if (tests.total === 0) {
    void vscode.window.showInformationMessage(`Callscope: No test runs ${name}.`);
    return;
  }
  const run: Item = { label: `$(run-all) Run ${count(tests.total, 'test')}`, alwaysShow: true };
  const groups = Object.entries(GROUPS).flatMap(([basis, label]): Item[] => {
    const items = tests.items.filter((it) => it.basis === basis).map(itemFor);
    return items.length > 0 ? [{ label, kind: vscode.QuickPickItemKind.Separator }, ...items] : [];
  });
  const choice = await vscode.window.showQuickPick(commands.length > 0 ? [run, ...groups] : groups, {
    title: `Tests of ${name}${tests.truncated ? `: the first ${tests.shown}` : ''}`,
    placeHolder: 'Run them all, or open one',
    matchOnDescription: true,
  });
  if (choice === run) return runTests(commands, tests.total);
  const place = choice?.test && placeOfTest(choice.test);
  if (!place) return;
  const { uri, range } = await locate(server, place);
  await vscode.window.showTextDocument(uri, { selection: range });
}
