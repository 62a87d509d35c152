/** Joins a capture's rows to the graph's tests, and gives the cases of one test one id. */
import type { ReadRow } from '../../model/readings';
import type { GraphSymbol, Snapshot, SourceFile } from '../../model/snapshot';

export interface FoundTest {
  id: string;
  path?: string;
  symbol?: GraphSymbol;
  perFile?: true;
}

/** What a table or a template puts into a title. */
const PLACEHOLDER = /%[sdifjoOp#$]|\$\{[^}]*\}|\$[\w.]+/g;
const SEPARATORS = / > |::|[\s.]+/g;
/** Parameters in brackets, perhaps with the name of a group; a subtest; a numbered case. */
const CASES = [/(?<=\w)\[.*\](?:@[^\]]*)?$/s, /(?<=^\w+)\/.*$/s, /::case_\d+\w*$/];

const spaced = (name: string): string => name.replaceAll(SEPARATORS, ' ').trim();
/** LCOV's own tools allow only these characters in a name. */
const flattened = (name: string): string => name.replaceAll(/[\W_]+/g, '_').replaceAll(/^_|_$/g, '');
const withoutCase = (name: string): string =>
  CASES.reduce((rest, pattern) => rest.replace(pattern, ''), name);

function patternOf(template: string): RegExp | undefined {
  const parts = template.split(PLACEHOLDER).map((part) => part.replaceAll(SEPARATORS, ' '));
  const escaped = parts.map((part) => part.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('%%', '%'));
  return parts.length > 1 ? new RegExp(`^${escaped.join('.*')}$`, 's') : undefined;
}

/** The file that a row's id names, if it has the form `path::name` or is a path. */
export function pathOfRow({ id, path }: ReadRow): string | undefined {
  const [head = ''] = id.split('::', 1);
  return path ?? (/\.\w+$/.test(head) ? head : undefined);
}

/** One file's tests, by the ways in which runners spell them. */
class FileTests {
  readonly all: GraphSymbol[];
  private readonly byName = new Map<string, GraphSymbol>();
  private readonly templates: [RegExp, GraphSymbol][] = [];

  constructor(symbols: readonly GraphSymbol[]) {
    this.all = symbols.filter(({ kind }) => kind === 'test');
    for (const symbol of symbols.filter(({ callable, kind }) => callable || kind === 'test')) {
      this.byName.set(spaced(symbol.qualifiedName), symbol);
      const pattern = symbol.kind === 'test' && patternOf(symbol.qualifiedName);
      if (pattern) this.templates.push([pattern, symbol]);
    }
    // Of two templates that fit, the one with more fixed text is meant.
    this.templates.sort(([a], [b]) => b.source.length - a.source.length);
  }

  at(line: number): GraphSymbol | undefined {
    return this.all.findLast(({ startLine, endLine }) => startLine <= line && line <= endLine);
  }

  exactly(name: string): GraphSymbol | undefined {
    return this.byName.get(spaced(name));
  }

  byTemplate(name: string): GraphSymbol | undefined {
    return this.templates.find(([pattern]) => pattern.test(spaced(name)))?.[1];
  }

  /** One side may leave out the modules or suites around the test. */
  byEnd(name: string): GraphSymbol | undefined {
    const wanted = ` ${spaced(name)}`;
    const [found, other] = this.all.filter(({ qualifiedName }) => {
      const own = ` ${spaced(qualifiedName)}`;
      return wanted.endsWith(own) || own.endsWith(wanted);
    });
    return other ? undefined : found;
  }
}

export class TestFinder {
  private readonly files = new Map<string, FileTests>();
  private bySpelling: Map<string, GraphSymbol[]> | undefined;

  /** `fileOf` joins a path as the capture spells it. `families` are those of the code that it measured. */
  constructor(
    private readonly snapshot: Snapshot,
    private readonly fileOf: (written: string) => SourceFile | undefined,
    private readonly families: ReadonlySet<string>,
  ) {}

  find(row: ReadRow): FoundTest {
    const written = pathOfRow(row);
    const file = written === undefined ? undefined : this.fileOf(written);
    const hasPath = written !== undefined && row.id.startsWith(written);
    const name = hasPath ? row.id.slice(written.length + '::'.length) : row.id;
    if (!file) {
      if (row.path !== undefined) return { id: row.id, perFile: row.perFile };
      return hasPath && name ? { id: `${written}::${withoutCase(name)}` } : this.byNameAlone(row.id);
    }
    const { path, relativePath } = file;
    if (row.perFile ?? name === '')
      return { id: relativePath, path, symbol: this.snapshot.graph.symbolsIn(path)[0], perFile: true };
    const found =
      row.path === undefined ? this.byName(path, name) : { name, symbol: this.byPlace(path, row, name) };
    return { id: `${relativePath}::${found.name}`, path, symbol: found.symbol };
  }

