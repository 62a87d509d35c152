/** What the views show, as plain data, so that it can be built and tested without an editor. */
import type { Finding, Place, SymbolKind, SymbolRef } from '../../../server/src/model/protocol';
import { fullPlace, percent, shortPlace } from '../text';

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
  finding?: Finding;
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
    // Inside a test, the qualified name starts with titles that would push the name out of sight.
    label:
      symbol.kind === 'test' || (symbol.inTest && symbol.qualifiedName.includes(' '))
        ? symbol.name
        : symbol.qualifiedName,
    description: shortPlace(symbol),
    icon: iconOf(symbol.kind),
    tooltip: [symbol.qualifiedName, fullPlace(symbol)],
    place: symbol,
    symbol,
  };
}

export interface Reasoned {
  /** The tooltip's heading: the two ends, the one that depends first. */
  ends: [string, string];
  certain: boolean;
  confidence: number;
  why: string;
}

/** A symbol at one end of a link. An uncertain one differs in icon and in words, not only in colour. */
export function linkedRow(symbol: SymbolRef, site: Place, { ends, certain, confidence, why }: Reasoned): Row {
  const verdict = certain ? 'Certain' : `Uncertain, ${percent(confidence)}`;
  const description = symbol.kind === 'module' ? `top level · line ${site.line}` : shortPlace(site);
  const row = {
    ...symbolRow(symbol),
    description,
    tooltip: [ends.join(' → '), `${verdict}: ${why}`, fullPlace(site)],
    place: site,
  };
  return certain ? row : markUncertain(row, confidence);
}

export function markUncertain(row: Row, confidence: number): Row {
  const description = `${percent(confidence)} sure · ${row.description ?? ''}`;
  return { ...row, icon: 'question', color: WARNING_COLOR, description };
}

/** A group's size. `cut` says that a cap may have left some of it out. */
export function sizeOf(items: { certain: boolean }[], cut: boolean): string {
  const uncertain = items.filter(({ certain }) => !certain).length;
  const doubtful = uncertain > 1 && uncertain === items.length ? 'all' : uncertain;
  return `${items.length}${cut ? ' so far' : ''}${uncertain ? ` (${doubtful} uncertain)` : ''}`;
}

/** No row for no children. */
export function groupRows(row: Omit<Row, 'children'>, children: Row[]): Row[] {
  return children.length ? [{ ...row, children: () => children }] : [];
}

export function noteRow(key: string, label: string): Row {
  return { key, label: '', description: label, icon: 'info', tooltip: [label] };
}
