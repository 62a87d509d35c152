/** The rows and columns of a coverage matrix, by their numbers, as answers name them. */
import type { Scope } from '../../model/answer';
import type { Coverage } from '../../model/coverage';
import type { FunctionRef, TestRef } from '../../model/modes';
import type { GraphSymbol, Snapshot } from '../../model/snapshot';
import { isInTest, symbolRef } from '../refs';
import { type Named, Vocabulary } from './labels';

/** An id's path, and the name after it. */
function partsOf(id: string): Named {
  const [, path, name] = /^(.*?)(?:#|::)(.*)$/s.exec(id) ?? [];
  return { name: name ?? id, path };
}

export class CoverageMatrix {
  /** The columns that the scope leaves out. */
  readonly leftOut = new Set<number>();
  private known?: { functions: Vocabulary; tests: Vocabulary };

  constructor(
    readonly snapshot: Snapshot,
    readonly coverage: Coverage,
    scope: Scope,
  ) {
    if (scope === 'production')
      for (const column of coverage.functions.keys()) if (this.isHelper(column)) this.leftOut.add(column);
  }

  isHelper(column: number): boolean {
    const symbol = this.coverage.functions[column]?.symbol;
    if (symbol) return isInTest(this.snapshot, symbol);
    return this.snapshot.files.get(this.functionNamed(column).path ?? '')?.role.test ?? false;
  }

  /** The columns of the functions that are written inside a test. */
  partsOfTests(): number[] {
    const { graph } = this.snapshot;
    const tests = new Set(
      this.coverage.tests.flatMap(({ symbol, perFile }) => (perFile ? [] : (symbol?.id ?? []))),
    );
    const isInside = (it: GraphSymbol | undefined): boolean =>
      !!it && (tests.has(it.id) || isInside(graph.parentOf(it)));
    return this.coverage.functions.flatMap(({ symbol }, column) => (isInside(symbol) ? column : []));
  }

  rows(): (readonly number[])[] {
    const { leftOut } = this;
    return this.coverage.tests.map(({ functions }) =>
      leftOut.size > 0 ? functions.filter((column) => !leftOut.has(column)) : functions,
    );
  }

  functionsRunBy(row: number): number {
    return this.coverage.tests[row]?.functions.filter((column) => !this.leftOut.has(column)).length ?? 0;
  }

  functionNamed(column: number): Named {
    const { id = '', symbol } = this.coverage.functions[column] ?? {};
    return symbol ? { name: symbol.qualifiedName, path: symbol.path } : partsOf(id);
  }

  functionRef(column: number): FunctionRef {
    const { id = '', symbol } = this.coverage.functions[column] ?? {};
    if (symbol) return symbolRef(this.snapshot, symbol);
    const { name } = partsOf(id);
    return { id, name: name.slice(name.lastIndexOf('.') + 1), qualifiedName: name };
  }

  testId(row: number): string {
    return this.coverage.tests[row]?.id ?? '';
  }

  testRef(row: number): TestRef {
    const symbol = this.coverage.tests[row]?.symbol;
    return { id: this.testId(row), ...(symbol && { symbol: symbolRef(this.snapshot, symbol) }) };
  }

  get vocabularies(): { functions: Vocabulary; tests: Vocabulary } {
    const { functions, tests } = this.coverage;
    return (this.known ??= {
      functions: new Vocabulary(functions.map((_, column) => this.functionNamed(column))),
      tests: new Vocabulary(tests.map(({ id, path }) => ({ ...partsOf(id), ...(path && { path }) }))),
    });
  }
}
