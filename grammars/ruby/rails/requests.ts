/** Code that names a route: by its helper, or by its path in a test. */
import type { Span } from '../../../server/src/extract/syntax';
import { ANY_METHOD } from '../../../server/src/model/crossings';
import { textOf } from '../nodes';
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

export const requests: Specials = {
  'get post put patch delete head visit'(reader, { name, args: [url], receiverNode, block }) {
    const { place, facts } = reader;
    if (receiverNode || block || !url || place.routing?.isDrawn) return undefined;
    const method = name === 'visit' ? 'GET' : name.toUpperCase();
    const helper = url.type === 'call' && !url.child('receiver') ? url.child('method') : url;
    if (url.type === 'string' && url.text.startsWith('/', 1))
      facts.crossings.request({ method, url: textOf(url), at: url });
    else if (helper?.type === 'identifier' && !reader.local(helper.text))
      noteRouteName(reader, helper.text, helper, method);
    return undefined;
  },
};
