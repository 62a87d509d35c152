/** Calls that send a request: `fetch`, axios and its kin, generated clients, test clients, and wrappers of these. */
import { UNKNOWN, type Draft } from '../../../server/src/extract/draft';
import type { SyntaxNode } from '../../../server/src/extract/syntax';
import { ANY_METHOD } from '../../../server/src/model/crossings';
import {
  CLIENT_NAME,
  importOf,
  isUrlText,
  mayBeUrl,
  meaningOf,
  methodNamed,
  noteOf,
  noteRequest,
  type Request,
} from '../../common/crossings';
import type { Call } from '../../common/read-call';
import { isFunction, stringValue, unwrapped } from '../nodes';
import type { Handler, Handlers, Reader } from '../reader';
import { entryOf, lastName, textOf } from './texts';

/** The client whose base URL `axios.defaults` sets. */
const AXIOS = 'axios';
const CLIENT_PACKAGES = /^(?:axios|redaxios|ky|got|ofetch|openapi-fetch|supertest)$/;
/** They take a URL as it is, and are built in or come from a package. */
const SENDS = /^(?:\$?fetch|ofetch|useFetch|useSWR|Request|EventSource|sendBeacon|ky|got)$/;
const PROBABLY_SENDS =
  /fetch|^_*(?:api|request|http|client|ajax|inject|axios|getJSON)$|^api(?:Request|Call)$/i;
const HOOK = /^use\w*(?:Query|Mutation)$/;
const MAY_SEND = /request|api|http|^(?:get|post|put|patch|del|send|call|load|open)/i;

/** Empty when the options name none, and `ANY_METHOD` when they may. */
function methodIn(options: SyntaxNode | undefined): string {
  const node = options && unwrapped(options);
  if (!node) return '';
  const given = entryOf(node, 'method', 'type');
  if (given) return methodNamed(stringValue(given)) ?? ANY_METHOD;
  return node.type === 'object' && !node.childOfType('spread_element') ? '' : ANY_METHOD;
}

