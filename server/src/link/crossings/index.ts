/** Adds a file's routes, and its uses of tables, to its links. What needs the whole workspace is left in `joins`. */
import { unlessEmpty } from '../../common/collections';
import type { Joins, LinkedRequest } from '../../model/joins';
import type { LinkedFile } from '../../model/linked';
import type { Context } from '../context';
import { requestOf } from './requests';
import { mountsOf, Routes } from './routes';
import { listSites, packSites, withSymbols, type ListedSite } from './site-list';
import { Tables } from './tables';

type Crossed = Pick<LinkedFile, 'symbols' | 'sites' | 'targets' | 'joins'>;

export function withCrossings(context: Context, linked: Crossed, inTestFile: boolean): Crossed {
  const { crossings } = context.unit.facts;
  const routes = new Routes(context, inTestFile);
  if (!crossings && routes.isEmpty) return linked;
  const requests = (routes.servesItself ? [] : (crossings?.requests ?? [])).flatMap(
    (fact): LinkedRequest[] => {
      const request = routes.standsAt(fact.line, fact.column) ? undefined : requestOf(context, fact);
      return request ? [request] : [];
    },
  );
  const mounts = routes.servesItself ? [] : mountsOf(context);
  let listed: ListedSite[] | undefined;
  const sites = (): ListedSite[] => (listed ??= listSites(linked));
  const tables = new Tables(context, sites);
  for (const site of tables.sites) sites().push(site);
  if (!routes.isEmpty) routes.addTo(sites());
  for (const row of [...requests, ...tables.unsettled]) row[0] = routes.ownerAt(row[0], row[1], row[2]);
  const joins: Joins = {
    routes: unlessEmpty(routes.linked),
    mounts: unlessEmpty(mounts),
    requests: unlessEmpty(requests),
    tables: unlessEmpty(tables.linked),
    accesses: unlessEmpty(tables.unsettled),
  };
  return {
    ...(listed ? packSites(listed) : linked),
    symbols: routes.isEmpty ? linked.symbols : withSymbols(linked.symbols, routes.symbols),
    joins: Object.values(joins).some(Boolean) ? joins : undefined,
  };
}
