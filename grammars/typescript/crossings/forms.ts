/** Forms, in JSX and in markup, and the attributes by which htmx sends requests. */
import type { FactsBuilder } from '../../../server/src/extract/builder';
import { routeNamed } from '../../../server/src/extract/crossings';
import { UNKNOWN } from '../../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../../server/src/extract/syntax';
import { ANY_METHOD, THIS_PAGE } from '../../../server/src/model/crossings';
import { methodNamed, type Parts } from '../../common/crossings';
import { stringValue } from '../nodes';
import type { Reader } from '../reader';
import { textOf } from './texts';

interface Attribute {
  name: string;
  value?: Span;
}

const ACTION = /^(?::|v-bind:|th:)?action$/i;
const NAMED_ROUTE =
  /\{%-?\s*url\s+["']([^"']+)["']|\{\{-?\s*(?:url_for|route|path|url)\(\s*["']([^"'/]+)["']/;
const COMPUTED = /\{\{[^]*?\}\}|\{%[^]*?%\}|<%[^]*?%>|\$?\{[^{}]*\}/;
/** In a bound attribute: a quoted piece, or anything else up to a `+`. */
const OPERAND = /`([^`]*)`|'([^']*)'|"([^"]*)"|[^+\s][^+]*/g;

const withHoles = (text: string): Parts =>
  text.split(COMPUTED).flatMap((piece, at) => (at === 0 ? [piece] : [UNKNOWN, piece]));

function expressionParts(code: string): Parts {
  return [...code.matchAll(OPERAND)].flatMap(([, template, single, double]) =>
    template === undefined ? (single ?? double ?? UNKNOWN) : withHoles(template),
  );
}

function urlIn(name: string, text: string): Parts {
  const [, django, flask] = NAMED_ROUTE.exec(text) ?? [];
  const route = django ?? flask;
  if (route) return [routeNamed(route)];
  if (/^(?::|v-bind:)/.test(name)) return expressionParts(text);
  const [, thymeleaf] = /^@\{([^(]*).*\}$/s.exec(text) ?? [];
  if (thymeleaf) return withHoles(thymeleaf);
  return /^\{\s*[`'"]/.test(text) ? expressionParts(text.slice(1, -1)) : withHoles(text);
}

export function noteForm(
  facts: FactsBuilder,
  tag: { name: string; start: number; attributes: readonly Attribute[] },
): void {
  const textIn = ({ value }: Attribute): string =>
    value ? facts.tree.text.slice(value.start, value.end) : '';
  for (const attribute of tag.attributes) {
    const { name, value: at } = attribute;
    const method = name.startsWith('hx-') ? methodNamed(name.slice('hx-'.length)) : undefined;
    if (method && at) facts.crossings.request({ method, url: urlIn(name, textIn(attribute)), at });
  }
  if (tag.name.length !== 'form'.length || tag.name.toLowerCase() !== 'form') return;
  const action = tag.attributes.find(({ name }) => ACTION.test(name));
  const given = tag.attributes.find(({ name }) => /^(?::|v-bind:)?method$/i.test(name));
  const method = given ? (methodNamed(textIn(given)) ?? ANY_METHOD) : 'GET';
  const written = action ? textIn(action) : '';
  if (action?.value && /^[^?#]/.test(written))
    facts.crossings.request({ method, url: urlIn(action.name, written), at: action.value });
  else if (method === 'POST')
    facts.crossings.request({ method, url: THIS_PAGE, at: { start: tag.start, end: tag.start } });
}

export function noteJsxForm(reader: Reader, node: SyntaxNode): void {
  const valueOf = (name: string): SyntaxNode | undefined => {
    const value = node.children.find(({ type, first }) => type === 'jsx_attribute' && first?.text === name)
      ?.children[1];
    return value?.type === 'jsx_expression' ? value.first : value;
  };
  const [action, given] = [valueOf('action'), valueOf('method')];
  const method = given ? (methodNamed(stringValue(given)) ?? ANY_METHOD) : 'GET';
  if (action) reader.facts.crossings.request({ method, url: textOf(reader, action), at: action });
}
