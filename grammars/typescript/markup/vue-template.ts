/** The tags, directives and interpolations of a Vue template. */
import { member, Scope, UNKNOWN, type Draft } from '../../../server/src/extract/draft';
import type { Span } from '../../../server/src/extract/syntax';
import { UseKind } from '../../../server/src/model/facts';
import { noteForm } from '../crossings/forms';
import { outermost } from './brackets';
import { camelCase, pascalCase, type Page } from './page';
import { attributeOf, textOf, type Attribute, type Tag, type Token } from './scanner';
import type { VueOptions } from './vue-options';

const DIRECTIVE = /^(?:v-([\w-]+):?|([:.@#]))(\[[^\]]*\]|[^.]*)/;
const SHORTHANDS: Readonly<Record<string, string>> = { ':': 'bind', '.': 'bind', '@': 'on', '#': 'slot' };
const BUILT_IN = /^(?:bind|on|slot|for|if|else|else-if|show|model|text|html|pre|once|memo|cloak)$/;
/** A tag with one of these names is the element, whatever the script declares. */
const ELEMENTS = new Set(
  `a abbr address area article aside audio b base bdi bdo blockquote body br button canvas caption circle cite code col
  colgroup component data datalist dd defs del desc details dfn dialog div dl dt ellipse em embed fieldset figcaption
  figure filter footer form g h1 h2 h3 h4 h5 h6 head header hgroup hr html i iframe image img input ins kbd label legend
  li line link main map mark marker mask math menu meta metadata meter nav noscript object ol optgroup option output p
  param path pattern picture polygon polyline pre progress q rect rp rt ruby s samp script section select set slot small
  source span stop strong style sub summary sup svg switch symbol table tbody td template text textarea tfoot th thead
  time title tr track tspan u ul use var video view wbr`.split(/\s+/),
);

function readComponent(page: Page, written: string, start: number, options: VueOptions): void {
  const { facts } = page;
  const [head = '', ...rest] = written.split('.');
  const spellings = [head, camelCase(head), pascalCase(head)];
  const at = { start, end: start };
  // Slot properties and loop variables can be namespaces, but no plain tag means one.
  const bound = spellings.filter((it) =>
    rest.length > 0 ? facts.scope.lookUp(it) : options.isSetupName(it),
  );
  const [name] = [...bound.filter((it) => options.isImported(it)), ...bound];
  if (name !== undefined) {
    page.useName(UseKind.Call, [name, ...rest].join('.'), start);
    return;
  }
  const global = (): Draft => member(facts.import(pascalCase(head), 'component'), 'default');
  facts.use(UseKind.Call, options.components.get(pascalCase(head)) ?? global(), at, pascalCase(head));
}

function readLoop(page: Page, value: Span, tag: Tag): void {
  const [word] = outermost(page.text, value, /\s(?:in|of)\s/y);
  const source = page.readExpression({ start: word?.end ?? value.start, end: value.end });
  page.open(tag.name);
  if (!word) return;
  const aliases = textOf(page.text, { start: value.start, end: word.start });
  const [start, end] = /^\s*\(/.test(aliases)
    ? [aliases.indexOf('(') + 1, aliases.lastIndexOf(')')]
    : [0, aliases.length];
  page.bindParameters({ start: value.start + start, end: value.start + end }, { op: 'element', of: source });
}

function readDirective(page: Page, { name, start, value }: Attribute, isComponent: boolean): void {
  const { facts } = page;
  const [head = '', long, short = '', argument = ''] = DIRECTIVE.exec(name) ?? [];
  const directive = long ?? SHORTHANDS[short];
  if (directive === undefined) {
    const held = name === 'ref' && value ? textOf(page.text, value) : '';
    if (value && facts.scope.lookUp(held)) page.useName(UseKind.Read, held, value.start);
    return;
  }
  const argumentAt = start + head.length - argument.length;
  if (argument.startsWith('[')) page.readExpression({ start: argumentAt + 1, end: start + head.length - 1 });
  if (!BUILT_IN.test(directive)) page.useName(UseKind.Read, camelCase(`v-${directive}`), start);
  if (directive === 'for' || directive === 'slot') return;
  if (!value) {
    if (directive === 'bind' && /^\w/.test(argument))
      page.useName(UseKind.Read, camelCase(argument), argumentAt);
  } else if (directive === 'on' && argument) {
    page.readHandler(value);
  } else {
    const given = page.readExpression(value);
    if (isComponent && directive === 'bind') facts.store(member(UNKNOWN, camelCase(argument)), given);
  }
}

function readTag(page: Page, tag: Tag, options: VueOptions): void {
  const [is, loop] = [attributeOf(tag, 'is')?.value, attributeOf(tag, 'v-for')?.value];
  if (loop) readLoop(page, loop, tag);
  else page.open(tag.name);
  noteForm(page.facts, tag);
  const isComponent = !ELEMENTS.has(tag.name);
  if (isComponent) readComponent(page, tag.name, tag.start, options);
  if (is) readComponent(page, textOf(page.text, is).replace(/^vue:/, ''), is.start, options);
  for (const attribute of tag.attributes) readDirective(page, attribute, isComponent);
  // The element's own attributes do not see what its slot is given.
  const slot = tag.attributes.find(({ name }) => /^(?:v-slot|#|slot-scope$|scope$)/.test(name));
  if (slot?.value && (slot.name !== 'scope' || tag.name === 'template')) {
    page.facts.scope = new Scope('block', page.facts.scope);
    page.bindParameters(slot.value);
  }
  if (tag.closed) page.close(tag.name);
}

export function readTemplate(page: Page, tokens: readonly Token[], options: VueOptions): void {
  let verbatim: { name: string; depth: number } | undefined;
  for (const token of tokens) {
    if (verbatim) {
      if (token.is === 'tag' && token.name === verbatim.name && !token.closed) verbatim.depth++;
      if (token.is === 'end' && token.name === verbatim.name && --verbatim.depth === 0) verbatim = undefined;
    } else if (token.is === 'tag') {
      if (!attributeOf(token, 'v-pre')) readTag(page, token, options);
      else if (!token.closed) verbatim = { name: token.name, depth: 1 };
    } else if (token.is === 'end') {
      page.close(token.name);
    } else if (token.is === 'expression') {
      page.readExpression(token);
    }
  }
}
