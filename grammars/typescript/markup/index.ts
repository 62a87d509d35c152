import type { Grammar } from '../../../server/src/extract/extractor';
import { repair } from '../repairs';
import { Page } from './page';
import { readAstro, readHtml, readMdx } from './pages';
import { readSvelte } from './svelte';
import { readVue } from './vue';

const SCRIPT_LANGUAGE =
  /<script\s(?:[^>"']|"[^"]{0,500}"|'[^']{0,500}'){0,500}?lang=["']?(tsx|ts|typescript)\b/;

function dialectOf(text: string): string {
  const language = SCRIPT_LANGUAGE.exec(text)?.[1];
  return language === undefined ? 'javascript' : language === 'tsx' ? language : 'typescript';
}

/** The markup itself is scanned, not parsed, so the file's own tree is empty. */
const markup = (read: (page: Page) => void, wasmFor: (text: string) => string): Grammar => ({
  wasm: wasmFor(''),
  wasmFor,
  repair,
  parse: (_, parseAs) => parseAs(''),
  read: (facts, parse) => read(new Page(facts, parse, wasmFor(facts.tree.text) !== 'javascript')),
});

export const markupGrammars: Readonly<Record<string, Grammar>> = {
  vue: markup(readVue, dialectOf),
  svelte: markup(readSvelte, dialectOf),
  astro: markup(readAstro, () => 'tsx'),
  mdx: markup(readMdx, () => 'javascript'),
  html: markup(readHtml, () => 'javascript'),
};
