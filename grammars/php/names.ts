/** Namespaces and `use`. A name is made absolute here, and then means the same in every file. */
import type { FactsBuilder } from '../../server/src/extract/builder';
import { builtin, first, member, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { typeKey } from '../../server/src/model/facts';
import { INSPECTING_FUNCTION } from './standard';

export type Space = 'class' | 'function' | 'const';

export const lastPart = (name: string): string => name.slice(name.lastIndexOf('\\') + 1);
const namespacePart = (name: string): string => name.slice(0, name.lastIndexOf('\\') + 1);

/** The key under which every file finds the definition. Only the last part of a constant's name has a case. */
export function keyOf(space: Space, absolute: string): string {
  if (space === 'const') return `const ${namespacePart(absolute).toLowerCase()}${lastPart(absolute)}`;
  return space === 'class' ? typeKey(absolute.toLowerCase()) : absolute.toLowerCase();
}

const shared = (key: string): Draft => ({ op: 'global', name: key });
const aliasKey = (space: Space, name: string): string =>
  `${space} ${space === 'const' ? name : name.toLowerCase()}`;

export class Names {
  /** Empty, or ends in a backslash. */
  namespace = '';
  /** The keys of what this file always defines. Another file's namesake cannot be loaded with it. */
  readonly own = new Set<string>();
  private readonly aliases = new Map<string, string>();
  private readonly terms = new Map<string, Draft>();

  constructor(private readonly facts: FactsBuilder) {}

  enter(namespace: SyntaxNode | undefined): void {
    this.namespace = namespace ? `${namespace.text}\\` : '';
    this.aliases.clear();
  }

  addImports(declaration: SyntaxNode): void {
    const prefix = declaration.childOfType('namespace_name')?.text;
    for (const clause of (declaration.child('body') ?? declaration).children) {
      if (clause.type !== 'namespace_use_clause' || !clause.first) continue;
      const has = (token: string): boolean => clause.has(token) || declaration.has(token);
      const space = has('function') ? 'function' : has('const') ? 'const' : 'class';
      const absolute = `${prefix ? `${prefix}\\` : ''}${clause.first.text}`.replace(/^\\/, '');
      this.aliases.set(aliasKey(space, clause.child('alias')?.text ?? lastPart(absolute)), absolute);
    }
  }

  /** Without a leading backslash. */
  absolute(written: string, space: Space = 'class'): string {
    if (written.startsWith('\\')) return written.slice(1);
    const end = written.indexOf('\\');
    if (end < 0) return this.aliases.get(aliasKey(space, written)) ?? this.namespace + written;
    const head = written.slice(0, end);
    if (head.toLowerCase() === 'namespace') return this.namespace + written.slice(end + 1);
    const imported = this.aliases.get(aliasKey('class', head));
    return imported ? imported + written.slice(end) : this.namespace + written;
  }

  /** `isLoaded` says that the code needs the class, so that the autoloader's choice among namesakes counts. */
  classAt(name: string, isLoaded = true): Draft {
    // Laravel makes a facade for any class whose name is given this prefix.
    const absolute = name.replace(/^Facades\\(?=\w+\\)/, '');
    const key = keyOf('class', absolute);
    return this.remembered(isLoaded ? key : `?${key}`, key, () => [
      ...(isLoaded ? [member(this.facts.import(absolute), key)] : []),
      shared(key),
      // A global name that is not PHP's own may be an alias of a class of the workspace.
      absolute.includes('\\') ? this.outside(absolute) : shared(typeKey(absolute)),
    ]);
  }

  /** A function or a constant. An unqualified name that its namespace lacks is the global one. */
  valueNamed(written: string, space: 'function' | 'const'): Draft {
    const absolute = this.absolute(written, space);
    const fallsBack = !written.includes('\\') && !this.aliases.has(aliasKey(space, written));
    const key = keyOf(space, absolute);
    return this.remembered(fallsBack ? `?${key}` : key, key, () => {
      const widest = fallsBack ? written : absolute;
      const keys = new Set([key, keyOf(space, widest)]);
      const isStandard = space === 'const' || INSPECTING_FUNCTION.test(widest);
      return [
        ...[...keys].map(shared),
        isStandard ? member(builtin('standard'), widest) : this.outside(widest),
      ];
    });
  }

  private remembered(id: string, key: string, lookups: () => Draft[]): Draft {
    let term = this.terms.get(id);
    if (!term) {
      term = this.own.has(key) ? this.facts.name(key, this.facts.moduleScope) : first(lookups());
      this.terms.set(id, term);
    }
    return term;
  }

  /** What the workspace does not define comes from a package or from PHP. A leading backslash marks a namespace. */
  private outside(absolute: string): Draft {
    return member(this.facts.import(`\\${namespacePart(absolute).slice(0, -1)}`), lastPart(absolute));
  }
}
