/** Finds routes and tables by the names that people type for them. */
import { ANY_METHOD } from '../model/crossings';
import { segmentsOf } from '../model/route-paths';
import type { Graph, GraphSymbol } from '../model/snapshot';

const ROUTE = /^(?:([A-Za-z]+)\s+)?(\/\S*)$/;

/** Parameters may be named and spelled in any way. */
const shapeOf = (path: string): string =>
  segmentsOf(path)
    .map(({ is, text }) => (is === 'parameter' || is === 'rest' ? `<${is}>` : text))
    .join('/');

export const namesRoute = (text: string): boolean => ROUTE.exec(text)?.[1] !== undefined;

/** `GET /users/{id}`, or a path alone for all its methods. */
export function routesNamed(graph: Graph, text: string): GraphSymbol[] {
  const [, typed, path] = ROUTE.exec(text) ?? [];
  if (path === undefined) return [];
  const [method, shape] = [typed?.toUpperCase(), shapeOf(path)];
  const fits = (name: string): boolean => {
    const own = shapeOf(name.slice(name.indexOf(' ') + 1));
    // A prefix that is computed may be typed as it turns out, or be left out.
    return own === shape || (own.startsWith('…/') && `/${shape}`.endsWith(own.slice(1)));
  };
  const onPath = graph
    .symbolsOfKind('route')
    .filter(({ name, otherNames = [] }) => [name, ...otherNames].some(fits));
  const serving = (wanted: string) => onPath.filter(({ name }) => name.startsWith(`${wanted} `));
  if (method === undefined) return onPath;
  return serving(method).length > 0 ? serving(method) : serving(ANY_METHOD);
}

/** SQL's names have no case, and may be given without their schema. */
export function tablesNamed(graph: Graph, text: string): GraphSymbol[] {
  const wanted = `.${text.toLowerCase()}`;
  return graph.symbolsOfKind('table').filter(({ name }) => `.${name.toLowerCase()}`.endsWith(wanted));
}
