/** Requests by requests, httpx and aiohttp, and by the test clients of Flask, Django and FastAPI. */
import { UNKNOWN } from '../../../server/src/extract/draft';
import type { SyntaxNode } from '../../../server/src/extract/syntax';
import { ANY_METHOD } from '../../../server/src/model/crossings';
import {
  CLIENT_NAME,
  importOf,
  isUrlText,
  mayBeUrl,
  methodNamed,
  noteOf,
  noteRequest,
} from '../../common/crossings';
import { lastName, stringValue } from '../nodes';
import type { Reader } from '../reader';
import { forEach, type Call, type CallNoters } from './call';
import { argumentOf, keywordOf, REVERSES, textOf } from './texts';

const PACKAGES =
  /^(?:requests|httpx|aiohttp|urllib|django\.test|rest_framework\.test|(?:fastapi|starlette)\.testclient)(?:\.|$)/;

export function noteSending(reader: Reader, call: Call, method: string, position = 0): void {
  const { facts } = reader;
  const { args, object, receiver = UNKNOWN, callee } = call;
  const at: SyntaxNode | undefined = argumentOf(args, position, 'url', 'path');
  // A string that starts otherwise is the key of a dictionary.
  if (!at || (at.type === 'string' && !/^\w*["']+(?:[/{]|http)/.test(at.text) && !at.text.includes('/')))
    return;
  const url = textOf(reader, at);
  const isPackage = PACKAGES.test(importOf(facts, callee) ?? '');
  const isClient = isPackage || CLIENT_NAME.test(lastName(object)) || noteOf(facts, receiver) === 'client';
  const isRelative = typeof url[0] === 'string' && /^[\w-]+\//.test(url[0]);
  if (isClient ? !mayBeUrl(url, at.text) && !isRelative : !isUrlText(url)) return;
  const sender = isPackage ? {} : { client: callee, position, doubtful: !isClient || undefined };
  noteRequest(facts, reader.frame?.declaration, { method, url, at, ...sender });
}

export const REQUEST_CALLS: CallNoters = {
  ...forEach(
    'Client AsyncClient ClientSession Session TestClient APIClient test_client',
    (reader, { name, callee, args, result }) => {
      const base = keywordOf(args, 'base_url');
      if (name !== 'test_client' && !PACKAGES.test(importOf(reader.facts, callee) ?? '')) return;
      reader.facts.crossings.note(result, 'client', base ? textOf(reader, base) : '');
    },
  ),
  ...forEach([...REVERSES, 'getenv', 'format'].join(' '), (reader, { node, result }) => {
    const text = textOf(reader, node);
    if (isUrlText(text)) reader.facts.crossings.note(result, 'text', text);
  }),
  request(reader, call) {
    noteSending(reader, call, methodNamed(stringValue(argumentOf(call.args, 0, 'method'))) ?? ANY_METHOD, 1);
  },
  urlopen(reader, call) {
    noteSending(reader, call, call.args.length > 1 ? ANY_METHOD : 'GET');
  },
};