  private testsIn(path: string): FileTests {
    let tests = this.files.get(path);
    if (!tests) this.files.set(path, (tests = new FileTests(this.snapshot.graph.symbolsIn(path))));
    return tests;
  }

  private byPlace(path: string, { line, declaredAt }: ReadRow, name: string): GraphSymbol | undefined {
    const tests = this.testsIn(path);
    const there = line === undefined ? undefined : tests.at(line);
    // Lines move when a file is edited. Names do not, but several tests may share one.
    const named = tests.exactly(name);
    if (named && named.qualifiedName !== there?.qualifiedName) return named;
    const other = declaredAt && this.fileOf(declaredAt.path);
    return there ?? (other ? this.testsIn(other.path).at(declaredAt.line) : tests.byEnd(name));
  }

  private byName(path: string, written: string): { name: string; symbol?: GraphSymbol } {
    const tests = this.testsIn(path);
    const whole = tests.exactly(written);
    if (whole) return { name: written, symbol: whole };
    const name = withoutCase(written);
    const symbol = tests.exactly(name) ?? this.inherited(path, name) ?? tests.byEnd(name);
    const template = symbol ? undefined : tests.byTemplate(written);
    return template ? { name: this.titlesOf(template).join(' > '), symbol: template } : { name, symbol };
  }

  /** A runner names an inherited test after the class that runs it. */
  private inherited(path: string, name: string): GraphSymbol | undefined {
    const { graph, testReach } = this.snapshot;
    const [, type, own = ''] = /^(.*) (\S+)$/.exec(spaced(name)) ?? [];
    const heir = graph.symbolsIn(path).find((it) => it.kind === 'class' && spaced(it.qualifiedName) === type);
    const isInherited = (it: GraphSymbol): boolean =>
      it.kind === 'test' && testReach.heirsOf(it).some(({ id }) => id === heir?.id);
    return heir && graph.symbolsEndingIn(own).find(isInherited);
  }

  private titlesOf(symbol: GraphSymbol | undefined): string[] {
    if (!symbol || symbol.id === symbol.path) return [];
    return [...this.titlesOf(this.snapshot.graph.parentOf(symbol)), symbol.name];
  }

  /** A name such as `tests.test_cart.TestCart.test_total`, `TestTotal` or `tests_test_cart_py__test_total`. */
  private byNameAlone(written: string): FoundTest {
    const id = withoutCase(written);
    const [found, other] = this.spelled(written) ?? this.spelled(id) ?? [];
    const file = found && !other ? this.snapshot.files.get(found.path) : undefined;
    if (!found || !file) return { id };
    const titles = this.titlesOf(found);
    if (titles.length === 0) return { id: file.relativePath, path: file.path, symbol: found, perFile: true };
    const isTitle =
      titles.some((title) => /\W/.test(title)) || this.snapshot.graph.parentOf(found)?.kind === 'test';
    return {
      id: `${file.relativePath}::${titles.join(isTitle ? ' > ' : '::')}`,
      path: file.path,
      symbol: found,
    };
  }

  /** A name may start with packages that are no folders here, so its ends are tried too, the longest first. */
  private spelled(name: string): GraphSymbol[] | undefined {
    this.bySpelling ??= this.spellings();
    const parts = name.split(/::|[./]/);
    for (const at of parts.keys()) {
      const found = this.bySpelling.get(flattened(parts.slice(at).join('.')));
      if (found && (at === 0 || found[0]?.kind === 'test')) return found;
    }
    return undefined;
  }

  private spellings(): Map<string, GraphSymbol[]> {
    const spellings = new Map<string, GraphSymbol[]>();
    const add = (symbol: GraphSymbol, ...ways: string[][]): void => {
      const keys = ways.flatMap((parts) => parts.map((_, at) => flattened(parts.slice(at).join('.'))));
      for (const key of new Set(keys)) if (!spellings.get(key)?.push(symbol)) spellings.set(key, [symbol]);
    };
    for (const { path, relativePath, family, role } of this.snapshot.files.values()) {
      if (!this.families.has(family)) continue;
      const [whole, stem] = [relativePath.split('/'), relativePath.replace(/\.\w+$/, '').split('/')];
      const [module] = this.snapshot.graph.symbolsIn(path);
      if (module && role.test) add(module, whole);
      for (const test of this.testsIn(path).all) {
        const titles = this.titlesOf(test);
        add(test, [...whole, ...titles], [...stem, ...titles]);
      }
    }
    return spellings;
  }
}
