import { routes, tables } from '../../src/analysis/routes-and-tables';
import { snapshotOf } from './engine';

const ALL = { scope: 'all', minConfidence: 0, limit: 1000, offset: 0 };
const nameOf = ({ symbol }) => (symbol.kind === 'module' ? symbol.file : symbol.qualifiedName);
const listed = (sign, links) => (links.length > 0 ? ` ${sign} ${links.map(nameOf).join(', ')}` : '');

/** One line a route: `GET /users -> handlers <- clients`, with `(in place)` for a handler written in it. */
export const routesIn = (snapshot) =>
  routes(snapshot, ALL).result.routes.items.map(
    ({ symbol, otherPaths, handlers, inPlace, clients }) =>
      [symbol.name, ...otherPaths].join(' ') +
      (inPlace ? ' (in place)' : '') +
      listed('->', handlers) +
      listed('<-', clients.items),
  );

/** One line a table: `users read by … written by …`. */
export const tablesIn = (snapshot) =>
  tables(snapshot, ALL).result.tables.items.map(
    ({ symbol, readers, writers }) =>
      symbol.name + listed('read by', readers.items) + listed('written by', writers.items),
  );

export const routesOf = async (files) => routesIn(await snapshotOf(files));
export const tablesOf = async (files) => tablesIn(await snapshotOf(files));
