/** What linking learns of a file for framework rules. Names are dotted, and several spellings have spaces between them. */

/** What a workspace decorator does with what it is given. */
export type Handling = 'wraps' | 'registers';

export interface FileLabels {
  /** The first spelling is as written. `target` is the node of its declaration in the workspace, or `NO_NODE`. */
  annotations?: [node: number, spellings: string, line: number, target: number][];
  /** The direct bases that are not in the workspace. The spellings are empty for one that has no name. */
  bases?: [node: number, spellings: string][];
  /** The functions that may serve as decorators, where it is plain what they do. */
  decorators?: [node: number, handling: Handling][];
  /** Symbols that the module exports under another name than their own. */
  aliases?: [node: number, name: string][];
  /** The frameworks that its imports switch on. */
  frameworks?: string[];
}
