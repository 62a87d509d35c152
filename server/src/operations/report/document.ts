/** A page that can be written as Markdown or as HTML. A plain string is Callscope's own; all else is escaped as data. */

export type Inline =
  | string
  /** A name or a path. */
  | { code: string }
  /** A sentence with names in it. */
  | { sentence: string }
  /** A word that ranks something. */
  | { mark: 'high' | 'medium' | 'low' }
  /** A figure, with its share of the largest in its column. */
  | { figure: string; share: number }
  /** Lesser text, on a line of its own where there can be one. */
  | { aside: Inline[] }
  /** The colour of a slice of the chart. */
  | { swatch: number };

export interface Column {
  title: string;
  /** Text, unless this says otherwise. */
  holds?: 'number' | 'figure';
}

export type Block =
  | { heading: string }
  | { paragraph: Inline[] }
  | { list: Inline[][] }
  | { columns: Column[]; rows: Inline[][][] }
  /** Hidden until the reader opens it. */
  | { label: string; folded: Block }
  /** Parts of a whole. Only HTML draws it, so a table must say the same. */
  | { slices: { label: string; size: number }[]; rest: number };

export interface Document {
  subject: string;
  summary: string;
  figures: { value: string; label: string }[];
  sections: { title: string; blocks: Block[] }[];
}

/** A sentence's own words at even places, and the commands that it quotes at odd ones. */
export const aroundCommands = (sentence: string): string[] => sentence.split(/`((?:callscope|git) [^`]+)`/);
