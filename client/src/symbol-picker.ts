import * as vscode from 'vscode';
import type { Answer, Page, SymbolRef } from '../../server/src/model/protocol';
import type { Ask } from './operations';
import { fullPlace, inert, messageOf, reasonOf } from './text';
import { iconOf } from './views/row';

const LIMIT = 100;

interface Item extends vscode.QuickPickItem {
  symbol?: SymbolRef;
}

/** Starts with the candidates of `unsettled`, or with why it has none. Resolves to nothing when dismissed. */
export function pickSymbol(
  ask: Ask,
  title: string,
  unsettled?: Answer<unknown>,
): Promise<SymbolRef | undefined> {
  const picker = vscode.window.createQuickPick<Item>();
  picker.title = title;
  // Keeps the server's ranking. The typings lack this property; without it, matches are merely alphabetical.
  Object.assign(picker, { sortByLabel: false });
  picker.placeholder = 'Type the name of a function, method or class';
  if (unsettled?.status === 'ambiguous' && unsettled.candidates) picker.items = itemsOf(unsettled.candidates);
  if (unsettled?.status === 'unavailable') picker.items = [note(reasonOf(unsettled))];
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
  try {
    const answer = await ask('find', { text, limit: LIMIT });
    const page = answer.result?.symbols ?? answer.candidates;
    return page ? itemsOf(page) : [note(reasonOf(answer))];
  } catch (error) {
    return [note(messageOf(error))];
  }
}

function itemsOf({ items, shown, total, truncated }: Page<SymbolRef>): Item[] {
  if (!total) return [note('No symbol has such a name.')];
  return [
    ...items.map((symbol) => ({
      label: inert(symbol.qualifiedName),
      description: inert(fullPlace(symbol)),
      iconPath: new vscode.ThemeIcon(iconOf(symbol.kind)),
      alwaysShow: true,
      symbol,
    })),
    ...(truncated ? [note(`Showing ${shown} of ${total}. Keep typing to narrow it.`)] : []),
  ];
}

function note(message: string): Item {
  return { label: '', description: inert(message), alwaysShow: true };
}
