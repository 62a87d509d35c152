/** HTML, Astro and MDX pages. */
import { member, Scope } from '../../../server/src/extract/draft';
import type { Span } from '../../../server/src/extract/syntax';
import { Trait, UseKind } from '../../../server/src/model/facts';
import { noteForm } from '../crossings/forms';
import { finishFile } from '../handlers';
import { ANGULAR, readAngularTemplate, TEMPLATE_OWNER } from './angular';
import { WORDS, type Page } from './page';
import { attributeOf, Scanner, textOf, type Tag } from './scanner';

const SCRIPT_TYPE = /^(?:module|(?:text|application)\/(?:javascript|ecmascript|babel|jsx))?$/i;
/** What a server's template engine replaces before the browser sees it. */
const PLACEHOLDER = /\{\{[^\n]{0,500}?\}\}|<[%?]=[^\n]{0,500}?[%?]>|\{%[^\n]{0,500}?%\}|<%[^\n]{0,500}?%>/g;
/** Alpine, Vue, htmx, Knockout and AngularJS keep code in attributes. */
const CODE_ATTRIBUTE = /^(?:[:@]|[xv]-|hx-on|(?:data-)?ng-|data-bind$)/;

/** As in `data-bind`, `data-action`, `on-tap`, `ng-click` and `click.delegate`. */
const FRAMEWORK_ATTRIBUTE =
  /^(?:[:@]|data-(?:bind|action|on|ng|.*(?:callback|handler|click))|(?!data-|aria-)\w+[-.:])/;