const isOwn = ({ facts }: Reader, draft: Draft): boolean =>
  meaningOf(draft).op === 'declared' || /^[.~$#]|^@\//.test(importOf(facts, draft) ?? '');

function send(reader: Reader, at: SyntaxNode, request: Omit<Request, 'url' | 'at'>): void {
  noteRequest(reader.facts, reader.frame?.declaration, { ...request, url: textOf(reader, at), at });
}

/** What sends a call's request: axios itself, or whatever the callee turns out to be. */
function senderOf({ facts }: Reader, { callee }: Call, position = 0): Pick<Request, 'client' | 'position'> {
  return importOf(facts, callee) === AXIOS ? { client: AXIOS } : { client: callee, position };
}

/** `client.post({ url })`, `axios({ method, url })` and `request(config, { method, url })`. */
function noteDescribed(reader: Reader, call: Call, verb: string | undefined): boolean {
  const options = call.args.find((it) => it.type === 'object');
  const url = entryOf(options, 'url');
  if (!url || !mayBeUrl(textOf(reader, url), url.text)) return false;
  const method = verb ?? methodIn(options);
  send(reader, url, { method, ...senderOf(reader, call) });
  return true;
}

/** A call that is named after a method, as `api.get(url)` is. */
export function noteVerbRequest(reader: Reader, call: Call, method: string): void {
  const [first] = call.args;
  if (!first || (first.type === 'object' && noteDescribed(reader, call, method))) return;
  const isClient =
    CLIENT_NAME.test(lastName(call.object)) || noteOf(reader.facts, call.receiver ?? UNKNOWN) === 'client';
  const url = textOf(reader, first);
  // Below a base URL, a path needs no slash before it. A session or a store is asked for plain keys.
  const isStore = /session$|redis|cache/i.test(lastName(call.object));
  const relative = typeof url[0] === 'string' && !isStore ? /^[\w-]+([/?]|$)/.exec(url[0]) : null;
  const isImported = importOf(reader.facts, call.receiver ?? UNKNOWN) !== undefined;
  if (
    isClient
      ? mayBeUrl(url, first.text) || relative
      : isUrlText(url) || relative?.[1] || (relative && isImported)
  )
    send(reader, first, { method, ...senderOf(reader, call), doubtful: !isClient || undefined });
}

function noteClient(reader: Reader, { name, callee, args, result }: Call): boolean {
  const { facts } = reader;
  const from = importOf(facts, callee) ?? '';
  if (!CLIENT_PACKAGES.test(from) || (from !== 'supertest' && !/^(?:create|extend|createClient)$/.test(name)))
    return false;
  const base = entryOf(args[0], 'baseURL', 'baseUrl', 'prefixUrl');
  const isPlain = from === 'supertest' || args.length === 0;
  facts.crossings.note(result, 'client', base ? textOf(reader, base) : isPlain ? '' : [UNKNOWN]);
  return true;
}

const kinds = new Map<string, number>();
const Kind = { None: 0, Maybe: 1, Probably: 2, Surely: 3 } as const;
const MOST_NAMES = 20_000;

/** Remembered, as every call asks. */
function kindOf(name: string): number {
  let kind = kinds.get(name);
  if (kind === undefined) {
    const makes = /^(?:create|extend|createClient|supertest|agent)$/.test(name);
    kind = SENDS.test(name)
      ? Kind.Surely
      : PROBABLY_SENDS.test(name)
        ? Kind.Probably
        : Number(makes || MAY_SEND.test(name) || HOOK.test(name));
    if (kinds.size > MOST_NAMES) kinds.clear();
    kinds.set(name, kind);
  }
  return kind;
}

/** `get('/users')` and `useDeleteQuery('/users/1')`, which are mostly taken from a hook that cannot be followed. */
function noteNamedFunction(reader: Reader, call: Call, at: SyntaxNode): boolean {
  const methods = methodsByName(call.name);
  if (methods.length === 0 || !at.type.endsWith('string') || call.args.some(isFunction)) return false;
  if (!isUrlText(textOf(reader, at))) return false;
  for (const method of methods) send(reader, at, { method, ...senderOf(reader, call) });
  return true;
}

function methodsByName(name: string): string[] {
  const isHook = HOOK.test(name);
  const method = methodNamed(
    isHook ? /Get|Post|Put|Patch|Delete/.exec(name)?.[0] : name.replace(/^del$/, 'delete'),
  );
  if (method ?? !isHook) return method ? [method] : [];
  return /Mutation|Update|Create/.test(name) ? ['POST', 'PUT', 'PATCH'] : ['GET'];
}

/** Any other call. */
export function noteOtherRequest(reader: Reader, call: Call): void {
  const { name, callee, args, object } = call;
  const kind = kindOf(name);
  if (kind === Kind.None || noteClient(reader, call)) return;
  if (kind > Kind.Maybe && noteDescribed(reader, call, undefined)) return;
  const told = args.length > 1 ? methodNamed(stringValue(args[0])) : undefined;
  const position = told ? 1 : 0;
  const at = args[position];
  if (!at || (!object && noteNamedFunction(reader, call, at))) return;
  const method = told ?? (name === 'sendBeacon' ? 'POST' : methodIn(args[1]));
  const url = textOf(reader, at);
  const isBuiltIn = kind === Kind.Surely && (!isOwn(reader, callee) || name === 'fetch');
  if (isBuiltIn) {
    if (!object || mayBeUrl(url, at.text)) send(reader, at, { method: method || 'GET' });
  } else if (
    kind === Kind.Maybe && !told ? /string$/.test(at.type) && isUrlText(url) : mayBeUrl(url, at.text)
  ) {
    // An application can be asked directly, as Hono's is in tests.
    const sender =
      name === 'request' && /^app$/.test(lastName(object)) ? {} : senderOf(reader, call, position);
    send(reader, at, { method, ...sender, doubtful: (kind === Kind.Maybe && !told) || undefined });
  }
}

function withDefaults(read: Handler | undefined): Handler {
  return (reader, node, expected) => {
    const left = node.child('left');
    if (left?.child('property')?.text === 'baseURL' && /\baxios\.defaults\./i.test(left.text))
      reader.facts.crossings.mount({
        router: AXIOS,
        prefix: textOf(reader, node.child('right')),
        how: 'own',
      });
    return read?.(reader, node, expected);
  };
}

/** The handler of assignments, which also notes the base URL of axios. */
export const baseUrlHandlers = ({ assignment_expression }: Handlers): Handlers => ({
  assignment_expression: withDefaults(assignment_expression),
});
