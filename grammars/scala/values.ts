/** `val`, `var` and `type`. */
import { declared, NOTHING, perhaps, UNKNOWN, type DraftDeclaration } from '../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, typeKey } from '../../server/src/model/facts';
import { COMPANION } from '../../server/src/model/implicit';
import { OVERRIDE } from '../../server/src/model/nominal';
import { nameOf } from '../common/sought/reader';
import { readExpression } from './lambdas';
import { readAnnotations, says, traitsOf } from './modifiers';
import { isName } from './names';
import { readPattern } from './patterns';
import type { Handlers, Reader } from './reader';
import { readTypeParameters } from './types';

/** A field, a top-level value or a local, whichever the place makes it. */
export function declareValue(
  reader: Reader,
  node: SyntaxNode,
  name: string,
  at: Span,
  traits = 0,
): DraftDeclaration {
  const { facts, home } = reader;
  const all = traits | (node.has('var') ? Trait.Reassigned : 0);
  if (!home.container) return reader.declareLocal(name, 'variable', all);
  const kind = home.container === home.type ? 'property' : 'variable';
  const value = facts.declare(name, kind, all | traitsOf(reader, node), home.container);
  if (says(node, 'override')) value.signature = OVERRIDE;
  reader.define(name, facts.publish(value, at, node));
  return value;
}

/** The grammar reads `x: A | B` as a pattern. */
function namesIn(node: SyntaxNode): readonly SyntaxNode[] | undefined {
  const pattern = node.child('pattern');
  if (!pattern) return node.children.filter(({ field }) => field === 'name');
  if (pattern.type === 'identifiers') return pattern.children;
  const name = pattern.type === 'alternative_pattern' ? pattern.first?.first : pattern;
  return name && isName(name) ? [name] : undefined;
}

function readValue(reader: Reader, node: SyntaxNode): undefined {
  const [names, pattern, written] = [namesIn(node), node.child('pattern'), node.child('value')];
  const isUnion = pattern?.type === 'alternative_pattern';
  if (!names || isUnion) {
    const value = reader.inside(reader.facts.owner, {}, () =>
      readExpression(reader, written, reader.optionalType(node.child('type'))),
    );
    readPattern(reader, pattern, isUnion ? UNKNOWN : value, (at) =>
      declareValue(reader, node, nameOf(at), at),
    );
    return;
  }
  const values = names.map((at) => declareValue(reader, node, nameOf(at), at));
  const [first] = values;
  reader.inside(first?.place ? first : reader.facts.owner, {}, () => {
    readAnnotations(reader, node, first?.place && first);
    const type = reader.optionalType(node.child('type'));
    const value = written?.type === 'wildcard' ? NOTHING : readExpression(reader, written, type);
    for (const it of values)
      Object.assign(it, { type, values: written && value !== NOTHING ? [value] : undefined });
  });
}

/** An opaque type is one of its own, whose methods are extensions in the object around it. */
function readType(reader: Reader, node: SyntaxNode): undefined {
  const { facts, home } = reader;
  const at = node.child('name');
  if (!at) return;
  const alias = facts.publish(facts.declare(nameOf(at), 'type', traitsOf(reader, node)), at, node);
  reader.define(typeKey(alias.name), alias);
  reader.inside(alias, {}, () => {
    readTypeParameters(reader, alias, node.child('type_parameters'));
    const bound = reader.optionalType(node.childOfType('upper_bound')?.first);
    const meaning = reader.optionalType(node.child('type'));
    if (!node.childOfType('opaque_modifier')) alias.type = meaning ?? perhaps(bound ?? UNKNOWN);
    else if (home.type)
      facts.addMember(Object.assign(alias, { bases: bound && [bound] }), COMPANION, declared(home.type));
  });
}

export const valueHandlers: Handlers = {
  val_definition: readValue,
  var_definition: readValue,
  val_declaration: readValue,
  var_declaration: readValue,
  type_definition: readType,
};
