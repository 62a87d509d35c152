/** Svelte's components. */
import { member, Scope, UNKNOWN, type DraftDeclaration } from '../../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../../server/src/extract/syntax';
import { Trait, UseKind } from '../../../server/src/model/facts';
import { noteForm } from '../crossings/forms';
import { finishFile } from '../handlers';
import { finishExports } from '../modules';
import { closingBracket, outermost } from './brackets';
import type { Page } from './page';
import { attributeOf, Scanner, textOf, type Attribute, type Tag } from './scanner';

const BLOCK = /^\s*([#:/@]\w+)(?:\s+if\b)?/;
const CALLED = /^(?:use|transition|in|out|animate)$/;
const SHORTENED = /^(?:bind|class|style)$/;

const isModuleScript = ({ text }: Page, script: Tag): boolean =>
  attributeOf(script, 'module') !== undefined ||
  textOf(text, attributeOf(script, 'context')?.value) === 'module';

/** `export let name = fallback` is a property, whose value the parent decides. */
function readProperties({ facts, reader }: Page, declaration: SyntaxNode): void {
  for (const declarator of declaration.children) {
    const name = declarator.child('name');
    if (name?.type !== 'identifier') {
      reader.readAll(declarator.children.slice(1));
      continue;
    }
    const property = facts.declareSymbol(name, 'variable', declarator, Trait.Private | Trait.Reassigned);
    facts.bind(property.name, property);
    property.type = reader.optionalType(declarator.child('type'));
    property.values = [reader.read(declarator.child('value')), member(UNKNOWN, property.name)];
  }
}

/** What the instance's script exports are members of the component, which `bind:this` hands to its parent. */
function readInstanceScript(
  page: Page,
  statements: readonly SyntaxNode[],
  component: DraftDeclaration,
): void {
  const { facts, reader } = page;
  const from = reader.exports.length;
  for (const statement of statements) {
    const declaration = statement.type === 'export_statement' ? statement.child('declaration') : undefined;
    if (declaration?.has('let')) readProperties(page, declaration);
    else reader.read(statement);
  }
  for (const { local } of reader.exports.splice(from)) {
    const exported = facts.declarationOf(facts.scope.lookUp(local)?.[0]);
    if (exported) exported.traits |= Trait.Handed;
    facts.addMember(component, local, facts.name(local));
  }
  finishExports(reader, facts.scope, from);
}

function readEach(page: Page, code: Span): void {
  const alias =
    outermost(page.text, code, /\sas\s(?!const\b)/y).at(-1) ?? outermost(page.text, code, /,/y)[0];
  const source = page.readExpression({ start: code.start, end: alias?.start ?? code.end });
  page.open('#each');
  if (!alias) return;
  const [key] = outermost(page.text, { start: alias.end, end: code.end }, /\(/y);
  page.bindParameters({ start: alias.end, end: key?.start ?? code.end }, { op: 'element', of: source });
  if (key) page.readExpression({ start: key.start, end: code.end });
}

function readAwait(page: Page, code: Span): void {
  const [word] = outermost(page.text, code, /\s(?:then|catch)(?=\s|$)/y);
  page.readExpression({ start: code.start, end: word?.start ?? code.end });
  page.open('#await');
  if (word) page.bindParameters({ start: word.end, end: code.end });
}

function readSnippet(page: Page, code: Span): void {
  const head = textOf(page.text, code);
  const open = head.indexOf('(');
  page.bindLocal(/[\w$]+/.exec(head)?.[0] ?? '');
  page.open('#snippet');
  if (open >= 0)
    page.bindParameters({ start: code.start + open + 1, end: code.start + closingBracket(head, open) });
}

/** `{@const pattern = value}` */
function readConstant(page: Page, code: Span): void {
  const [equals] = outermost(page.text, code, /=(?!>)/y);
  const value = page.readExpression({ start: equals?.end ?? code.start, end: code.end });
  if (equals) page.bindParameters({ start: code.start, end: equals.start }, value);
}

function readBraces(page: Page, span: Span): void {
  const [head = '', keyword = ''] = BLOCK.exec(textOf(page.text, span)) ?? [];
  const code = { start: span.start + head.length, end: span.end };
  if (keyword === '#each') readEach(page, code);
  else if (keyword === '#await') readAwait(page, code);
  else if (keyword === '#snippet') readSnippet(page, code);
  else if (keyword === '@const') readConstant(page, code);
  else if (keyword === '@attach') page.readHandler(code);
  else if (keyword.startsWith('/')) page.close(`#${keyword.slice(1)}`);
  else if (keyword.startsWith(':')) readBranch(page, keyword, code);
  else page.readExpression(code);
  if (keyword === '#if' || keyword === '#key') page.open(keyword);
}

function readBranch(page: Page, keyword: string, code: Span): void {
  page.reopen();
  if (keyword === ':else') page.readExpression(code);
  else page.bindParameters(code);
}

function readAttribute(page: Page, { name, start, expressions }: Attribute, isComponent: boolean): void {
  const [, directive = '', subject = ''] = /^(\w+):([^|]+)/.exec(name) ?? [];
  const subjectAt = start + directive.length + 1;
  if (directive === 'let') return;
  if (CALLED.test(directive)) page.useName(UseKind.Call, subject, subjectAt);
  else if (SHORTENED.test(directive) && expressions.length === 0)
    page.useName(UseKind.Read, subject, subjectAt);
  for (const span of expressions) {
    const code = textOf(page.text, span);
    const property = name || code.trim();
    const spread = /^\s*\.\.\./.exec(code)?.[0];
    if (spread) page.readExpression({ start: span.start + spread.length, end: span.end });
    else if (BLOCK.test(code) && !name) readBraces(page, span);
    else if (directive === 'on' || (!isComponent && /^on[a-z]/.test(property))) page.readHandler(span);
    else if (isComponent) page.facts.store(member(UNKNOWN, property), page.readExpression(span));
    else page.readExpression(span);
  }
}

function readTag(page: Page, tag: Tag): void {
  const isComponent = /^[A-Z][^:]*$|^[\w$]+\.[^:]+$/.test(tag.name);
  if (isComponent) page.useName(UseKind.Call, tag.name, tag.start);
  noteForm(page.facts, tag);
  for (const attribute of tag.attributes) readAttribute(page, attribute, isComponent);
  if (tag.closed) return;
  page.open(tag.name);
  for (const { name, expressions } of tag.attributes.filter((it) => it.name.startsWith('let:'))) {
    if (expressions[0]) page.bindParameters(expressions[0]);
    else page.bindLocal(name.slice('let:'.length));
  }
}

/** `$name` reads the store `name`. */
function useStores({ facts }: Page): void {
  for (const use of facts.uses) {
    const { term } = use;
    const isStore = term.op === 'name' && /^\$[^$]/.test(term.name) && !term.scope.lookUp(term.name);
    const isRune = use.kind === UseKind.Call && /^\$(?:state|derived|props|effect)$/.test(use.name);
    if (!isStore || isRune || !term.scope.lookUp(term.name.slice(1))) continue;
    const name = term.name.slice(1);
    Object.assign(use, { kind: UseKind.Read, term: facts.name(name, term.scope), name });
  }
}

export function readSvelte(page: Page): void {
  const { facts, reader, text, whole } = page;
  const component = page.declareComponent();
  const holdsText = (tag: Tag): boolean => tag.name === 'template' && attributeOf(tag, 'lang') !== undefined;
  const tokens = [...new Scanner(text, whole, { braces: 'single', holdsText }).tokens()];
  const instanceScope = new Scope('module', facts.moduleScope);
  let inHead = false;
  for (const token of tokens) {
    if ('name' in token && token.name === 'svelte:head') inHead = token.is === 'tag' && !token.closed;
    if (inHead || token.is !== 'tag' || token.name !== 'script' || !token.content) continue;
    if (/json|importmap/.test(textOf(text, attributeOf(token, 'type')?.value))) continue;
    const statements = page.statements(token.content) ?? [];
    if (isModuleScript(page, token)) reader.readAll(statements);
    else
      facts.within(facts.module, instanceScope, () =>
        page.asBodyOf(component, () => readInstanceScript(page, statements, component)),
      );
  }
  facts.within(component, new Scope('block', instanceScope), () => {
    for (const token of tokens) {
      if (token.is === 'tag' && !token.content) readTag(page, token);
      else if (token.is === 'tag' && token.content && holdsText(token)) page.readWords(token.content);
      else if (token.is === 'end') page.close(token.name);
      else if (token.is === 'expression') readBraces(page, token);
    }
  });
  useStores(page);
  finishFile(reader);
}
