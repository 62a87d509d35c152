/** Calls that declare routes, as minimal APIs do; calls that request them; and Entity Framework's tables. */
import { declared, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { ANY_METHOD } from '../../server/src/model/crossings';
import { valueIn } from './arguments';
import { CONVENTION, hiddenText } from './controllers';
import { stringIn } from './literals';
import { textOf } from './paths';
import type { Reader } from './reader';

interface MemberCall {
  name: string;
  at: SyntaxNode;
  receiver: Draft;
  node: SyntaxNode;
  /** The arguments, and their values. */
  list: readonly SyntaxNode[];
  values: readonly Draft[];
  args: Draft[] | undefined;
  result: Draft;
}

const MAPPING = /^Map(Get|Post|Put|Delete|Patch|Methods|Hub|)$/;
const REQUEST = /^(Get|Post|Put|Delete|Patch)(?:AsJson|FromJson|String|Stream|ByteArray)?Async$/;
const URL = /^\$?@?"(?:\/|https?:|api\b|\{|[\w-]+\/)/;
const CONTEXT = /(?:context|db|ctx|database)$/i;
const WRITING = /^(?:Add|Update|Remove|Attach|Execute(?:Update|Delete))(?:Range)?(?:Async)?$/;
const READING =
  /^(?:Where|Select|Include|OrderBy\w*|AsNoTracking|AsQueryable|Skip|Take|Find|Any|Count|ToList|ToArray|(?:First|Single)(?:OrDefault)?)(?:Async)?$/;
/** What is said of a group gives that group back. */
const GROUP_SETTING =
  /^(?:With[A-Z]|Require[A-Z]|Produces|AllowAnonymous$|AddEndpointFilter|Disable[A-Z]|HasApiVersion$)/;

function noteMapping(reader: Reader, call: MemberCall, kind: string): void {
  const { list, values, receiver, node, args } = call;
  const [pattern, last] = [list[0] && valueIn(list[0]), list.at(-1)];
  const handler = kind === 'Hub' ? args?.[0] : values.at(-1);
  const written = last && valueIn(last);
  if (!pattern || !handler || !written || list.length < (kind === 'Hub' ? 1 : 2)) return;
  // A wrapper of the workspace's own may take its handler first.
  if (kind !== 'Hub' && /string/.test(written.type)) return;
  const isInline = written.type === 'lambda_expression' || written.type === 'anonymous_method_expression';
  // `Map` is a common name. Given a branch of the pipeline, it is no endpoint either.
  if (
    kind === '' &&
    (!stringIn(pattern)?.startsWith('/') || (isInline && /^\w+\s*=>[^]*\.(?:Use|Run)/.test(written.text)))
  )
    return;
  const listed =
    kind === 'Methods' ? list[1]?.text.match(/\b(?:GET|POST|PUT|DELETE|PATCH|HEAD|OPTIONS)\b/gi) : undefined;
  const methods = listed ?? [/^(?:Methods|Hub|)$/.test(kind) ? ANY_METHOD : kind];
  for (const method of methods) {
    reader.facts.crossings.route({
      method: method.toUpperCase(),
      path: textOf(reader, pattern),
      at: pattern,
      whole: node,
      router: groupOf(reader, receiver),
      handlers: isInline ? [] : [handler.op === 'instance' ? handler.of : handler],
      inline: isInline ? [written] : undefined,
    });
  }
}

const groupOf = ({ groups }: Reader, value: Draft): Draft => groups.get(value) ?? value;

/** A group may be in no variable, so each is given one. */
function noteGroup(reader: Reader, { list, receiver, result }: MemberCall): void {
  const { facts, groups } = reader;
  const group = declared(facts.declare('<group>', 'variable'));
  const prefix = textOf(reader, list[0] && valueIn(list[0]));
  facts.crossings.mount({ router: group, on: groupOf(reader, receiver), prefix });
  groups.set(result, group);
}

/** The pattern that names both a controller and an action applies to every controller without a template. */
function noteConvention(reader: Reader, { list }: MemberCall): void {
  const { facts } = reader;
  const pattern = list
    .map((it) => stringIn(valueIn(it)))
    .find((it) => it?.includes('{controller') && !it.includes('{area'));
  if (pattern && !facts.module.members?.has(CONVENTION))
    facts.addMember(
      facts.module,
      CONVENTION,
      hiddenText(reader, pattern.replaceAll(/\{(controller|action):[^=}]*/g, '{$1'), facts.module),
    );
}

/** Any list has these methods, so the receiver must look like a set of a context. */
function noteAccess({ facts }: Reader, { name, receiver, node, args, at }: MemberCall): void {
  const isSet = name === 'Set' && args?.length === 1;
  const writes = WRITING.test(name);
  if (!isSet && !writes && !READING.test(name)) return;
  const owner = node.child('function')?.child('expression');
  const context = isSet
    ? owner
    : owner?.type === 'member_access_expression'
      ? owner.child('expression')
      : undefined;
  if (context && context.end - context.start < 60 && CONTEXT.test(context.text))
    facts.crossings.access({ model: (isSet && args[0]) || receiver, writes, at });
}

export function noteFrameworkCall(reader: Reader, call: MemberCall): void {
  const { name, list, receiver, result } = call;
  const { groups, facts } = reader;
  const group = groups.size > 0 ? groups.get(receiver) : undefined;
  if (group && GROUP_SETTING.test(name)) groups.set(result, group);
  if (name.startsWith('Map')) {
    const kind = MAPPING.exec(name)?.[1];
    if (kind !== undefined) noteMapping(reader, call, kind);
    else if (name === 'MapGroup') noteGroup(reader, call);
    else if (/^Map(?:Controller|Http)?Route$/.test(name)) noteConvention(reader, call);
    return;
  }
  noteAccess(reader, call);
  const method = REQUEST.exec(name)?.[1];
  const url = method && list[0] ? valueIn(list[0]) : undefined;
  if (method && url && URL.test(url.text))
    facts.crossings.request({ method: method.toUpperCase(), url: textOf(reader, url), at: url });
}

/** By default, a `DbSet` property gives its name to the table of its entities. */
export function noteTable({ facts }: Reader, node: SyntaxNode, property: DraftDeclaration): void {
  const at = node.child('name');
  if (at && node.child('type')?.text.startsWith('DbSet<'))
    facts.crossings.table({ name: property.name, at, model: declared(property) });
}
