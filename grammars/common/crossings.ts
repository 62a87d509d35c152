/** What the readers of routes, requests and queries share. */
import type { FactsBuilder } from '../../server/src/extract/builder';
import type { Text } from '../../server/src/extract/crossings';
import { UNKNOWN, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import type { Span } from '../../server/src/extract/syntax';
import { ANY_METHOD, ROUTE_NAME } from '../../server/src/model/crossings';

export type Parts = (string | Draft)[];

/** A text that is made of itself again and again would grow without bound. */
const LONGEST_URL = 500;
const MOST_MEMBERS = 8;
const METHODS = new Set(['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS']);

/** `get`, `Get` and `GET` are all `GET`. */
export function methodNamed(name: string | undefined): string | undefined {
  const method = name && name.length <= 'OPTIONS'.length ? name.toUpperCase() : '';
  return METHODS.has(method) ? method : undefined;
}

/** What code calls an object that sends requests. */
export const CLIENT_NAME =
  /^[_$]*(?:.*(?:client|http|axios|api|agent|session)(?:_?service|_?instance)?|requests?|httpx|ky|got|supertest|jquery|\$)$/i;
const URL_NAME = /url|uri|path|endpoint|route|resource/i;

export const snakeCase = (name: string): string =>
  name.replaceAll(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase();

/** Enough for SQL and URLs: an escaped line break is white space, and an escaped quote a quote. */
export const unescaped = (text: string): string =>
  text.includes('\\')
    ? text.replaceAll(/\\([nrt\n'"`])/g, (_, it: string) => (/['"`]/.test(it) ? it : ' '))
    : text;

/** Puts `values`, or holes, where a format has placeholders. */
export function formatted(format: Parts, placeholder: RegExp, values: readonly Parts[]): Parts {
  let next = 0;
  return format.flatMap((part) =>
    typeof part === 'string'
      ? part
          .split(placeholder)
          .flatMap((piece, at) => (at === 0 ? [piece] : [...(values[next++] ?? [UNKNOWN]), piece]))
      : part,
  );
}

export const isPathText = ([head]: Parts): boolean => typeof head === 'string' && head.startsWith('/');

/** Whether it is a path, a whole URL, or a path after something computed. */
export function isUrlText(parts: Parts): boolean {
  const [head, next] = parts.filter((part) => part !== '');
  if (typeof head !== 'string') return typeof next === 'string' && /^[\w-]*\//.test(next);
  return /^(?:\/|https?:\/\/)/.test(head) || head.startsWith(ROUTE_NAME);
}

/** What the draft means so far, when it is a name. */
export function meaningOf(draft: Draft): Draft {
  return (draft.op === 'name' ? draft.scope.lookUp(draft.name)?.at(-1) : undefined) ?? draft;
}

/** The value that a variable of this file was last given, or else the draft itself. */
export function latestValue(facts: FactsBuilder, draft: Draft): Draft {
  const value = facts.declarationOf(meaningOf(draft))?.values?.at(-1) ?? draft;
  return value.op === 'await' || value.op === 'entered' ? value.of : value;
}

/** A name as a part of a text. A variable that is used again for each URL has the one that it was last given. */
export function partsAt(facts: FactsBuilder, name: Draft): Parts {
  const { is, text = [] } = facts.crossings.noteOn(latestValue(facts, name)) ?? {};
  const size = text.reduce<number>((sum, part) => sum + (typeof part === 'string' ? part.length : 1), 0);
  return is === 'text' && size <= LONGEST_URL ? [...text] : [name];
}

export function noteOf(facts: FactsBuilder, draft: Draft): string | undefined {
  const { crossings } = facts;
  return crossings.noteOn(crossings.original(latestValue(facts, crossings.original(draft))))?.is;
}

/** The specifier of the import that the draft is, or is a member of. */
export function importOf(facts: FactsBuilder, draft: Draft): string | undefined {
  let meaning = meaningOf(draft);
  // An alias may be of its own member.
  for (let steps = MOST_MEMBERS; steps > 0 && meaning.op === 'member'; steps--)
    meaning = meaningOf(meaning.of);
  return meaning.op === 'module' ? facts.imports[meaning.at]?.[0] : undefined;
}

export const importsAny = ({ imports }: FactsBuilder, specifier: RegExp): boolean =>
  imports.some(([it]) => specifier.test(it));

/** A router that is handed to a function is the one on which that function declares routes. */
export function mountParameter(
  facts: FactsBuilder,
  callee: Draft,
  position: number,
  on: Draft,
  prefix: Text = '',
): void {
  facts.crossings.mount({ router: { op: 'parameter', of: callee, at: position }, on, prefix });
}

export interface Request {
  /** Empty when the call does not say. */
  method: string;
  url: Parts;
  at: Span;
  client?: Draft | string;
  position?: number;
  doubtful?: boolean;
}

/** A function that requests the URL which it is given is a client itself, and the requests are its callers'. */
export function noteRequest(
  facts: FactsBuilder,
  inside: DraftDeclaration | undefined,
  request: Request,
): void {
  const url = request.url.filter((part) => part !== '');
  const last = url.at(-1);
  const given = typeof last === 'object' ? facts.declarationOf(meaningOf(last)) : undefined;
  const position = inside?.parameters?.indexOf(given?.index ?? -1) ?? -1;
  if (inside && given && position >= 0 && URL_NAME.test(given.name)) {
    const method = request.method === ANY_METHOD ? undefined : request.method || undefined;
    const receivers = Number(facts.declarations[inside.parameters?.[0] ?? 0]?.name === 'self');
    if (!request.doubtful)
      facts.crossings.noteSender(inside, {
        text: url.slice(0, -1),
        as: request.client,
        method,
        position: position - receivers,
      });
  } else if (url.some((part) => part !== UNKNOWN)) {
    facts.crossings.request({ ...request, url });
  }
}

/** Whether the text is a URL, or is only a name that says so. */
export const mayBeUrl = (url: Parts, written: string): boolean =>
  isUrlText(url) || (typeof url.find((part) => part !== '') === 'object' && URL_NAME.test(written));
