import * as vscode from 'vscode';
import type { SymbolRef } from '../../server/src/model/protocol';
import type { Ask } from './operations';
import { fullPlace, inert, messageOf, reasonOf } from './text';
import { iconOf } from './views/row';

const LIMIT = 100;

interface Item extends vscode.QuickPickItem {
  symbol?: SymbolRef;
}

/** Resolves to nothing when the user dismisses it. */
export function pickSymbol(ask: Ask, title: string): Promise<SymbolRef | undefined> {
  const picker = vscode.window.createQuickPick<Item>();
  picker.title = title;
  picker.placeholder = 'Type the name of a function, method or class';
  let searches = 0;
  picker.onDidChangeValue(async (value) => {
    const search = ++searches;
    picker.busy = true;
    const items = await matches(ask, value.trim());
    if (search !== searches) return;
    picker.items = items;
    picker.busy = false;
  });
  return new Promise((resolve) => {
    picker.onDidAccept(() => {
      const symbol = picker.selectedItems[0]?.symbol;
      if (!symbol) return;
      resolve(symbol);
      picker.hide();
    });
    picker.onDidHide(() => {
      searches++;
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
  });
}

async function matches(ask: Ask, text: string): Promise<Item[]> {
  if (!text) return [];
  const note = (message: string): Item => ({ label: '', description: inert(message), alwaysShow: true });
  try {
    const answer = await ask('find', { text, limit: LIMIT });
    const page = answer.result?.symbols ?? answer.candidates;
    if (!page) return [note(reasonOf(answer))];
    if (!page.total) return [note('No symbol has such a name.')];
    const items = page.items.map((symbol) => ({
      label: inert(symbol.qualifiedName),
      description: inert(fullPlace(symbol)),
      iconPath: new vscode.ThemeIcon(iconOf(symbol.kind)),
      alwaysShow: true,
      symbol,
    }));
    return page.truncated
      ? [...items, note(`Showing ${page.shown} of ${page.total}. Keep typing to narrow it.`)]
      : items;
  } catch (error) {
    return [note(messageOf(error))];
  }
}
