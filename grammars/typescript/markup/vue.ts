/** Vue's single-file components: their scripts, and the blocks beside the template. */
import { declared, member, Scope, type Draft } from '../../../server/src/extract/draft';
import type { Span } from '../../../server/src/extract/syntax';
import { finishFile } from '../handlers';
import { closingBracket } from './brackets';
import type { Page } from './page';
import { attributeOf, Scanner, textOf, type Tag, type Token } from './scanner';
import { VueOptions } from './vue-options';
import { readTemplate } from './vue-template';

/** The top-level blocks, and the tokens inside the template. */
function split({ text, whole }: Page): { blocks: Tag[]; template: Token[] } {
  const [blocks, template]: [Tag[], Token[]] = [[], []];
  let depth = 0;
  const holdsText = (tag: Tag): boolean =>
    depth === 0 &&
    (tag.name !== 'template' || !/^(html)?$/.test(textOf(text, attributeOf(tag, 'lang')?.value)));
  for (const token of new Scanner(text, whole, { braces: 'double', holdsText }).tokens()) {
    if (depth > 0) template.push(token);
    else if (token.is === 'tag') blocks.push(token);
    if (token.is === 'tag' && token.name === 'template' && !token.closed) depth++;
    else if (token.is === 'end' && token.name === 'template' && depth > 0) depth--;
  }
  return { blocks, template };
}

function readScript(page: Page, script: Tag, options: VueOptions): void {
  const { facts, reader, text } = page;
  const source = attributeOf(script, 'src')?.value;
  if (source)
    options.inheritFrom(
      member(facts.loads.add(facts.import(textOf(text, source)), source), 'default'),
      source,
    );
  const statements = (script.content && page.statements(script.content)) ?? [];
  if (attributeOf(script, 'setup')) {
    page.asBodyOf(options.component, () => reader.readAll(statements));
    return;
  }
  for (const statement of statements) if (!options.readExport(statement)) reader.read(statement);
}

function readStyle(page: Page, content: Span): void {
  const style = textOf(page.text, content);
  for (const { 0: opener, index } of style.matchAll(/v-bind\s*\(/g)) {
    const [start, end] = [index + opener.length, closingBracket(style, index + opener.length - 1)];
    const quote = /^\s*['"]/.exec(style.slice(start, end))?.[0];
    const last = quote ? style.lastIndexOf(quote.trim(), end) : end;
    page.readExpression({ start: content.start + start + (quote?.length ?? 0), end: content.start + last });
    if (end === style.length) return;
  }
}

function readBlock(page: Page, block: Tag, self: Draft): void {
  const { facts } = page;
  if (block.name === 'style' && block.content) readStyle(page, block.content);
  if (block.name !== 'template') return;
  if (block.content) page.readWords(block.content);
  if (attributeOf(block, 'src')) {
    const line = facts.lines.lineAt(block.start);
    facts.reflections.push({ among: 'members', of: self, line });
  }
}

export function readVue(page: Page): void {
  const { facts } = page;
  const { blocks, template } = split(page);
  const options = new VueOptions(page, page.declareComponent());
  const scripts = blocks.filter(({ name }) => name === 'script');
  for (const script of scripts) readScript(page, script, options);

  // Only with `<script setup>` does the template see the scripts' own names.
  const hasSetup = scripts.some((script) => attributeOf(script, 'setup'));
  const members = new Scope('block', undefined);
  const scope = new Scope('block', members);
  for (const [name, meanings] of hasSetup ? facts.moduleScope.bindings : [])
    scope.bindings.set(name, meanings);
  const readMarkup = (): void => {
    for (const script of scripts) {
      const generic = attributeOf(script, 'generic')?.value;
      if (generic) page.readLoosely(generic);
    }
    for (const block of blocks) readBlock(page, block, options.self);
    readTemplate(page, template, options);
  };
  facts.within(options.component, scope, () => options.withMembersIn(members, readMarkup));
  finishFile(page.reader);
  facts.addMember(facts.module, 'default', declared(options.component));
}
