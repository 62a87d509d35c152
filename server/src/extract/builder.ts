import {
  ANY_COUNT,
  extensionKey,
  Trait,
  UseKind,
  type AnnotationOf,
  type DeclarationKind,
  type FileFacts,
  type ReflectionOf,
} from '../model/facts';
import { CrossingsBuilder } from './crossings';
import {
  declared,
  either,
  mayHoldFunction,
  Scope,
  UNKNOWN,
  type Argument,
  type Draft,
  type DraftDeclaration,
  type DraftUse,
  type FieldAssignment,
  type Narrowing,
} from './draft';
import { Loads } from './loads';
import { SpelledNames } from './spelled-names';
import { LineMap, type Span, type SyntaxNode, type SyntaxTree } from './syntax';

/** Collects what a grammar's reader finds, in source order. `finish` turns it into FileFacts. */
export class FactsBuilder {
  readonly declarations: DraftDeclaration[] = [];
  readonly uses: DraftUse[] = [];
  readonly stores: [target: Draft, value: Draft][] = [];
  readonly assignments: { scope: Scope; name: string; value: Draft }[] = [];
  readonly fields: FieldAssignment[] = [];
  readonly imports: FileFacts['imports'] = [];
  readonly loads: Loads = new Loads(this);
  readonly reflections: ReflectionOf<Draft>[] = [];
  readonly annotations: AnnotationOf<Draft>[] = [];
  readonly strings = new SpelledNames();
  /** See `FileFacts.packages`. */
  readonly packages = new Set<string>();
  /** Text that other files can learn nothing from. */
  readonly hidden: Span[] = [];
  /** The trees of the scripts inside a file of markup. */
  readonly scripts: SyntaxNode[] = [];
  /** Routes, requests, tables and queries. */
  readonly crossings: CrossingsBuilder = new CrossingsBuilder(this);
  readonly lines: LineMap;
  readonly module: DraftDeclaration;
  readonly moduleScope = new Scope('module', undefined);
  publicNames: string[] | undefined;
  ambient = false;
  /** For a language's own way of saying so. The usual headers are noticed anyway. */
  generated = false;
  /** Whether other files can find the members of its module and of its open namespaces by name alone. */
  sharesMembers = false;

  scope = this.moduleScope;
  /** The declaration whose text is being read. */
  owner: DraftDeclaration;
  private narrowingFrames = 0;
  private readonly paths = new Set<string>();

  constructor(readonly tree: SyntaxTree) {
    this.lines = new LineMap(tree.text);
    const place: DraftDeclaration['place'] = [1, 1, 1, this.lines.lineAt(Math.max(0, tree.text.length - 1))];
    this.module = { index: 0, name: '', kind: 'module', traits: Trait.Symbol, parent: -1, place };
    this.declarations.push(this.module);
    this.owner = this.module;
  }

  /** Adds a local, a parameter or something anonymous. Binds no name. */
  declare(name: string, kind: DeclarationKind, traits = 0, parent = this.owner): DraftDeclaration {
    const declaration = { index: this.declarations.length, name, kind, traits, parent: parent.index };
    this.declarations.push(declaration);
    return declaration;
  }

  /** Makes a declaration a symbol, named at `name` and spanning `whole`. */
  publish(declaration: DraftDeclaration, name: Span, whole: Span): DraftDeclaration {
    const { lines } = this;
    const line = lines.lineAt(name.start);
    const endLine = lines.lineAt(Math.max(whole.start, whole.end - 1));
    declaration.place = [line, lines.columnAt(name.start, line), lines.lineAt(whole.start), endLine];
    declaration.whole = whole;
    declaration.traits |= Trait.Symbol;
    return declaration;
  }

  declareSymbol(name: SyntaxNode, kind: DeclarationKind, whole: Span, traits = 0): DraftDeclaration {
    return this.publish(this.declare(name.text, kind, traits), name, whole);
  }

  declarationOf(term: Draft | undefined): DraftDeclaration | undefined {
    return term?.op === 'declared' ? this.declarations[term.at] : undefined;
  }

  /** Makes `signature` an overload of `symbol`, and no symbol of its own. */
  mergeOverload(symbol: DraftDeclaration, signature: DraftDeclaration): void {
    symbol.overloads = [...(symbol.overloads ?? []), ...(signature.overloads ?? [signature.index])];
    signature.overloads = undefined;
    signature.traits &= ~Trait.Symbol;
    signature.mergedInto = symbol;
  }

  addMember(container: DraftDeclaration, key: string, meaning: Draft): void {
    (container.members ??= new Map<string, Draft>()).set(key, meaning);
  }

  /** Adds a meaning beside those that the key has, as for an overload or a build variant. */
  addAlternative(container: DraftDeclaration, key: string, meaning: Draft): void {
    const known = container.members?.get(key);
    const before = known?.op === 'either' ? known.args : known ? [known] : [];
    this.addMember(container, key, either([...before, meaning]));
  }

