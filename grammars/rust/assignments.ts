/** `let`, assignments, and the fields that they may write to. */
import { either, NOTHING, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { typeKey, UseKind } from '../../server/src/model/facts';
import { collectedHole } from './calls';
import { allOf, fieldOf, nameOf } from './nodes';
import { bindLocal, bindPattern } from './patterns';
import type { Reader } from './reader';

const EMPTY =
  /^(?:None$|vec!\[\]$|(Vec|VecDeque|(?:Hash|BTree)(?:Map|Set))::(?:new\(\)|with_capacity\([^()]*(?:\(\))?\))$)/;

export function readField(reader: Reader, node: SyntaxNode, kind: UseKind): Draft {
  const [owner, field] = [reader.read(node.child('value')), node.child('field')];
  const term = field ? fieldOf(owner, nameOf(field)) : UNKNOWN;
  return field?.type === 'field_identifier' && term !== UNKNOWN
    ? reader.facts.use(kind, term, field, nameOf(field))
    : term;
}

/** `conditional`: it has a `cfg`, so an earlier `let` of its name may be the one that is built. */
export function readLet(reader: Reader, node: SyntaxNode, conditional = false): undefined {
  const [pattern, written] = [node.child('pattern'), node.child('type')];
  const hasHole = /\b_\b/.test(written?.text ?? '');
  const stated = hasHole ? undefined : reader.optionalType(written);
  let value = reader.read(node.child('value'), stated);
  const type = hasHole
    ? allOf([reader.inSetting({ holes: [collectedHole(written, value)] }, () => reader.type(written)), value])
    : stated;
  reader.read(node.child('alternative'));
  if (pattern?.type !== 'identifier') {
    bindPattern(reader, pattern, type ?? value);
    return;
  }
  const earlier = conditional ? reader.names.locals.get(nameOf(pattern)) : undefined;
  if (earlier) value = either([earlier, value]);
  const mutable = !!node.childOfType('mutable_specifier') || !node.child('value');
  bindLocal(reader, nameOf(pattern), value, mutable, type);
  const empty = mutable && !type ? EMPTY.exec(node.child('value')?.text ?? '') : null;
  const local = empty && reader.facts.declarationOf(reader.names.local(nameOf(pattern)));
  if (local && !reader.names.declares(typeKey(empty[1] ?? '')))
    reader.unfilled.set(local, empty[1] ?? (empty[0] === 'None' ? 'Option' : 'Vec'));
}

export function readAssignment(reader: Reader, node: SyntaxNode): Draft {
  const { facts, names } = reader;
  const left = node.child('left');
  const target =
    left?.type === 'field_expression' ? readField(reader, left, UseKind.Write) : reader.read(left);
  const value = reader.read(
    node.child('right'),
    left?.type === 'field_expression' ? { op: 'written', of: target } : undefined,
  );
  const local = left?.type === 'identifier' ? facts.declarationOf(names.local(nameOf(left))) : undefined;
  if (local?.kind !== 'variable') {
    if (left?.type === 'field_expression') facts.store(target, value);
  } else if (!local.values || reader.unfilled.delete(local)) {
    local.values = [value];
  } else if (
    node.child('right')?.type.endsWith('identifier') &&
    !names.local(node.child('right')?.text ?? '')
  ) {
    // Its type stays, but another function may take the place of the first.
    local.values.push(value);
  }
  return NOTHING;
}
