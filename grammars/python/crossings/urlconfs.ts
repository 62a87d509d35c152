/** Django's URLconfs, and the routers and view sets of its REST framework. A URLconf's router is its module. */
import { declared, UNKNOWN, type Draft, type DraftDeclaration } from '../../../server/src/extract/draft';
import type { SyntaxNode } from '../../../server/src/extract/syntax';
import { ANY_METHOD } from '../../../server/src/model/crossings';
import { importOf, type Parts } from '../../common/crossings';
import { isPath, lastName, stringValue } from '../nodes';
import type { Reader } from '../reader';
import { forEach, type Call, type CallNoters } from './call';
import { methodsOf, viewOf } from './routes';
import { argumentOf, keywordOf, termOf, textOf } from './texts';

const PATTERNS = /^(?:path|re_path|url)$/;
const APP_NAME = /^app_name\s*=\s*["']([\w.-]+)["']/m;
const GROUP = /\((?:\?P<(\w+)>|\?:)?((?:[^()\\]|\\.|\([^()]*\))*)\)(\?)?/g;
const REPEATED = /(?:\\[dw]|\[[^\]]*\]|(?<!\\)\.)(?:[+*]|\{[\d,]+\})/g;

function parameterFor(name: string | undefined, body: string, optional = ''): string {
  if (/^\.[*+]\??$/.test(body)) return `{*${name ?? ''}}`;
  return `{${name ?? 'arg'}${/^(?:\\d|\[\\d\]|\[0-9\])(?:\+|\{[\d,]+\})$/.test(body) ? ':int' : ''}${optional}}`;
}

const fromExpression = (pattern: string): string =>
  pattern
    .replaceAll(/^\^|\/?\??(?:\$|\\Z)$|(?<=\/)\?/g, '')
    .replaceAll(GROUP, (_, name: string | undefined, body: string, optional?: string) =>
      parameterFor(name, body, optional),
    )
    .replaceAll(REPEATED, (body) => parameterFor(undefined, body))
    .replaceAll('\\', '');

/** The patterns that stand in a list which is included on the spot, each with the router made for that list. */
const nested = new WeakMap<SyntaxNode, Draft>();
/** By module: the router that `urlpatterns` is so far. It is a new one once the list is included in itself. */
const current = new WeakMap<DraftDeclaration, Draft>();
const mounted = new WeakSet<DraftDeclaration>();

const newRouter = ({ facts }: Reader): Draft =>
  facts.crossings.note({ op: 'call', of: UNKNOWN, at: 0 }, 'router');

function startPatterns(reader: Reader): Draft {
  const { module, crossings, tree } = reader.facts;
  const appName = current.has(module) ? undefined : APP_NAME.exec(tree.text)?.[1];
  if (appName)
    crossings.mount({ router: declared(module), prefix: '', how: 'own', namespace: `${appName}:` });
  const router = newRouter(reader);
  crossings.mount({ router, on: declared(module), prefix: '', how: 'otherwise' });
  current.set(module, router);
  return router;
}

const patternsOf = (reader: Reader): Draft => current.get(reader.facts.module) ?? startPatterns(reader);

/** The list that a pattern stands in. One that nothing includes is probably added to `urlpatterns`. */
function routerOf(reader: Reader, node: SyntaxNode): Draft {
  const { owner, module, crossings } = reader.facts;
  const on = patternsOf(reader);
  if (nested.has(node) || owner.name === 'urlpatterns' || owner === module) return nested.get(node) ?? on;
  if (!mounted.has(owner)) crossings.mount({ router: declared(owner), on, prefix: '', how: 'otherwise' });
  mounted.add(owner);
  return declared(owner);
}

function includedBy(reader: Reader, node: SyntaxNode | undefined): Draft {
  const module = stringValue(node);
  if (module) return reader.facts.import(module);
  if (node?.type === 'tuple') return includedBy(reader, node.first);
  if (node?.type === 'list') {
    const router = newRouter(reader);
    for (const pattern of node.children) nested.set(pattern, router);
    return router;
  }
  if (node?.text === 'urlpatterns' && current.has(reader.facts.module)) {
    const earlier = patternsOf(reader);
    startPatterns(reader);
    return earlier;
  }
  const isPartOfRouter = node?.type === 'attribute' && /router\w*\.urls$|\.urlpatterns$/i.test(node.text);
  return termOf(reader, isPartOfRouter ? node.child('object') : node);
}

