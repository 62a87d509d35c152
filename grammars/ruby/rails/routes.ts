/** The routes of Rails and of Sinatra. */
import { UNKNOWN, type Draft } from '../../../server/src/extract/draft';
import type { SyntaxNode } from '../../../server/src/extract/syntax';
import { ANY_METHOD } from '../../../server/src/model/crossings';
import { doubtedSelf } from '../blocks';
import { invoke } from '../calls';
import { constantAt } from '../constants';
import { isConstant, literalOf, literalsIn, optionOf, pairsIn, textOption } from '../nodes';
import type { Call, Reader, Routing, Specials } from '../reader';
import { snakeCase } from './inflections';
import { readResources } from './resources';
import {
  actionOf,
  applyConcern,
  invokeWith,
  joinName,
  joinPath,
  OUTERMOST,
  routed,
  useController,
} from './routing';

/** A path with all of its optional parts, then with ever fewer, as `/a/:b` and `/a` for `/a(/:b)`. */
function variantsOf(written: string): string[] {
  const variants = [];
  for (let path = written.replace('(.:format)', ''); ;) {
    variants.push(joinPath(path.replaceAll(/[()]/g, '')));
    const shorter = path.replace(/\([^()]*\)(?=[^(]*$)/, '');
    if (shorter === path) return [...new Set(variants)];
    path = shorter;
  }
}

function methodsOf({ name, args }: Call): string[] {
  const via =
    name === 'match'
      ? literalsIn([optionOf(args, 'via')]).map(({ text }) => text)
      : [name === 'root' ? 'get' : name];
  return via.length === 0 || via.includes('all') ? [ANY_METHOD] : via.map((it) => it.toUpperCase());
}

function handlersOf(
  reader: Reader,
  { args, at }: Call,
  routing: Routing,
  path: string,
  to: SyntaxNode | undefined,
): Draft[] {
  if (isConstant(to)) return [constantAt(reader, to.text)];
  const written = literalOf(to)?.text;
  if (to && written === undefined) return [];
  // Without more, `get 'photos/search'` runs `photos#search`, and `get 'search'` that action of the controller around.
  const plain = path.replace(/\(.*/, '').replace(/^\//, '').replaceAll('-', '_');
  const implied = /^[\w/]+$/.test(plain) ? plain.replace(/\/(?=\w+$)/, '#') : '';
  const [action, controller] = (written ?? (optionOf(args, 'action') ? '' : implied)).split('#').reverse();
  const name = controller || (textOption(args, 'controller') ?? routing.controller);
  const method = action || textOption(args, 'action');
  const inner = { ...routing, module: joinPath(routing.module, textOption(args, 'module')) };
  return name && method ? [actionOf(useController(reader, inner, name, to ?? at), method)] : [];
}

function readRailsRoute(reader: Reader, call: Call, outer: Routing): Draft | undefined {
  const { name: verb, args, node } = call;
  const isRoot = verb === 'root';
  const arrow = pairsIn(args).find((it) => it.first?.type === 'string');
  const first = arrow?.first ?? (args[0]?.type === 'pair' ? undefined : args[0]);
  const to = optionOf(args, 'to') ?? (isRoot ? first : arrow?.child('value'));
  const path = isRoot ? '' : (textOption(args, 'path') ?? literalOf(first)?.text);
  if (!outer.isDrawn && !outer.controller && !literalOf(to)?.text.includes('#')) return undefined;
  const on = textOption(args, 'on');
  const routing = on ? actionsOn(outer, on) : outer;
  const word = isRoot ? verb : (literalOf(first)?.text ?? '');
  const handlers = handlersOf(reader, call, routing, word, to);
  const own =
    textOption(args, 'as') ??
    (/^[\w/-]+$/.test(word) ? word.replace(/^\//, '').replaceAll(/[/-]/g, '_') : '');
  const name = own
    ? routing.isAction
      ? joinName(own, routing.name)
      : joinName(routing.name, own)
    : undefined;
  const paths =
    path === undefined ? [[joinPath(routing.path), '/', UNKNOWN]] : variantsOf(joinPath(routing.path, path));
  for (const method of methodsOf(call))
    for (const it of paths)
      reader.facts.crossings.route({ method, path: it, name, at: first ?? call.at, whole: node, handlers });
  return invokeWith(reader, call, routing);
}

function readSinatraRoute(reader: Reader, call: Call, routing: Routing): Draft | undefined {
  const { name, args, block, node } = call;
  const path = args[0]?.type === 'string' ? literalOf(args[0]) : undefined;
  if (!block || !path || !(path.text.startsWith('/') || routing.path)) return undefined;
  const route = {
    method: name.toUpperCase(),
    path: joinPath(routing.path, path.text),
    at: path,
    whole: node,
  };
  reader.facts.crossings.route({ ...route, handlers: [], inline: [block] });
  return undefined;
}

function actionsOn(routing: Routing, on: string): Routing {
  const place = on === 'member' || on === 'collection' || on === 'new' ? routing.resource?.[on] : undefined;
  return place ? { ...routing, ...place, isAction: true } : routing;
}

function readScope(reader: Reader, call: Call, outer: Routing): Draft | undefined {
  const { name: macro, args, block } = call;
  if (!block) return undefined;
  const first = literalOf(args[0])?.text;
  const shared = macro === 'namespace' ? first : undefined;
  const [path, name] = [textOption(args, 'path') ?? first, textOption(args, 'as') ?? shared];
  const routing: Routing = {
    ...outer,
    path: joinPath(outer.path, path),
    module: joinPath(outer.module, textOption(args, 'module') ?? shared),
    name: joinName(outer.name, name),
    controller: textOption(args, 'controller') ?? outer.controller,
    isShallow: optionOf(args, 'shallow')?.type === 'true' || outer.isShallow,
    shallow: { path: joinPath(outer.shallow.path, path), name: joinName(outer.shallow.name, name) },
  };
  // Outside `routes.draw`, the block may be that of another library, which runs it for an object of its own.
  const isRake = !reader.place.part && macro === 'namespace';
  return outer.isDrawn || isRake
    ? invokeWith(reader, call, routing)
    : invoke(reader, call, { routing, self: doubtedSelf(reader) });
}

const within = (change: (routing: Routing, call: Call) => Routing) =>
  routed((reader, call, routing) =>
    call.block && (routing.isDrawn || routing.resource)
      ? invokeWith(reader, call, change(routing, call))
      : undefined,
  );

export const routes: Specials = {
  'draw append prepend'(reader, call) {
    const on = call.receiverNode?.text ?? '';
    if (!call.block || !/(?:^|\.)routes$/.test(on)) return undefined;
    // An engine keeps its controllers in its own module.
    const module = snakeCase(/^(?:::)?([\w:]+)::Engine\b/.exec(on)?.[1] ?? '').replaceAll('::', '/');
    return invoke(reader, call, {
      routing: { ...OUTERMOST, isDrawn: true, module },
      self: doubtedSelf(reader),
    });
  },
  'get post put patch delete options head match root': routed((reader, call, routing) =>
    call.block && !routing.isDrawn
      ? readSinatraRoute(reader, call, routing)
      : readRailsRoute(reader, call, routing),
  ),
  'resources resource': routed(readResources),
  'namespace scope': routed(readScope),
  'member collection new': within((routing, { name }) => actionsOn(routing, name)),
  controller: within((routing, { args }) => ({ ...routing, controller: literalOf(args[0])?.text })),
  shallow: within((routing) => ({ ...routing, isShallow: true })),
  concern: routed((reader, { args, block }, routing) => {
    const name = literalOf(args[0]);
    if (!name || !block || !routing.isDrawn) return undefined;
    reader.routeConcerns.set(name.text, block);
    return UNKNOWN;
  }),
  concerns: routed((reader, { args }, routing) => {
    for (const { text } of literalsIn(args)) applyConcern(reader, text, routing);
    return undefined;
  }),
  // These declare routes of their own, for controllers that they are given.
  'devise_for use_doorkeeper controllers': routed((reader, { args, name }, routing) => {
    const given =
      name === 'controllers' ? args : [optionOf(args, 'controllers')].filter((it) => it !== undefined);
    for (const it of routing.isDrawn ? literalsIn(pairsIn(given).map((pair) => pair.child('value'))) : [])
      useController(reader, routing, it.text, it);
    return undefined;
  }),
};
