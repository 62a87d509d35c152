import type { SymbolKind } from './answer';

export interface GraphSymbol {
  /** Its number in the graph. Differs from run to run, so never order by it. */
  node: number;
  id: string;
  name: string;
  qualifiedName: string;
  kind: SymbolKind;
  /** For a route whose router is mounted in several places, its names in the others. */
  otherNames?: readonly string[];
  /** A workspace path. */
  path: string;
  line: number;
  column: number;
  startLine: number;
  endLine: number;
  /** Whether it is a function, method, constructor or accessor, or the declaration of one. */
  callable: boolean;
}