/** Call before the arguments are read, as the patterns among them need to know what they stand in. */
export function notePattern(
  reader: Reader,
  node: SyntaxNode,
  name: string,
  callee: Draft,
  args: readonly SyntaxNode[],
): void {
  const { facts } = reader;
  if (args.length < 2 || !PATTERNS.test(name) || !importOf(facts, callee)?.startsWith('django')) return;
  const [at, view] = [argumentOf(args, 0, 'route', 'regex'), argumentOf(args, 1, 'view')];
  if (!at || !view) return;
  const written = textOf(
    reader,
    at.type === 'call' && /^_$|gettext/.test(lastName(at)) ? at.child('arguments')?.first : at,
  );
  const path: Parts =
    name === 'path' ? written : written.map((it) => (typeof it === 'string' ? fromExpression(it) : it));
  if (lastName(view) !== 'include' && lastName(view) !== 'urls') {
    const route = {
      method: ANY_METHOD,
      path,
      at,
      whole: node,
      router: routerOf(reader, node),
      name: stringValue(keywordOf(args, 'name')),
    };
    facts.crossings.route({ ...route, ...viewOf(reader, view) });
    return;
  }
  const given = view.child('arguments')?.children ?? [view];
  // A prefix that only some deployments put before everything is left out.
  if (reader.branchDepth > 0 && given[0]?.text === 'urlpatterns') return;
  const own =
    stringValue(keywordOf(given, 'namespace')) ??
    stringValue(given[0]?.type === 'tuple' ? given[0].children[1] : undefined);
  facts.crossings.mount({
    router: includedBy(reader, given[0]),
    on: routerOf(reader, node),
    prefix: path,
    namespace: own && `${own}:`,
  });
}

function noteViewSet(reader: Reader, { node, args, object, receiver }: Call): void {
  const [at, viewSet] = [argumentOf(args, 0, 'prefix'), argumentOf(args, 1, 'viewset')];
  const prefix = stringValue(at);
  if (!at || prefix === undefined || !isPath(viewSet) || !/router/i.test(lastName(object))) return;
  const router = termOf(reader, viewSet);
  const name =
    stringValue(argumentOf(args, 2, 'basename', 'base_name')) ??
    lastName(viewSet)
      .replace(/View[sS]et$/, '')
      .toLowerCase();
  reader.facts.crossings.mount({
    router,
    on: receiver,
    prefix: fromExpression(prefix),
    namespace: `${name}-`,
  });
  reader.facts.crossings.route({
    method: ANY_METHOD,
    path: '',
    at,
    whole: node,
    router,
    handlers: [router],
    style: 'viewset',
  });
}

export const URLCONF_CALLS: CallNoters = {
  register: noteViewSet,
  ...forEach('DefaultRouter SimpleRouter', ({ facts }, { result }) => {
    const { crossings, module } = facts;
    crossings.mount({
      router: crossings.note(result, 'router'),
      on: declared(module),
      prefix: '',
      how: 'otherwise',
    });
  }),
  action({ facts }, { node, callee, args, decorates }) {
    const { owner } = facts;
    const viewSet = facts.declarations[owner.parent];
    if (!decorates || !viewSet || !importOf(facts, callee)?.startsWith('rest_framework')) return;
    const own = fromExpression(stringValue(keywordOf(args, 'url_path')) ?? owner.name);
    const path = keywordOf(args, 'detail')?.type === 'true' ? `{pk}/${own}` : own;
    const name = stringValue(keywordOf(args, 'url_name')) ?? owner.name.replaceAll('_', '-');
    for (const method of methodsOf(args))
      facts.crossings.route({
        method,
        path,
        at: node,
        name,
        handlers: [declared(owner)],
        router: declared(viewSet),
      });
  },
};
