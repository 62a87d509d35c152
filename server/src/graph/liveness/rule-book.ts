/** The rules that apply to a file, compiled. */
import picomatch from 'picomatch';
import type { Language } from '../../model/language';
import type { IndexedFile, LinkedSymbol } from '../../model/linked';
import { dottedMatcher, plainMatcher } from '../../model/name-patterns';
import type { Globs, Match, Rule } from '../../model/rules';
import { SETTINGS_FILE, type Root } from '../../model/settings';
import type { Structure } from '../structure';

export type Pattern = (segments: readonly string[]) => boolean;
type FileTest = (file: IndexedFile) => boolean;

export interface Test extends Pick<Match, 'kind' | 'public' | 'outsideBase'> {
  annotated?: Pattern;
  extends?: Pattern;
  named?: (name: string) => boolean;
  has?: (name: string) => boolean;
  exported?: (name: string) => boolean;
  files?: FileTest;
  spelledIn?: FileTest;
  within?: Test;
  base?: Test;
}

export interface CompiledRule extends Test {
  is: Rule['is'];
  reason: string;
}

function fileTest(globs: Globs, fromPackage: boolean): FileTest {
  const all = [globs].flat();
  const matcher = (list: string[]): ((path: string) => boolean) =>
    list.length > 0 ? picomatch(list, { dot: true }) : () => false;
  const anywhere = matcher(all.filter((it) => !it.startsWith('/')).map((it) => `**/${it}`));
  const tied = matcher(all.filter((it) => it.startsWith('/')).map((it) => it.slice(1)));
  return ({ relativePath, role: { packageFolder } }) =>
    anywhere(relativePath) ||
    tied(packageFolder ? relativePath.slice(packageFolder.length + 1) : relativePath) ||
    (!fromPackage && tied(relativePath));
}

/** A user's globs may also start at the root. */
function compile(match: Match, isBuiltIn: boolean): Test {
  const optional = <T, R>(value: T | undefined, make: (value: T) => R): R | undefined =>
    value === undefined ? undefined : make(value);
  return {
    kind: match.kind,
    public: match.public,
    outsideBase: match.outsideBase,
    annotated: optional(match.annotated, dottedMatcher),
    extends: optional(match.extends, dottedMatcher),
    named: optional(match.named, plainMatcher),
    has: optional(match.has, plainMatcher),
    exported: optional(match.exported, plainMatcher),
    files: optional(match.files, (it) => fileTest(it, isBuiltIn)),
    spelledIn: optional(match.spelledIn, (it) => fileTest(it, isBuiltIn)),
    within: optional(match.within, (it) => compile(it, isBuiltIn)),
    base: optional(match.base, (it) => compile(it, isBuiltIn)),
  };
}

const compiled = new WeakMap<Rule, CompiledRule>();

function compiledRule(rule: Rule, isBuiltIn: boolean): CompiledRule {
  const reason = rule.reason ?? (isBuiltIn ? 'run by a framework' : `named by a rule in ${SETTINGS_FILE}`);
  const result = compiled.get(rule) ?? { ...compile(rule, isBuiltIn), is: rule.is, reason };
  compiled.set(rule, result);
  return result;
}

const testsIn = (test: Test | undefined): Test[] =>
  test ? [test, ...testsIn(test.within), ...testsIn(test.base)] : [];

/** Finds all the patterns that a list of spellings fits. Few lists are distinct, so each is tried once. */
class PatternIndex {
  private readonly known = new Map<string, readonly Pattern[]>();

  constructor(private readonly patterns: readonly Pattern[]) {}

  fitting(spellings: string): readonly Pattern[] {
    let found = this.known.get(spellings);
    if (!found) {
      const names = spellings.split(' ').map((name) => name.split('.'));
      found = spellings ? this.patterns.filter((pattern) => names.some(pattern)) : [];
      this.known.set(spellings, found);
    }
    return found;
  }
}

