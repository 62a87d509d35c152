import { count, grouped } from '../../analysis/words';
import type { Link, Page } from '../../model/answer';
import type { RouteEntry, RoutesResult, TablesResult } from '../../model/results';
import { beliefNote, faint, type Line, row, strong, type View } from './view';

/** All of these links are uncertain, so only the weaker ones say so again. */
const USUAL_CONFIDENCE = 0.9;
const LABEL_WIDTH = 8;

function linkRows(label: string, { items, total }: Page<Link>, view: View): Line[] {
  const title = faint(label.padEnd(LABEL_WIDTH));
  const rows = items.map((link) =>
    row(
      2,
      title,
      view.name(link.symbol),
      view.place(link.sites[0] ?? link.symbol),
      link.confidence < USUAL_CONFIDENCE ? beliefNote(link) : '',
    ),
  );
  return total > items.length
    ? [...rows, row(2, title, faint(`and ${grouped(total - items.length)} more`))]
    : rows;
}

function routeRows({ symbol, otherPaths, handlers, inPlace, clients }: RouteEntry, view: View): Line[] {
  const title = faint('handler'.padEnd(LABEL_WIDTH));
  return [
    row(
      1,
      strong(view.name(symbol)),
      view.place(symbol),
      faint(otherPaths.length > 0 ? `also at ${otherPaths.join(', ')}` : ''),
    ),
    ...handlers.map((link) => row(2, title, view.name(link.symbol), view.place(link.symbol))),
    ...(inPlace ? [row(2, title, faint('written in place'))] : []),
    ...linkRows('client', clients, view),
  ];
}

export function routesText({ routes }: RoutesResult, view: View): Line[] {
  if (routes.total === 0) return ['No routes were found.'];
  return [strong(count(routes.total, 'route')), '', ...routes.items.flatMap((it) => routeRows(it, view))];
}

export function tablesText({ tables }: TablesResult, view: View): Line[] {
  if (tables.total === 0) return ['No tables were found.'];
  const rows = tables.items.flatMap(({ symbol, declarations, readers, writers }) => [
    row(
      1,
      strong(view.name(symbol)),
      view.place(symbol),
      faint(declarations.total === 0 ? 'only queries name it' : ''),
    ),
    ...linkRows('declared', declarations, view),
    ...linkRows('reader', readers, view),
    ...linkRows('writer', writers, view),
  ]);
  return [strong(count(tables.total, 'table')), '', ...rows];
}
