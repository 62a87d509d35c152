/** `resources` and `resource`, each of which stands for the routes of up to seven actions. */
import type { Draft } from '../../../server/src/extract/draft';
import { pluralOf } from '../../common/plurals';
import { literalsIn, optionOf, textOption, type Literal } from '../nodes';
import type { Call, Reader, Routing } from '../reader';
import { singularOf } from './inflections';
import { actionOf, applyConcern, invokeWith, joinName, joinPath, useController } from './routing';

const ACTIONS = [
  ['index', 'GET', 'collection'],
  ['create', 'POST', 'collection'],
  ['new', 'GET', 'new'],
  ['edit', 'GET', 'member'],
  ['show', 'GET', 'member'],
  ['update', 'PATCH', 'member'],
  ['update', 'PUT', 'member'],
  ['destroy', 'DELETE', 'member'],
] as const;

/** The routing inside the resource's block. */
function routingOf({ name: macro, args }: Call, { text }: Literal, outer: Routing): Routing {
  const isMany = macro === 'resources';
  const plural = textOption(args, 'as') ?? text;
  const singular = isMany ? singularOf(plural) : plural;
  const segment = textOption(args, 'path') ?? text;
  const parameter = textOption(args, 'param') ?? 'id';
  const isShallow = optionOf(args, 'shallow') ? optionOf(args, 'shallow')?.type === 'true' : outer.isShallow;
  const base = isShallow && isMany ? outer.shallow : outer;
  const all = joinPath(outer.path, segment);
  const one = (name: string): string => (isMany ? joinPath(base.path, segment, `:${name}`) : all);
  const name = joinName(base.name, singular);
  return {
    isDrawn: outer.isDrawn,
    path: one(`${singular}_${parameter}`),
    module: joinPath(outer.module, textOption(args, 'module')),
    name,
    controller: textOption(args, 'controller') ?? (isMany ? text : pluralOf(text)),
    isShallow,
    shallow: outer.shallow,
    resource: {
      member: { path: one(parameter), name },
      collection: {
        path: all,
        name: joinName(outer.name, plural, isMany && singular === plural ? 'index' : ''),
      },
      new: { path: joinPath(all, 'new'), name: joinName('new', outer.name, singular) },
    },
  };
}

function declareActions(
  reader: Reader,
  { name: macro, args, node }: Call,
  at: Literal,
  routing: Routing,
): void {
  const [only, except] = ['only', 'except'].map((key) => {
    const option = optionOf(args, key);
    return option && literalsIn([option]).map(({ text }) => text);
  });
  const controller = useController(reader, routing, routing.controller ?? '', at);
  const isListed =
    only !== undefined && /^(?:array|\w+_array|\w+_symbol|string)$/.test(optionOf(args, 'only')?.type ?? '');
  for (const [action, method, on] of ACTIONS) {
    const place = routing.resource?.[on];
    if (!place || except?.includes(action) || (isListed && !only.includes(action))) continue;
    if (action === 'index' && macro === 'resource') continue;
    reader.facts.crossings.route({
      method,
      path: action === 'edit' ? joinPath(place.path, action) : place.path,
      name: action === 'edit' ? joinName(action, place.name) : place.name,
      at,
      whole: { start: node.start, end: args.at(-1)?.end ?? node.end },
      handlers: [actionOf(controller, action)],
      // An action that is listed may be only a template.
      only: isListed ? undefined : 'handled',
    });
  }
}

export function readResources(reader: Reader, call: Call, outer: Routing): Draft | undefined {
  if (!outer.isDrawn && reader.place.part) return undefined;
  let inside: Routing | undefined;
  for (const name of literalsIn(call.args)) {
    inside = routingOf(call, name, outer);
    declareActions(reader, call, name, inside);
  }
  if (!inside) return undefined;
  const routing = inside;
  for (const { text } of literalsIn([optionOf(call.args, 'concerns')])) applyConcern(reader, text, routing);
  return invokeWith(reader, call, routing);
}
