import type { GraphMessage } from '../../server/src/model/pages/explorer';
import { element } from '../common/dom';
import type { Host } from '../common/host';
import type { Item } from './data/atlas';

/** Inside an editor, a click asks it. Elsewhere, the link is an address that starts one. */
export function sourceLink(item: Item, text: string, { graph, editor }: GraphMessage, host?: Host<never>) {
  const { place } = item;
  const link = element('a', { title: 'Open the source' }, text);
  if (!place) return link;
  if (host) {
    link.href = '#';
    link.addEventListener('click', (event) => {
      event.preventDefault();
      host.open(place);
    });
  } else {
    const path = `${place.root ?? graph.roots[0]?.path ?? ''}/${place.file}`.replace(/^\/?/, '/');
    const encoded = path
      .split('/')
      .map(encodeURIComponent)
      .join('/')
      .replace(/^(\/\w)%3A/, '$1:');
    link.href = `${editor ?? 'vscode'}://file${encoded}:${place.line}:${place.column}`;
  }
  return link;
}
