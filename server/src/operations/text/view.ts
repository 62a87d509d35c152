import { callersTitle } from '../../analysis/links';
import type { Filter } from '../../analysis/outcome';
import { fileOf, titleOf, workspacePath } from '../../analysis/refs';
import { shortened } from '../../analysis/words';
import { linesOf } from '../../common/text';
import type { Place, SymbolRef } from '../../model/answer';
import type { FileRef } from '../../model/results';
import type { Snapshot } from '../../model/snapshot';
import { readSaved } from '../saved-text';

export type Tone = 'strong' | 'faint' | 'doubtful';
export interface Span {
  tone: Tone;
  text: string;
}
/** A list's parts are set two spaces apart, and its empty parts are dropped. */
export type Line = string | Span | { indent: number; parts: (string | Span)[] };

export const strong = (text: string): Span => ({ tone: 'strong', text });
export const faint = (text: string): Span => ({ tone: 'faint', text });
export const doubtful = (text: string): Span => ({ tone: 'doubtful', text });
export const row = (indent: number, ...parts: (string | Span)[]): Line => ({ indent, parts });

/** A blank line, a title and its rows; nothing without rows. */
export function section(title: string, rows: Line[]): Line[] {
  return rows.length > 0 ? ['', strong(title), ...rows] : [];
}

/** Control characters, and those that reorder text or break a line. */
const ACTIVE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** File names and source come from the repository, and must not drive a terminal or forge a line of output. */
export function inert(text: string): string {
  return text.replace(ACTIVE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export type Paint = (span: Span) => string;

export function render(lines: readonly Line[], paint: Paint = (span) => span.text): string {
  const show = (part: string | Span) =>
    typeof part === 'string' ? inert(part) : part.text && paint({ ...part, text: inert(part.text) });
  const shown = lines.map((line) =>
    typeof line === 'object' && 'parts' in line
      ? '  '.repeat(line.indent) + line.parts.map(show).filter(Boolean).join('  ')
      : show(line),
  );
  return shown.join('\n');
}

export function beliefNote(belief: { certain: boolean; confidence: number; evidence?: string }): Span {
  const percent = belief.confidence < 0.005 ? '<1%' : `${Math.min(99, Math.round(belief.confidence * 100))}%`;
  const basis = belief.evidence ? `${belief.evidence}, ${percent}` : percent;
  return doubtful(belief.certain ? '' : `uncertain (${basis})`);
}

const SOURCE_WIDTH = 100;

/** Spells out places and symbols, and quotes their source. */
export class View {
  private readonly sources = new Map<string, string[]>();

  constructor(private readonly snapshot: Snapshot) {}

  path(file: FileRef): string {
    return workspacePath(this.snapshot, file);
  }

  /** In the form that a `<symbol>` argument takes. */
  place(place: Place): string {
    return `${this.path(place)}:${place.line}`;
  }

  name(symbol: Pick<SymbolRef, 'kind' | 'id' | 'qualifiedName' | 'name'>): string {
    if (symbol.kind === 'module') return '(top level)';
    return symbol.kind === 'test' ? `"${shortened(symbol.name, 100)}"` : shortened(symbol.qualifiedName, 100);
  }

  nameOfId(id: string): string {
    const symbol = this.snapshot.graph.symbolById(id);
    return symbol && symbol.kind !== 'module' ? this.name(symbol) : id;
  }

  callersOf({ id }: SymbolRef, filter: Filter): string {
    const symbol = this.snapshot.graph.symbolById(id);
    return symbol && symbol.kind !== 'module' ? callersTitle(this.snapshot, symbol, filter) : '';
  }

  heading(symbol: SymbolRef): Line {
    const place = symbol.kind === 'module' ? '' : this.place(symbol);
    return row(0, strong(shortened(titleOf(symbol), 200)), faint(symbol.kind), place);
  }

  /** The line at a place, cut to show the column. Empty when the file is no longer what was indexed. */
  source(place: Place): string {
    const line = this.linesIn(this.path(place))[place.line - 1] ?? '';
    const indent = line.length - line.trimStart().length;
    const from = place.column - indent > SOURCE_WIDTH - 20 ? place.column - 40 : 0;
    const text = line
      .slice(from, from + indent + 2 * SOURCE_WIDTH)
      .trim()
      .replaceAll('\t', ' ');
    return shortened(from > 0 ? `…${text}` : text, SOURCE_WIDTH);
  }

  private linesIn(path: string): string[] {
    let lines = this.sources.get(path);
    if (!lines) {
      const file = fileOf(this.snapshot, path);
      const saved = readSaved(file.absolutePath);
      lines = saved?.hash === file.hash ? linesOf(saved.text) : [];
      this.sources.set(path, lines);
    }
    return lines;
  }
}
