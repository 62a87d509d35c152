/** What the views show, as plain data, so that it can be built and tested without an editor. */
import type { Doubt, Page, Place, SymbolKind, SymbolRef } from '../../../server/src/model/protocol';
import { count, fullPlace, percent, shortPlace } from '../text';

export interface Row {
  /** Unique among its siblings and the same after a refresh, which is what keeps a row expanded. */
  key: string;
  label: string;
  description?: string;
  /** A codicon. Without one, the row shows the icon of the file that its label names. */
  icon?: string;
  /** A theme colour for the icon. */
  color?: string;
  /** Paragraphs of plain text; the first is the heading. */
  tooltip?: string[];
  /** Where a click lands. */
  place?: Place;
  /** What the context menu's commands act on. */
  symbol?: SymbolRef;
  /** Run on a click; the view then loads again. */
  action?: () => void;
  children?: () => Row[] | Promise<Row[]>;
  expanded?: boolean;
}

export interface Content {
  rows: Row[];
  /** Beside the view's title. */
  summary?: string;
  /** Above the rows. */
  message?: string;
}

/** A question that a view keeps answering as the code changes. */
export interface Listing {
  load(): Promise<Content>;
}

export const WARNING_COLOR = 'list.warningForeground';

export function iconOf(kind: SymbolKind): string {
  return kind === 'test' ? 'beaker' : `symbol-${kind === 'type' ? 'type-parameter' : kind}`;
}

export function symbolRow(symbol: SymbolRef): Row {
  return {
    key: symbol.id,
    label: symbol.kind === 'test' ? symbol.name : symbol.qualifiedName,
    description: shortPlace(symbol),
    icon: iconOf(symbol.kind),
    tooltip: [symbol.qualifiedName, fullPlace(symbol)],
    place: symbol,
    symbol,
  };
}

export interface Reasoned {
  certain: boolean;
  confidence: number;
  why: string;
}

/** A symbol at one end of a link. An uncertain one differs in icon and in words, not only in colour. */
export function linkedRow(symbol: SymbolRef, site: Place, { certain, confidence, why }: Reasoned): Row {
  const verdict = certain ? 'Certain' : `Uncertain, ${percent(confidence)}`;
  const description = symbol.kind === 'module' ? `top level · line ${site.line}` : shortPlace(site);
  const row = {
    ...symbolRow(symbol),
    description,
    tooltip: [symbol.qualifiedName, `${verdict}: ${why}`, fullPlace(site)],
    place: site,
  };
  return certain ? row : markUncertain(row, confidence);
}

export function markUncertain(row: Row, confidence: number): Row {
  const description = `${percent(confidence)} sure · ${row.description ?? ''}`;
  return { ...row, icon: 'question', color: WARNING_COLOR, description };
}

/** No row for no children. */
export function groupRows(row: Omit<Row, 'children'>, children: Row[]): Row[] {
  return children.length ? [{ ...row, children: () => children }] : [];
}

export function noteRow(key: string, label: string): Row {
  return { key, label: '', description: label, icon: 'info', tooltip: [label] };
}

/** These have rows of their own, which can act on them. */
const SHOWN_ELSEWHERE = new Set(['left-out', 'truncated']);

/** One closed row for all of an answer's doubts: always there, never in the way. */
export function doubtRows(doubts: Doubt[]): Row[] {
  const messages = [
    ...new Set(doubts.filter(({ code }) => !SHOWN_ELSEWHERE.has(code)).map(({ message }) => message)),
  ];
  return groupRows(
    {
      key: 'doubts',
      label: count(messages.length, 'doubt'),
      description: 'why this may be incomplete',
      icon: 'info',
      tooltip: ['Why this may be wrong or incomplete', ...messages],
    },
    messages.map((message) => ({ key: message, label: message, icon: 'dash', tooltip: ['', message] })),
  );
}

const PAGE_SIZE = 200;

/** How much of each list the user has asked for. Lists are asked for from their start, so pages never overlap. */
export class Limits {
  private readonly raised = new Map<string, number>();

  of(list: string): number {
    return this.raised.get(list) ?? PAGE_SIZE;
  }

  moreRows(list: string, { shown, total }: Page<unknown>): Row[] {
    if (shown >= total) return [];
    return [
      {
        key: 'more',
        label: 'Load more',
        description: `showing ${shown.toLocaleString('en')} of ${total.toLocaleString('en')}`,
        icon: 'ellipsis',
        action: () => this.raised.set(list, this.of(list) * 2),
      },
    ];
  }
}

/** Whether a view follows guesses below the minimum confidence, which it does only on request. */
export class WeakGuesses {
  private followed = false;

  get minConfidence(): number | undefined {
    return this.followed ? 0 : undefined;
  }

  offerRows(leftOut: number): Row[] {
    if (!leftOut) return [];
    return [
      {
        key: 'weak',
        label: `${leftOut.toLocaleString('en')} left out`,
        description: 'follow weak guesses',
        icon: 'eye-closed',
        tooltip: [
          'Left out',
          'Only guesses below the minimum confidence lead to these. Click to follow them.',
        ],
        action: () => (this.followed = true),
      },
    ];
  }

  undoRows(): Row[] {
    if (!this.followed) return [];
    const action = () => (this.followed = false);
    return [
      {
        key: 'undo-weak',
        label: 'Following weak guesses',
        description: 'leave them out',
        icon: 'eye',
        action,
      },
    ];
  }
}
