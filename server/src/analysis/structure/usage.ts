/** Who certainly uses and calls whom, among the code in scope that no tool wrote. */
import { addTo } from '../../common/collections';
import type { Scope } from '../../model/answer';
import type { GraphSymbol, Snapshot, SourceFile } from '../../model/snapshot';
import { isInScope } from '../refs';
import { reopenedBy } from './dependencies';

export class Usage {
  /** A symbol's own body and members are not among its users. */
  readonly users = new Map<GraphSymbol, Set<GraphSymbol>>();
  readonly callers = new Map<GraphSymbol, Set<GraphSymbol>>();
  readonly callees = new Map<GraphSymbol, Set<GraphSymbol>>();
  /** By path, the symbols of other files that a file uses. */
  readonly borrowed = new Map<string, Set<GraphSymbol>>();

  constructor(snapshot: Snapshot, files: readonly SourceFile[], scope: Scope) {
    const { graph } = snapshot;
    const paths = new Set(files.map(({ path }) => path));
    const isInside = (inner: GraphSymbol | undefined, outer: GraphSymbol): boolean =>
      inner?.path === outer.path && (inner === outer || isInside(graph.parentOf(inner), outer));
    // A parameter's type, or a local variable's, is used by the function.
    const userOf = (symbol: GraphSymbol): GraphSymbol => {
      const parent = symbol.callable ? undefined : graph.parentOf(symbol);
      return parent?.callable ? parent : symbol;
    };
    for (const file of files) {
      const { path } = file;
      const isReopened = reopenedBy(snapshot, file);
      graph.walkCertain((from, to, isCall) => {
        if (!paths.has(to.path) || !isInScope(snapshot, from, scope) || !isInScope(snapshot, to, scope))
          return;
        if (to.path !== path && isReopened(to)) return;
        if (to.path !== path) addTo(this.borrowed, path, to);
        if (isCall && to.callable && to !== from) addTo(this.callees, from, to);
        if (isInside(from, to)) return;
        addTo(this.users, to, userOf(from));
        if (isCall) addTo(this.callers, to, userOf(from));
      }, path);
    }
  }

  /** Many users in one file count for less than as many all over. */
  weightOf(symbol: GraphSymbol): number {
    return (this.users.get(symbol)?.size ?? 0) * this.spread(symbol);
  }

  /** How many files have a user of it. */
  spread(symbol: GraphSymbol): number {
    return new Set(Array.from(this.users.get(symbol) ?? [], ({ path }) => path)).size;
  }
}
