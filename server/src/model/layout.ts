/** Where the parts of a file lie, as offsets into its text, so that one can be taken out. */

export interface Span {
  start: number;
  end: number;
}

export interface Definition extends Span {
  /** Of its name. */
  line: number;
  column: number;
  name: string;
  /** For an overload signature, the line of the name of the symbol that it belongs to. */
  signatureOf?: number;
  /** The statements around it, and what must stand in their place when none is left. */
  block?: { statements: Span[]; placeholder: string };
}

/** One of the names that an import or a list of exports holds. */
export interface ListedName extends Span {
  /** What it is called where it comes from, and here. */
  original: string;
  local: string;
}

export interface NameList extends Span {
  names: ListedName[];
  /** Whether it gives the names to other files, and so is not just for this file's own use. */
  exports: boolean;
  /** The words that say where the names come from. None for the file's own. */
  source: string[];
  block?: Definition['block'];
}

export interface Layout {
  /** With their modifiers, attributes and the comments right above them. */
  definitions: Definition[];
  lists: NameList[];
  /** Every name in the code, outside comments and plain strings. */
  words: (Span & { text: string })[];
  errors: number;
}

export interface TextEdit extends Span {
  text: string;
}

/** By workspace path, each with the saved text that its edits apply to. Or why the code cannot be deleted. */
export type Deletion = { files: Map<string, { text: string; edits: TextEdit[] }> } | { refused: string };
