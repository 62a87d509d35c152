/** Code that names a route: by its helper, or by its path in a test. */
import type { Span, SyntaxNode } from '../../../server/src/extract/syntax';
import { ANY_METHOD } from '../../../server/src/model/crossings';
import { textOf, textOption } from '../nodes';
import type { Call, Reader, Specials } from '../reader';

function routeNameIn(helper: string): string | undefined {
  if (helper.endsWith('_path')) return helper.slice(0, -'_path'.length);
  return helper.endsWith('_url') ? helper.slice(0, -'_url'.length) : undefined;
}

export function noteRouteName(
  { facts, understood }: Reader,
  helper: string,
  at: Span,
  method = ANY_METHOD,
): void {
  const name = routeNameIn(helper);
  if (!name || understood.has(at.start)) return;
  understood.add(at.start);
  facts.crossings.request({ method, url: [], name, at });
}

export function noteRouteHelper(reader: Reader, { name, at, receiverNode }: Call): void {
  if (!routeNameIn(name)) return;
  if (!receiverNode || /(?:^|\.)(?:url_helpers|helpers|main_app|routes)$|^Routes$/.test(receiverNode.text))
    noteRouteName(reader, name, at);
}

function noteUrl(reader: Reader, url: SyntaxNode | undefined, method: string): undefined {
  const helper = url?.type === 'call' && !url.child('receiver') ? url.child('method') : url;
  if (url?.type === 'string' && url.text.startsWith('/', 1))
    reader.facts.crossings.request({ method, url: textOf(url), at: url });
  else if (helper?.type === 'identifier' && !reader.local(helper.text))
    noteRouteName(reader, helper.text, helper, method);
}

const methodIn = (args: readonly SyntaxNode[], usual: string): string =>
  args.some(({ text }) => text.includes('method'))
    ? (textOption(args, 'method')?.toUpperCase() ?? ANY_METHOD)
    : usual;

export const requests: Specials = {
  'get post put patch delete head visit redirect_to'(reader, { name, args, receiverNode, block }) {
    if (receiverNode || block || reader.place.routing?.isDrawn) return undefined;
    noteUrl(reader, args[0], name === 'visit' || name === 'redirect_to' ? 'GET' : name.toUpperCase());
    return undefined;
  },
  'link_to button_to': (reader, { name, args, block }) =>
    noteUrl(reader, args[block ? 0 : 1], methodIn(args, name === 'link_to' ? 'GET' : 'POST')),
};
