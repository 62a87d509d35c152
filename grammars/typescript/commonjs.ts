/** `module.exports` and `exports.name`. Like `export`, these name a function without using it. */
import { declared, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, WHOLE_MODULE } from '../../server/src/model/facts';
import { readClass } from './classes';
import { readFunction } from './functions';
import { isExportsObject, loadedModule, named } from './names';
import { isFunction, keyName, unwrapped } from './nodes';
import type { Reader } from './reader';

export function markExported(declaration: DraftDeclaration, name: string): void {
  const isDefault = name === 'default' || name === WHOLE_MODULE;
  declaration.traits =
    (declaration.traits & ~Trait.Private) | Trait.Exported | (isDefault ? Trait.DefaultExport : 0);
}

/** Exports an expression under `name`. `at` names it when it is a function or class with no name of its own. */
export function exportValue(reader: Reader, name: string, wrapped: SyntaxNode, at?: SyntaxNode): Draft {
  const { facts } = reader;
  const node = unwrapped(wrapped);
  let value: Draft;
  if (isFunction(node) || node.type === 'class' || node.type === 'method_definition') {
    const label = at ?? node.child('name');
    const kind = node.type === 'class' ? 'class' : 'function';
    const definition = facts.declare(at ? name : (label?.text ?? 'default'), kind, 0, facts.module);
    markExported(facts.publish(definition, label ?? node, node), name);
    const self = name === WHOLE_MODULE || name === 'default' ? undefined : declared(facts.module);
    value =
      kind === 'class'
        ? readClass(reader, node, definition)
        : readFunction(reader, node, definition, { self });
  } else if (node.type === 'identifier' || node.type === 'shorthand_property_identifier') {
    reader.exports.push({ container: facts.module, name, local: node.text });
    value = facts.name(node.text);
  } else {
    value = loadedModule(reader, node) ?? named(reader, node)?.term ?? reader.read(wrapped);
  }
  const earlier = facts.module.members?.get(name);
  // Compilers set every export to undefined before they give it its value.
  const several = earlier && earlier.op !== 'nothing';
  facts.addMember(facts.module, name, several ? { op: 'either', args: [earlier, value] } : value);
  return value;
}

function exportEntries(reader: Reader, literal: SyntaxNode): void {
  const { module } = reader.facts;
  for (const entry of literal.children) {
    const key = entry.child('key') ?? entry.child('name') ?? entry;
    const name = entry.type === 'spread_element' ? undefined : keyName(key);
    if (name !== undefined && !entry.has('get') && !entry.has('set')) {
      exportValue(reader, name, entry.child('value') ?? entry, key);
    } else {
      const spread =
        entry.type === 'spread_element' && entry.first ? loadedModule(reader, entry.first) : undefined;
      (module.bases ??= []).push(spread ?? reader.read(entry.child('body') ?? entry));
    }
  }
}

export function exportWhole(reader: Reader, value: SyntaxNode): Draft {
  if (unwrapped(value).type !== 'object') return exportValue(reader, WHOLE_MODULE, value);
  exportEntries(reader, unwrapped(value));
  return declared(reader.facts.module);
}

/** Returns the assignment's value, or undefined when it exports nothing. */
export function readCommonJsExport(reader: Reader, left: SyntaxNode, right: SyntaxNode): Draft | undefined {
  const whole = isExportsObject(reader, left);
  const key = left.child('property') ?? left.child('index');
  const name = key?.field === 'index' && key.type !== 'string' ? undefined : keyName(key);
  if (!whole && (name === undefined || !isExportsObject(reader, left.child('object')))) return undefined;
  reader.moduleSystem ??= 'commonjs';
  if (!whole) return exportValue(reader, name ?? '', right, key);
  if (isExportsObject(reader, right)) return declared(reader.facts.module);
  const chained = left.text === 'exports' || isExportsObject(reader, right.child('left'));
  if (!chained) return exportWhole(reader, right);
  return right.child('left')?.text === 'exports'
    ? exportWhole(reader, right.child('right') ?? right)
    : reader.read(right);
}
