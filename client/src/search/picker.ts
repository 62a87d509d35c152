import * as vscode from 'vscode';
import type { Answer, SearchResult } from '../../../server/src/model/protocol';
import type { Ask } from '../operations';
import { messageOf } from '../text';
import { iconOf } from '../views/row';
import { isEmbedding, lacksModel, noteRow, rowsOf, type SearchRow, titleOf } from './rows';

const LIMIT = 30;
const TYPING_PAUSE_MS = 120;
/** While the model is still reading the workspace, the list is renewed this often. */
const RENEW_SECONDS = 3;
const DOWNLOAD_BUTTON = {
  iconPath: new vscode.ThemeIcon('cloud-download'),
  tooltip: 'Search by meaning too...',
};

type Item = SearchRow & vscode.QuickPickItem;

/** A model folder that cannot be used must not take the search by words with it. */
async function answerTo(ask: Ask, text: string, wait: number, token: vscode.CancellationToken) {
  // Asking before anything is typed tells whether there is a model, and sets it to work.
  const question = { text: text || 'code', limit: LIMIT, wait };
  const answer = await ask('search', question, token);
  if (answer.result || !lacksModel(answer)) return answer;
  const byWords = await ask('search', { ...question, mode: 'words' }, token);
  return { ...byWords, doubts: [...answer.doubts, ...byWords.doubts] };
}

function itemOf(row: SearchRow): Item {
  return { ...row, alwaysShow: true, iconPath: row.hit && new vscode.ThemeIcon(iconOf(row.hit.kind)) };
}

/** Resolves with the row that was accepted and the text that stood then, or with nothing when dismissed. */
export function pickSearchRow(
  ask: Ask,
  initial: string,
): Promise<{ row: SearchRow; text: string } | undefined> {
  const picker = vscode.window.createQuickPick<Item>();
  picker.title = 'Search Code';
  picker.placeholder = 'Describe what the code does';
  picker.value = initial;
  // Keeps the server's ranking. The typings lack these properties.
  Object.assign(picker, { sortByLabel: false, matchOnLabel: false });
  let asking = new vscode.CancellationTokenSource();
  let pause: NodeJS.Timeout | undefined;

  const show = (answer: Answer<SearchResult>, text: string, isRenewal: boolean): void => {
    picker.title = titleOf(answer);
    picker.buttons = lacksModel(answer) ? [DOWNLOAD_BUTTON] : [];
    picker.busy = isEmbedding(answer);
    // Rows must not move under somebody who has begun to walk through them.
    const [active] = picker.activeItems;
    if (!isRenewal || !active || active === picker.items[0]) picker.items = rowsOf(answer, text).map(itemOf);
  };
  const search = async (text: string, token: vscode.CancellationToken): Promise<void> => {
    try {
      for (let wait = 0; ; wait = RENEW_SECONDS) {
        const answer = await answerTo(ask, text, wait, token);
        if (token.isCancellationRequested) return;
        show(answer, text, wait > 0);
        if (!isEmbedding(answer)) return;
      }
    } catch (error) {
      if (token.isCancellationRequested) return;
      picker.items = [itemOf(noteRow(messageOf(error)))];
      picker.busy = false;
    }
  };
  const stop = (): void => {
    clearTimeout(pause);
    asking.cancel();
  };
  const searchSoon = (): void => {
    stop();
    const { token } = (asking = new vscode.CancellationTokenSource());
    picker.busy = true;
    pause = setTimeout(() => void search(picker.value.trim(), token), TYPING_PAUSE_MS);
  };

  return new Promise((resolve) => {
    const accept = (row: SearchRow | undefined): void => {
      if (!row?.hit && !row?.action) return;
      resolve({ row, text: picker.value });
      picker.hide();
    };
    picker.onDidChangeValue(searchSoon);
    picker.onDidAccept(() => accept(picker.selectedItems[0]));
    picker.onDidTriggerButton(() => accept({ label: '', action: 'download' }));
    picker.onDidHide(() => {
      stop();
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
    searchSoon();
  });
}
