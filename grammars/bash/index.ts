import type { FactsBuilder } from '../../server/src/extract/builder';
import type { Grammar } from '../../server/src/extract/extractor';
import { Trait } from '../../server/src/model/facts';
import { handlerTable } from '../common/walker';
import { commandHandlers } from './commands';
import { definitionHandlers } from './definitions';
import { Reader } from './reader';
import { parse } from './repairs';

const handlers = handlerTable(commandHandlers, definitionHandlers);

/** A test of whether the file is being run or sourced. */
const MAY_BE_SOURCED =
  /BASH_SOURCE[^\n/]*[=!]=?[^\n/]*\$\{?0|\$\{?0[^\n/]*[=!]=?[^\n/]*BASH_SOURCE|\(return\b|case "?\$0\b/;

const ABOUT_SOURCING = /\b(?:librar(?:y|ies)|source (?:this|it|me)|sourc(?:ed|ing))\b/i;
const PREPARES = /init|set_?up|load|config/i;

/** Any script can be sourced. This one ends by running its own functions, and shows no sign of being meant for that. */
function isProgram({ facts: { tree }, isBats, lastCall }: Reader): boolean {
  const { text, comments } = tree;
  if (isBats && text.includes('@test')) return true;
  if (!text.startsWith('#!') || lastCall === undefined || PREPARES.test(lastCall)) return false;
  return (
    !MAY_BE_SOURCED.test(text) &&
    !comments.some(({ start, end }) => ABOUT_SOURCING.test(text.slice(start, end)))
  );
}

/** A function that a string or a heredoc of its own file mentions may be run from there. */
function noteMentions({ facts, prose, functions }: Reader): void {
  for (const { start, end } of functions.size > 0 ? prose : []) {
    for (const { 0: word, index } of facts.tree.text.slice(start, end).matchAll(/[\w:.@+-]*\w/g)) {
      const name = functions.has(word) ? word : word.replace(/^\W+/, '');
      if (functions.has(name)) facts.notePath(name, { start: start + index, end });
    }
  }
}

function read(facts: FactsBuilder): void {
  const { root, comments } = facts.tree;
  const reader = new Reader(facts, handlers);
  reader.readAll(root.children);
  reader.finish();
  noteMentions(reader);
  facts.sharesMembers = true;
  const loads = facts.module.bases !== undefined;
  // What it sources may call anything that it defines, and so may what sources it.
  facts.ambient = loads || !isProgram(reader);
  // In a test, a function may replace one of what it loads, or a program that this calls.
  for (const it of loads ? facts.declarations : []) if (it.kind === 'function') it.traits |= Trait.TestHook;
  // Without a shebang, it is there to be sourced.
  if (!facts.tree.text.startsWith('#!')) facts.module.bases ??= [];
  for (const comment of comments) facts.hidden.push(comment);
}

export const bash: Grammar = { read, parse, placeholder: ':' };