const withoutPlaceholders = (code: string): string =>
  code.replaceAll(PLACEHOLDER, (found) => (/^\{%|^<%[^=]/.test(found) ? ' ' : '_').repeat(found.length));

/** For a framework's own syntax, which is not read: what it spells is never certainly dead. */
function noteWords({ facts, text }: Page, span: Span): void {
  for (const { 0: word, index } of textOf(text, span).matchAll(WORDS))
    facts.noteString(word, { start: span.start + index, end: span.end });
}

/** Reads the script that a browser would run. One that cannot be parsed is probably a server's template. */
function readPageScript(page: Page, script: Tag): void {
  const { facts, text } = page;
  const valueOf = (name: string): string => textOf(text, attributeOf(script, name)?.value);
  if (/template|html|handlebars|tmpl/.test(valueOf('type')) && script.content)
    noteWords(page, script.content);
  if (!SCRIPT_TYPE.test(valueOf('type'))) return;
  const loaded = /^[\w./-]+(?:\?.*)?$/.test(valueOf('src')) ? facts.import(valueOf('src'), 'url') : undefined;
  if (loaded) facts.loads.add(loaded, script);
  // However much it looks like a module, the page's other scripts see the top-level names of a classic one.
  if (loaded && valueOf('type') !== 'module' && !page.reader.typed)
    facts.reflections.push({ among: 'members', of: loaded, line: facts.lines.lineAt(script.start) });
  if (!script.content || !textOf(text, script.content).trim()) return;
  const code = textOf(text, script.content);
  const statements =
    page.statements(script.content, true) ?? page.statements(script.content, true, withoutPlaceholders(code));
  if (statements) page.reader.readAll(statements);
  else {
    const words = [...new Set(code.match(WORDS))];
    facts.reflections.push({ among: 'words', words, line: facts.lines.lineAt(script.start) });
  }
}

function readInlineHandlers(page: Page, { attributes }: Tag): void {
  for (const { name, value, expressions } of attributes) {
    if (!value || expressions.length > 0) continue;
    if (/^on[a-z]+$/i.test(name)) page.readHandler(value);
    else if (CODE_ATTRIBUTE.test(name)) page.readLoosely(value);
    else if (page.text.startsWith('javascript:', value.start))
      page.readHandler({ start: value.start + 'javascript:'.length, end: value.end });
    if (FRAMEWORK_ATTRIBUTE.test(name)) noteWords(page, value);
  }
}

/** A page's own functions are never reported, since what includes the page may call them. */
function keepDefinitions({ facts }: Page, from: number): void {
  for (const it of facts.declarations.slice(from)) if (it.traits & Trait.Symbol) it.traits |= Trait.Handed;
}

export function readHtml(page: Page): void {
  const { facts, text, whole } = page;
  const tokens = [...new Scanner(text, whole, ANGULAR).tokens()];
  for (const token of tokens) {
    if (token.is !== 'tag') continue;
    noteForm(facts, token);
    if (token.name.toLowerCase() === 'script') readPageScript(page, token);
    else readInlineHandlers(page, token);
  }
  for (const { 0: found, index } of text.matchAll(/\$\{[^{}\n]{1,200}\}|\[\[[^[\]\n]{1,200}\]\]/g))
    noteWords(page, { start: index, end: index + found.length });
  readAngularTemplate(facts, tokens, () => member(facts.import('', 'owner'), TEMPLATE_OWNER));
  keepDefinitions(page, 1);
  // Its names are global only within the page.
  page.reader.moduleSystem = 'es';
  finishFile(page.reader);
}

/** Markup with JSX's tags and braces. */
function readTags(page: Page, text: string, span: Span): void {
  for (const token of new Scanner(text, span, { braces: 'single' }).tokens()) {
    if (token.is === 'expression') page.readExpression(token);
    if (token.is !== 'tag') continue;
    if (/^[A-Z][\w$.]*$|^[\w$]+\.[\w$.]+$/.test(token.name))
      page.useName(UseKind.Call, token.name, token.start);
    noteForm(page.facts, token);
    for (const { expressions } of token.attributes) for (const it of expressions) page.readExpression(it);
    for (const { value } of token.attributes) if (value && text[value.start] === '`') page.readLoosely(value);
    readInlineHandlers(page, token);
    if (token.name !== 'script') continue;
    const from = page.facts.declarations.length;
    page.facts.within(page.facts.module, new Scope('module', undefined), () => readPageScript(page, token));
    keepDefinitions(page, from);
  }
}

export function readAstro(page: Page): void {
  const { facts, reader, text } = page;
  const component = page.declareComponent();
  const [frontmatter = '', opener = '', code = ''] = /^([^<{]*?---)([^]*?\n)[ \t]*---/.exec(text) ?? [];
  const statements = page.statements({ start: opener.length, end: opener.length + code.length }) ?? [];
  page.asBodyOf(component, () => reader.readAll(statements));
  facts.within(component, undefined, () =>
    readTags(page, text, { start: frontmatter.length, end: text.length }),
  );
  finishFile(reader);
}

const NOT_MARKUP = /^---\r?\n[^]*?\n---|^[ \t]*(`{3,}|~{3,})[^]*?(?:\n[ \t]*\1|$(?![^]))|`[^`\n]*`|\\[{<]/gm;
const MODULE_CODE = /^(?:import|export)\s(?:.|\r?\n(?![ \t]*\r?\n(?![ \t}\])])))*/gm;

export function readMdx(page: Page): void {
  const { facts, reader, whole } = page;
  const component = page.declareComponent();
  const blank = (found: string, at: number): string =>
    // Only the file's first line opens front matter.
    found.startsWith('---') && at > 0 ? found : found.replaceAll(/[^\n]/g, ' ');
  const prose = page.text
    .replaceAll(NOT_MARKUP, (found, _, at: number) => blank(found, at))
    .replaceAll(MODULE_CODE, (found, start: number) => {
      const span = { start, end: start + found.length };
      const statements = page.statements(span, true);
      if (statements) reader.readAll(statements);
      else
        facts.reflections.push({
          among: 'words',
          words: found.match(WORDS) ?? [],
          line: facts.lines.lineAt(start),
        });
      return blank(found, 0);
    });
  facts.within(component, undefined, () => readTags(page, prose, whole));
  keepDefinitions(page, 1);
  finishFile(reader);
}