  /**
   * Starts a group of members for the type `type`, which may be declared in any file. `name` is that type's name,
   * dotted if it is nested, or `ANY_TYPE`.
   */
  declareExtension(name: string, type?: Draft): DraftDeclaration {
    const extension = this.declare(name, 'extension');
    extension.type = type;
    this.addAlternative(
      this.module,
      extensionKey(name.slice(name.lastIndexOf('.') + 1)),
      declared(extension),
    );
    return extension;
  }

  bind(name: string, declaration: DraftDeclaration, scope = this.scope): void {
    scope.bind(name, declared(declaration));
  }

  /** Reads inside `owner`, and inside `scope` when one is given. */
  within<T>(owner: DraftDeclaration, scope: Scope | undefined, read: () => T): T {
    const { owner: outerOwner, scope: outerScope } = this;
    this.owner = owner;
    this.scope = scope ?? outerScope;
    const result = read();
    if (scope?.narrowings && scope !== outerScope && scope.kind === 'function') this.narrowingFrames--;
    this.owner = outerOwner;
    this.scope = outerScope;
    return result;
  }

  inBlock<T>(read: () => T): T {
    return this.within(this.owner, new Scope('block', this.scope), read);
  }

  /** What `name` means here. Decided when the file is read, so later declarations count. */
  name(name: string, scope = this.scope): Draft {
    return { op: 'name', scope, name };
  }

  /** Gives a new value to whatever `name` turns out to mean here. */
  assign(name: string, value: Draft, scope = this.scope): void {
    this.assignments.push({ scope, name, value });
  }

  store(target: Draft, value: Draft): void {
    if (mayHoldFunction(value)) this.stores.push([target, value]);
  }

  import(specifier: string, style: FileFacts['imports'][number][1] = 'import'): Draft {
    const known = this.imports.findIndex(([text, how]) => text === specifier && how === style);
    return { op: 'module', at: known >= 0 ? known : this.imports.push([specifier, style]) - 1 };
  }

  use(kind: UseKind, term: Draft, at: Span, name: string, count = ANY_COUNT, passed?: Argument[]): Draft {
    this.uses.push({ kind, term, owner: this.owner, offset: at.start, name, count, passed });
    return term;
  }

  /** Records that `of` is asked for a member whose name is computed, and starts with `prefix`. */
  useComputed(of: Draft, prefix: string, at: Span): void {
    if (prefix) this.use(UseKind.Computed, { op: 'member', of, name: prefix }, at, '');
    else this.reflections.push({ among: 'members', of, line: this.lines.lineAt(at.start) });
  }

  /** Records a string that spells a path to `name`. One place for each name is enough. */
  notePath(name: string, at: Span): void {
    if (this.paths.size === this.paths.add(name).size) return;
    this.reflections.push({ among: 'paths', name, line: this.lines.lineAt(at.start) });
  }

  /**
   * Records a decorator, annotation or attribute, for framework rules to judge. `name` is as written, without
   * arguments. `term` is what that name means; with it, rules see through imports and aliases.
   */
  annotate(target: DraftDeclaration, name: string, at: Span, term = UNKNOWN): void {
    this.annotations.push([target.index, name, this.lines.lineAt(at.start), term]);
  }

  /** Offers a string literal, without its quotes. Dead code that it may name is never `certain`. */
  noteString(text: string, at: Span): void {
    this.strings.add(text, at.start);
  }

  /** From here to the end of the function, the name or member path may have a narrower type. */
  narrow(path: string, how: { type: Draft } | { guard: Draft }): void {
    const { frame } = this.scope;
    if (!frame.narrowings) this.narrowingFrames++;
    frame.narrowings ??= new Map<string, Narrowing>();
    const { types, guards } = frame.narrowings.get(path) ?? { types: [], guards: [] };
    frame.narrowings.set(
      path,
      'type' in how ? { types: [...types, how.type], guards } : { types, guards: [...guards, how.guard] },
    );
  }

  /** `term`, as the tests made so far on the text of `node` leave it. */
  narrowed(node: SyntaxNode, term: Draft): Draft {
    if (this.narrowingFrames === 0) return term;
    const path = node.text.replaceAll(/[?!]/g, '');
    let result = term;
    for (let scope: Scope | undefined = this.scope; scope; scope = scope.parent) {
      const narrowing = scope.narrowings?.get(path);
      if (narrowing?.guards.length) result = { op: 'guarded', of: result, args: narrowing.guards };
      if (narrowing?.types.length) result = either([result, ...narrowing.types]);
      if (scope.kind === 'function' && scope.bindings.has(path)) break;
    }
    return result;
  }
}
