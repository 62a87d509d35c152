/** The endpoints that Next.js and SvelteKit make of a file's place. Pages are left out: nothing fetches them. */
import { ANY_METHOD, type ImpliedRoute } from '../../model/crossings';

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];
const MAY_SERVE = /(?:\/route|\/\+server|\/\+page\.server)\.[cm]?[jt]sx?$|pages\/api\//;
const NEXT_HANDLER = /^(?:.*\/)?app((?:\/[^/]+)*)\/route\.\w+$/;
const NEXT_API = /(?:^|\/)pages(\/api\/.*?)(?:\/?(?<=\/)index)?\.[cm]?[jt]sx?$/;
const SVELTE_KIT = /(?:^|\/)routes((?:\/[^/]+)*)\/\+(server|page\.server)\.\w+$/;
/** Groups, and the slots of Next.js, organise files and are no part of the URL. */
const GROUP = /\/\([^/]*\)(?=\/|$)/g;
const SLOT = /\/@[^/]*/g;

function byMethod(folder: string): ImpliedRoute[] {
  const path = folder.replaceAll(GROUP, '');
  return METHODS.map((method) => ({ method, path, handlers: [method] }));
}

export function pathOfPage(file: string): string | undefined {
  const folder = /(?:^|\/)routes((?:\/[^/]+)*)\/\+page\.svelte$/.exec(file)?.[1];
  return folder === undefined
    ? undefined
    : folder.replaceAll(GROUP, '').replaceAll(/\[+[^/]*\]/g, '{}') || '/';
}

export function routesOfFile(file: string): readonly ImpliedRoute[] {
  if (!MAY_SERVE.test(file)) return [];
  const [, folder, kind] = SVELTE_KIT.exec(file) ?? [];
  if (folder !== undefined) {
    const path = folder.replaceAll(GROUP, '');
    if (kind !== 'server') return [{ method: 'POST', path, handlers: ['actions.*'] }];
    return [...byMethod(folder), { method: ANY_METHOD, path, handlers: ['fallback'] }];
  }
  const api = NEXT_API.exec(file)?.[1];
  if (api !== undefined)
    return api.includes('/_') ? [] : [{ method: ANY_METHOD, path: api, handlers: ['default'] }];
  const handler = NEXT_HANDLER.exec(file)?.[1];
  return handler === undefined || handler.includes('/_') ? [] : byMethod(handler.replaceAll(SLOT, ''));
}
