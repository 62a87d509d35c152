/** The Options API: methods and computed properties are members of the component, and `this` is one of its instances. */
import {
  declared,
  instance,
  member,
  perhaps,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
  type Scope,
} from '../../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../../server/src/extract/syntax';
import { Trait, UseKind } from '../../../server/src/model/facts';
import { keyName, stringValue, unwrapped } from '../nodes';
import { readFunctionEntry } from '../objects';
import { pascalCase, WORDS, type Page } from './page';

const DEFINERS = /^(?:define(?:Nuxt)?Component|(?:Vue\.)?extend)$/;

const nameOf = (entry: SyntaxNode): string | undefined =>
  entry.type === 'spread_element' ? undefined : keyName(entry.child('key') ?? entry.child('name') ?? entry);

function optionsIn(wrapped: SyntaxNode | undefined): SyntaxNode | undefined {
  const node = wrapped && unwrapped(wrapped);
  if (node?.type === 'as_expression') return optionsIn(node.first);
  if (node?.type !== 'call_expression') return node?.type === 'object' ? node : undefined;
  return DEFINERS.test(node.child('function')?.text ?? '')
    ? optionsIn(node.child('arguments')?.first)
    : undefined;
}

export class VueOptions {
  /** Those that it registers, by their names in PascalCase. */
  readonly components = new Map<string, Draft>();
  self: Draft;
  /** Whether it has members that its own text does not show, as from a mixin. */
  private isOpen = false;

  constructor(
    private readonly page: Page,
    readonly component: DraftDeclaration,
  ) {
    this.self = { op: 'self', of: declared(component) };
  }

  isSetupName(name: string): boolean {
    const { scope, moduleScope } = this.page.facts;
    const meanings = scope.lookUp(name);
    return meanings !== undefined && meanings === moduleScope.bindings.get(name);
  }

  isImported(name: string): boolean {
    return this.page.facts.moduleScope.bindings.get(name)?.[0]?.op === 'member';
  }

  /** The options, or the class, are the default export of another file. */
  inheritFrom(definition: Draft, at: Span): void {
    const { facts } = this.page;
    facts.within(this.component, undefined, () => facts.use(UseKind.Read, definition, at, ''));
    this.self = perhaps(instance(definition));
    this.isOpen = true;
  }

  /** False when the statement is not the default export. */
  readExport(statement: SyntaxNode): boolean {
    const { facts, reader } = this.page;
    if (statement.type !== 'export_statement' || !statement.has('default')) return false;
    const literal = optionsIn(statement.child('value'));
    if (literal) {
      facts.within(this.component, undefined, () => this.readOptions(literal));
      return true;
    }
    const from = reader.exports.length;
    reader.read(statement);
    const local = reader.exports[from]?.local;
    const definition = local === undefined ? facts.module.members?.get('default') : facts.name(local);
    this.inheritFrom(definition ?? UNKNOWN, statement);
    if (statement.child('declaration')?.type === 'class_declaration' && definition)
      this.self = instance(definition);
    return true;
  }

  /** Lets the template that `read` reads name the members. */
  withMembersIn(scope: Scope, read: () => void): void {
    const { facts, text } = this.page;
    const names = this.isOpen ? new Set(text.match(WORDS)) : this.component.members?.keys();
    for (const name of names ?? []) scope.bind(name, member(this.self, name));
    scope.bindings.set('this', [this.self]);
    const from = facts.uses.length;
    read();
    // A name that may be inherited may as well be one that the build imports.
    for (const use of this.isOpen ? facts.uses.slice(from) : []) {
      if (use.term.op === 'name' && use.term.scope.lookUp(use.name) === scope.bindings.get(use.name))
        facts.uses.push({
          ...use,
          kind: UseKind.Read,
          term: { op: 'global', name: use.name },
          passed: undefined,
        });
    }
  }

  private readOptions(literal: SyntaxNode): void {
    this.isOpen = literal.children.some((entry) => /^(?:mixins|extends|)$/.test(nameOf(entry) ?? ''));
    const hooks = this.page.facts.declare('', 'object');
    for (const entry of literal.children) {
      const [name, value] = [nameOf(entry), entry.child('value')];
      const group = value && unwrapped(value).type === 'object' ? unwrapped(value).children : undefined;
      if (group && (name === 'methods' || name === 'computed')) this.readMembers(group, name === 'computed');
      else if (group && name === 'watch') this.readWatchers(group);
      else if (group && name === 'components') this.readComponents(group);
      else if (name === 'expose')
        for (const item of value?.children ?? []) this.useMember(item, UseKind.Read);
      else this.adoptResult(name, this.readHook(entry, hooks));
    }
  }

  /** Reads an entry whose function, if it is one, Vue calls on the instance. */
  private readHook(entry: SyntaxNode, container: DraftDeclaration): DraftDeclaration | undefined {
    const { reader } = this.page;
    const hook = readFunctionEntry(reader, entry, container, { self: this.self });
    if (hook) hook.traits |= Trait.Handed;
    else reader.read(entry.child('value') ?? entry);
    return hook;
  }

  /** What `data` and `setup` return becomes members. */
  private adoptResult(name: string | undefined, hook: DraftDeclaration | undefined): void {
    const { facts } = this.page;
    const [result, ...others] = (name === 'data' || name === 'setup' ? hook?.results : undefined) ?? [];
    const returned = others.length === 0 ? facts.declarationOf(result) : undefined;
    for (const [key, value] of returned?.members ?? [])
      facts.addMember(this.component, key, name === 'setup' ? value : perhaps(value));
    if (name === 'setup' && (!returned || returned.bases)) this.isOpen = true;
  }

  private readMembers(entries: readonly SyntaxNode[], computed: boolean): void {
    const { reader } = this.page;
    for (const entry of entries) {
      const method = readFunctionEntry(reader, entry, this.component, { self: this.self });
      if (!method) {
        const [name, value] = [nameOf(entry), reader.read(entry.child('value') ?? entry)];
        if (name !== undefined && !computed) reader.facts.addMember(this.component, name, value);
        continue;
      }
      if (computed) Object.assign(method, { kind: 'property', traits: method.traits | Trait.Getter });
      // It may replace one that a mixin has, and calls.
      if (this.isOpen) method.traits |= Trait.Handed;
    }
  }

  private useMember(written: SyntaxNode | undefined, kind: UseKind, path = stringValue(written)): void {
    const name = path?.split('.')[0];
    if (written && name) this.page.facts.use(kind, member(this.self, name), written.first ?? written, name);
  }

  private readWatchers(entries: readonly SyntaxNode[]): void {
    const watchers = this.page.facts.declare('', 'object');
    const readCallback = (entry: SyntaxNode): void => {
      const value = entry.child('value') ?? entry;
      if (value.type === 'string') this.useMember(value, UseKind.Call);
      else if (value.type === 'array' || value.type === 'object') value.children.forEach(readCallback);
      else this.readHook(entry, watchers);
    };
    for (const entry of entries) {
      this.useMember(entry.child('key') ?? entry.child('name'), UseKind.Read, nameOf(entry));
      readCallback(entry);
    }
  }

  private readComponents(entries: readonly SyntaxNode[]): void {
    for (const entry of entries) {
      const [name, value] = [nameOf(entry), this.page.reader.read(entry.child('value') ?? entry)];
      if (name !== undefined && value.op === 'name') this.components.set(pascalCase(name), value);
    }
  }
}