export class RuleBook {
  readonly annotations: PatternIndex;
  readonly bases: PatternIndex;
  /** The rules that go by strings elsewhere, and so are tried apart. */
  readonly spelled: readonly CompiledRule[];
  readonly inertBases: readonly CompiledRule[];
  /** The rules for members of certain symbols, and those for any symbol. */
  readonly inner: readonly CompiledRule[];
  readonly outer: readonly CompiledRule[];
  private readonly memberTests: readonly ((name: string) => boolean)[];
  private readonly askedNames = new Map<string, boolean>();
  private readonly members = new WeakMap<Structure, Map<number, string[]>>();
  /** The annotations that rules know as marks of a class with special members. */
  readonly classMarks: ReadonlySet<Pattern>;

  constructor(rules: readonly CompiledRule[]) {
    const tests = rules.flatMap(testsIn);
    this.annotations = new PatternIndex(tests.flatMap((it) => it.annotated ?? []));
    this.bases = new PatternIndex(tests.flatMap((it) => it.extends ?? []));
    this.classMarks = new Set(rules.flatMap((it) => it.within?.annotated ?? []));
    this.spelled = rules.filter((it) => it.spelledIn);
    this.inertBases = rules.filter((it) => it.is === 'inert' && it.extends);
    const rest = rules.filter((it) => !this.spelled.includes(it) && !this.inertBases.includes(it));
    this.inner = rest.filter((it) => it.within);
    this.outer = rest.filter((it) => !it.within);
    this.memberTests = tests.flatMap((it) => it.has ?? []);
  }

  /** The names of the symbol's members that some `has` asks for. */
  memberNames(structure: Structure, { node }: LinkedSymbol): readonly string[] {
    let known = this.members.get(structure);
    if (!known) this.members.set(structure, (known = new Map<number, string[]>()));
    const names =
      known.get(node) ??
      structure
        .childrenOf(node)
        .map(({ name }) => name)
        .filter(this.isAsked);
    known.set(node, names);
    return names;
  }

  private readonly isAsked = (name: string): boolean => {
    const asked = this.askedNames.get(name) ?? this.memberTests.some((test) => test(name));
    this.askedNames.set(name, asked);
    return asked;
  };
}

const booksByRoot = new WeakMap<Root, WeakMap<Language, Map<string, RuleBook>>>();

/** The same book for the same rules. The user's come first, so that their reasons are the ones shown. */
function bookOf(root: Root, language: Language, active: ReadonlySet<string>): RuleBook {
  const frameworks = (language.frameworks ?? []).filter(
    ({ name, packages, imports }) => (packages ?? imports) === undefined || active.has(name),
  );
  const byLanguage = booksByRoot.get(root) ?? new WeakMap<Language, Map<string, RuleBook>>();
  const books = byLanguage.get(language) ?? new Map<string, RuleBook>();
  booksByRoot.set(root, byLanguage.set(language, books));
  const key = frameworks.map(({ name }) => name).join();
  const book =
    books.get(key) ??
    new RuleBook([
      ...(root.settings.rules ?? []).map((rule) => compiledRule(rule, false)),
      ...frameworks.flatMap(({ rules }) => rules.map((rule) => compiledRule(rule, true))),
    ]);
  books.set(key, book);
  return book;
}

const NO_RULES = new RuleBook([]);

/** Each file's book. A framework is on throughout a package whose manifests name it, or one of whose files imports it. */
export function booksOf(files: readonly IndexedFile[], languages: readonly Language[]): RuleBook[] {
  interface Package {
    active: Set<string>;
    declared?: string;
    books: Map<string, RuleBook>;
  }
  const byRoot = new Map<Root, Map<string | undefined, Package>>();
  const packages = files.map(({ root, role, linked }) => {
    let inRoot = byRoot.get(root);
    if (!inRoot) byRoot.set(root, (inRoot = new Map<string | undefined, Package>()));
    let own = inRoot.get(role.packageFolder);
    if (!own) inRoot.set(role.packageFolder, (own = { active: new Set(), books: new Map() }));
    if (role.frameworks !== own.declared)
      for (const name of role.frameworks?.split(',') ?? []) own.active.add(name);
    own.declared = role.frameworks;
    for (const name of linked.labels?.frameworks ?? []) own.active.add(name);
    return own;
  });
  return files.map(({ root, languageId }, at) => {
    const own = packages[at];
    const known = own?.books.get(languageId);
    if (known) return known;
    const language = languages.find(({ id }) => id === languageId);
    const book = language && own ? bookOf(root, language, own.active) : NO_RULES;
    own?.books.set(languageId, book);
    return book;
  });
}
