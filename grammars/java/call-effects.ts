/** What certain calls mean besides themselves: reflection, requests, and uses of tables. */
import { UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { noteFrameworkCall } from '../jvm/framework-calls';
import { textOf } from './literals';
import type { Reader } from './reader';

interface MadeCall {
  node: SyntaxNode;
  name: string;
  receiver: Draft | undefined;
  values: readonly Draft[];
}

const MEMBER_LOOKUPS = new Set(['getMethod', 'getDeclaredMethod', 'getMethods', 'getDeclaredMethods']);
const CLASS_LOOKUPS = new Set(['forName', 'loadClass']);

/** The fixed start of a string. Undefined when all of it is fixed, since it is then noted as a name. */
export function prefixOf(value: Draft | undefined): string | undefined {
  const text = value ? textOf(value) : [];
  if (typeof text === 'string') return undefined;
  return typeof text[0] === 'string' ? text[0] : '';
}

export function noteCall(reader: Reader, { node, name, receiver, values }: MadeCall): void {
  const { facts } = reader;
  const at = node.child('name') ?? node;
  if (MEMBER_LOOKUPS.has(name) && receiver && name.endsWith('s') === (values.length === 0)) {
    const prefix = prefixOf(values[0]);
    const owner = receiver.op === 'builtin' && receiver.name === 'Class' ? receiver.args?.[0] : undefined;
    if (prefix !== undefined) facts.useComputed(owner ?? UNKNOWN, prefix, at);
  } else if (CLASS_LOOKUPS.has(name) && (name !== 'forName' || node.child('object')?.text === 'Class')) {
    const prefix = prefixOf(values[0]);
    if (prefix !== undefined)
      facts.reflections.push({ among: 'modules', prefix, line: facts.lines.lineAt(at.start) });
  } else if (values[0]) {
    const args = node.child('arguments')?.children ?? [];
    const before = node.child('object');
    noteFrameworkCall(facts, reader.imports, {
      name,
      at,
      receiver: before?.type === 'method_invocation' ? before.child('name')?.text : before?.text,
      argumentAt: (position) => {
        const [value, written] = [values[position], args[position]];
        return value && written && { value, text: textOf(value), written: written.text, at: written };
      },
    });
  }
}
