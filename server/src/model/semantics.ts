/** The rules in which languages differ once their syntax is read. The linker knows nothing else of them. */
export interface Semantics {
  /** Names that mean something without an import. */
  builtins: ReadonlySet<string>;
}
