/** The requests and the writes to tables that calls make: MockMvc, Spring's clients, JPA and Spring Data. */
import type { FactsBuilder } from '../../server/src/extract/builder';
import type { Draft } from '../../server/src/extract/draft';
import type { Span } from '../../server/src/extract/syntax';
import { ANY_METHOD } from '../../server/src/model/crossings';
import type { AnnotationValue } from './annotations';

interface FrameworkCall {
  name: string;
  at: Span;
  /** What stands before the dot: its text, or the name of the method if it is a call. */
  receiver: string | undefined;
  argumentAt(position: number): (AnnotationValue & { value: Draft }) | undefined;
}

const VERB = /^(?:get|post|put|patch|delete|head|options)$/;
const TEMPLATE_METHOD = /^(get|post|patch|head|options)For(?:Object|Entity|Location|Headers|Allow)$/;
const CLIENT = /(?:rest|web|test|http)(?:template|client)$|^(?:template|client|rest)$/i;
const STORE = /(?:repo(?:sitory)?|dao|entityManager|^em|session)$/i;
const WRITES = new Set(['save', 'saveAndFlush', 'persist', 'merge', 'delete', 'remove', 'saveOrUpdate']);
const NAMES =
  /^(?:get|post|put|patch|delete|head|options)(?:For|$)|^(?:uri|exchange|save|persist|merge|remove|find)/;

function verbOf(imports: readonly string[], call: FrameworkCall): string | undefined {
  const { name, receiver } = call;
  if (name === 'uri') return receiver && VERB.test(receiver) ? receiver : undefined;
  if (VERB.test(name) && (receiver ?? 'MockMvcRequestBuilders') === 'MockMvcRequestBuilders')
    return imports.some((it) => it.includes('MockMvcRequestBuilders')) ? name : undefined;
  const [, verb] = TEMPLATE_METHOD.exec(name) ?? [];
  if (verb ?? !CLIENT.test(receiver ?? '')) return verb;
  if (name === 'exchange') return /[A-Z]{3,}$/.exec(call.argumentAt(1)?.written ?? '')?.[0] ?? ANY_METHOD;
  return /template/i.test(receiver ?? '') && (name === 'put' || name === 'delete') ? name : undefined;
}

/** `imports` are the dotted paths that the file imports. */
export function noteFrameworkCall(
  { crossings }: FactsBuilder,
  imports: readonly string[],
  call: FrameworkCall,
): void {
  const argument = NAMES.test(call.name) ? call.argumentAt(0) : undefined;
  if (!argument) return;
  const verb = verbOf(imports, call);
  const { value } = argument;
  if (verb) crossings.request({ method: verb.toUpperCase(), url: argument.text, at: argument.at });
  // A repository may have any name, and what is no entity is dropped later.
  else if (WRITES.has(call.name) && (call.name.startsWith('save') || STORE.test(call.receiver ?? '')))
    crossings.access({ model: value, writes: true, at: call.at });
  else if (call.name === 'find' && value.op === 'builtin' && value.args?.[0])
    crossings.access({ model: value.args[0], writes: false, at: call.at });
}
