/** What all kinds of markup share: scripts and expressions that are parsed one by one, and component tags. */
import type { FactsBuilder } from '../../../server/src/extract/builder';
import {
  declared,
  member,
  perhaps,
  Scope,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../../server/src/extract/draft';
import { SyntaxNode, type Span, type SyntaxTree } from '../../../server/src/extract/syntax';
import { FILE_NAME, Trait, UseKind } from '../../../server/src/model/facts';
import { readerOf } from '../handlers';
import { readNamed } from '../names';
import { namesIn } from '../nodes';
import { destructure, localBinder } from '../patterns';
import type { Reader } from '../reader';
import { readChains } from './chains';
import { textOf } from './scanner';

type Parse = (code: string) => SyntaxTree;

const IDENTIFIER = /^\s*(?!(?:this|null|undefined|true|false)\b)([A-Za-z_$][\w$]*)\s*$/;
const MAX_DEPTH = 256;
export const WORDS = /[\p{L}_$][\p{L}\d_$]*/gu;

export const camelCase = (name: string): string =>
  name.replaceAll(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
export const pascalCase = (name: string): string => camelCase(`-${name}`);

export class Page {
  readonly reader: Reader;
  readonly text: string;
  readonly whole: Span;
  /** The scopes that the markup has opened, each with the element or block that ends it. */
  private readonly opened: { name: string; outer: Scope }[] = [];

  constructor(
    readonly facts: FactsBuilder,
    private readonly parse: Parse,
    typed: boolean,
  ) {
    this.reader = readerOf(facts, typed);
    this.text = facts.tree.text;
    this.whole = { start: 0, end: this.text.length };
  }

  /** The function that the file itself is. Like top-level code, it is never reported as dead. */
  declareComponent(): DraftDeclaration {
    const { facts } = this;
    const traits = Trait.Exported | Trait.DefaultExport | Trait.Handed | Trait.AnyArity;
    const component = facts.declare(FILE_NAME, 'function', traits);
    component.parameters = [];
    facts.addMember(facts.module, 'default', declared(component));
    this.reader.moduleSystem = 'es';
    return facts.publish(component, { start: 0, end: 0 }, this.whole);
  }

  /** Gives the component the top-level code that `read` finds, which runs for each of its instances. */
  asBodyOf(component: DraftDeclaration, read: () => void): void {
    const { uses, module } = this.facts;
    const from = uses.length;
    read();
    for (const use of uses.slice(from)) if (use.owner === module) use.owner = component;
  }

  /** A script's statements. Its syntax errors become the file's, unless it is only `tried`. */
  statements(span: Span, tried = false, code = textOf(this.text, span)): readonly SyntaxNode[] | undefined {
    const { root, errors, comments } = this.parse(code);
    if (tried && errors.length > 0) return undefined;
    const moved = ({ start, end }: Span): Span => ({ start: start + span.start, end: end + span.start });
    for (const error of errors) this.facts.tree.errors.push(moved(error));
    for (const comment of comments) this.facts.tree.comments.push(moved(comment));
    const script = this.moved(root, span.start);
    this.facts.scripts.push(script);
    return script.children;
  }

  /** Parses a piece of code between two others that complete it. Undefined when that has errors. */
  private fragment(before: string, span: Span, after: string): SyntaxNode | undefined {
    const { root, errors } = this.parse(before + textOf(this.text, span) + after);
    const statement = errors.length === 0 && root.children.length === 1 ? root.first : undefined;
    return statement?.first && this.moved(statement.first, span.start - before.length);
  }

  private moved(node: SyntaxNode, by: number): SyntaxNode {
    const copy = new SyntaxNode(node.type, node.field, node.start + by, node.end + by, this.text);
    copy.tokens = node.tokens;
    if (node.children.length > 0) copy.children = node.children.map((child) => this.moved(child, by));
    return copy;
  }

  private expressionAt(span: Span): SyntaxNode | undefined {
    const code = textOf(this.text, span);
    const name = IDENTIFIER.exec(code)?.[1];
    if (name === undefined) return code.trim() ? this.fragment('(', span, '\n)')?.first : undefined;
    const start = span.start + code.indexOf(name);
    return new SyntaxNode('identifier', undefined, start, start + name.length, this.text);
  }

  readExpression(span: Span): Draft {
    const node = this.expressionAt(span);
    if (!node) this.readLoosely(span);
    return this.reader.read(node);
  }

  /** An event's handler: the name of a function to call, a function, or statements. */
  readHandler(span: Span): Draft {
    const node = this.expressionAt(span);
    if (node) return readNamed(this.reader, node, UseKind.Call) ?? this.reader.read(node);
    const statements = this.statements(span, true);
    if (statements) this.facts.inBlock(() => this.reader.readAll(statements));
    else this.readLoosely(span);
    return UNKNOWN;
  }

  /** For code that could not be parsed. A name in it may be one of its own locals. */
  readLoosely(span: Span): void {
    readChains(this.facts, span, (name) =>
      this.facts.scope.lookUp(name) ? perhaps(this.facts.name(name)) : this.facts.name(name),
    );
  }

  /** For a template in another language, such as Pug: any word may be a name, a tag or a directive. */
  readWords(content: Span): void {
    const { facts } = this;
    for (const { 0: word, index } of textOf(this.text, content).matchAll(/[\p{L}_$][\p{L}\d_$-]*/gu)) {
      const at = { start: content.start + index, end: content.start + index };
      for (const name of new Set([...(word.match(WORDS) ?? []), camelCase(word), pascalCase(word)])) {
        if (facts.scope.lookUp(name) ?? name === word) facts.use(UseKind.Read, facts.name(name), at, name);
        if (this.text[at.start - 1] === '.') facts.use(UseKind.Read, member(UNKNOWN, name), at, name);
      }
    }
  }

  /** Declares the names of a list of parameters, and gives the first one `value`. */
  bindParameters(span: Span, value: Draft = UNKNOWN): void {
    const { reader } = this;
    const parameters = this.fragment('(', span, '\n) => 0')?.child('parameters')?.children;
    if (!parameters) this.readLoosely(span);
    for (const [at, parameter] of parameters?.entries() ?? []) {
      const pattern = parameter.child('pattern') ?? parameter;
      const given = reader.optionalType(parameter.child('type')) ?? (at === 0 ? value : UNKNOWN);
      reader.read(parameter.child('value'));
      if (namesIn(pattern).length > 0) destructure(reader, pattern, given, localBinder(reader));
    }
  }

  bindLocal(name: string): void {
    this.facts.bind(name, this.facts.declare(name, 'variable'));
  }

  /** Records a use of a name that may be dotted, as in `<Menu.Item>`. */
  useName(kind: UseKind, dotted: string, start: number): Draft {
    const { facts } = this;
    const names = dotted.split('.');
    let term: Draft | undefined;
    let at = start;
    for (const [position, name] of names.entries()) {
      term = term ? member(term, name) : facts.name(name);
      facts.use(position === names.length - 1 ? kind : UseKind.Mention, term, { start: at, end: at }, name);
      at += name.length + 1;
    }
    return term ?? UNKNOWN;
  }

  /** Opens a scope that lasts until `close` is given the same name. */
  open(name: string): void {
    const { facts } = this;
    // Only elements that are never closed go so deep.
    if (this.opened.length >= MAX_DEPTH) return;
    this.opened.push({ name, outer: facts.scope });
    facts.scope = new Scope('block', facts.scope);
  }

  /** Starts the next branch of the innermost block. */
  reopen(): void {
    const { facts } = this;
    facts.scope = new Scope('block', this.opened.at(-1)?.outer ?? facts.scope);
  }

  /** Also closes what was left open inside. An end with no start closes nothing. */
  close(name: string): void {
    const at = this.opened.findLastIndex((it) => it.name === name);
    const [closed] = at < 0 ? [] : this.opened.splice(at);
    if (closed) this.facts.scope = closed.outer;
  }
}
