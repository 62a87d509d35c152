import { first, instance, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { valueIn } from './arguments';
import { attributeAt } from './attribute-lists';
import { noteTest } from './conventions';
import { construct, initialise } from './creations';
import { noteNamesIn } from './literals';
import type { Reader } from './reader';
import { typeName } from './types';

const SUFFIX = 'Attribute';

/** `[Foo]` makes a `FooAttribute`, or else a `Foo`. */
export function readAttribute(reader: Reader, node: SyntaxNode, target?: DraftDeclaration): void {
  const { facts } = reader;
  const { name, list } = attributeAt(node);
  const written = node.child('name');
  const long = written && typeName(reader, written, SUFFIX);
  if (!long) return;
  const { term } = long;
  const short = term.op === 'member' ? { ...term, name: term.name.replace(/Attribute(?=`|$)/, '') } : term;
  const meaning = first([
    term,
    reader.place.aliases.get(long.name) ?? { op: 'guarded', of: short, args: [] },
  ]);
  const type = instance(meaning, long.args);
  construct(
    reader,
    type,
    list.filter((it) => !it.has('=')),
    long.at,
    long.name,
  );
  for (const it of list) {
    const property = it.has('=') ? it.child('name') : undefined;
    if (property) initialise(reader, type, property, it, valueIn(it));
  }
  // The debugger evaluates what stands in its braces.
  if (name === 'DebuggerDisplay') noteNamesIn(reader, list[0]?.text ?? '', node);
  if (!target) return;
  facts.annotate(target, name, node, meaning);
  noteTest(reader, target, name);
}

/** `target` is the symbol that frameworks may find by them. */
export function readAttributes(reader: Reader, { children }: SyntaxNode, target?: DraftDeclaration): void {
  for (const list of children) {
    if (list.type !== 'attribute_list') continue;
    // What is said of a result says nothing of the method.
    const isOfTarget = !list.childOfType('attribute_target_specifier')?.has('return');
    for (const it of list.children)
      if (it.type === 'attribute') readAttribute(reader, it, isOfTarget ? target : undefined);
  }
}
