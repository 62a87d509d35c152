/** Destructuring: each name in a pattern gets the part of the value that it stands for. */
import { builtin, either, member, perhaps, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { keyName } from './nodes';
import type { Reader } from './reader';

/** Receives each leaf of a pattern: a name or, in an assignment, a member. */
type Binder = (target: SyntaxNode, value: Draft) => void;

/** `reads` is false for a pattern that only imports, and so uses nothing. */
export function destructure(
  reader: Reader,
  pattern: SyntaxNode,
  value: Draft,
  bind: Binder,
  reads = true,
): void {
  const inner = (node: SyntaxNode | undefined, part: Draft): void => {
    if (node) destructure(reader, node, part, bind, reads);
  };
  const property = (key: SyntaxNode | undefined): Draft => {
    const name = keyName(key);
    if (!key || name === undefined) {
      reader.read(key);
      return { op: 'index', of: value };
    }
    const part = member(value, name);
    return reads ? reader.facts.use(UseKind.Read, part, key, name) : part;
  };
  const withDefault = (node: SyntaxNode, part: Draft): Draft =>
    either([part, reader.read(node.child('right'))]);

  switch (pattern.type) {
    case 'object_pattern':
      for (const entry of pattern.children) {
        const left = entry.child('left');
        if (entry.type === 'pair_pattern') inner(entry.child('value'), property(entry.child('key')));
        else if (entry.type === 'rest_pattern') inner(entry.first, perhaps(value));
        else if (left) inner(left, withDefault(entry, property(left)));
        else inner(entry, property(entry));
      }
      break;
    case 'array_pattern': {
      // Holes are not in the tree, so positions come from the commas between the entries.
      let [at, from] = [0, pattern.start];
      for (const entry of pattern.children) {
        at += reader.facts.tree.text.slice(from, entry.start).split(',').length - 1;
        from = entry.end;
        if (entry.type === 'rest_pattern')
          inner(entry.first, builtin('Array', [{ op: 'element', of: value }]));
        else inner(entry, { op: 'index', of: value, at });
      }
      break;
    }
    case 'assignment_pattern':
      inner(pattern.child('left'), withDefault(pattern, value));
      break;
    case 'rest_pattern':
      inner(pattern.first, UNKNOWN);
      break;
    default:
      bind(pattern, value);
  }
}

/** A binder that declares each name as a local of the current scope. */
export function localBinder({ facts }: Reader): Binder {
  return (name, value) => {
    const local = facts.declare(name.text, 'variable');
    local.values = [value];
    facts.bind(local.name, local);
  };
}
