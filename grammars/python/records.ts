/** The constructor that a dataclass or a named tuple gets from its fields. */
import { declared, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { FIELDS_KEY, Trait } from '../../server/src/model/facts';
import { lastName } from './nodes';
import type { Reader } from './reader';

const PLAIN_STATEMENT = /^(?:expression_statement|pass_statement|\w+_definition)$/;

/** With a base, or with a library's decorator of the same name, the fields do not tell what a call may pass. */
function isPlainRecord({ facts }: Reader, node: SyntaxNode, decorators: readonly SyntaxNode[]): boolean {
  const bases = node.child('superclasses')?.children ?? [];
  const [decorator, other] = decorators;
  if (!decorator) return bases.length === 1 && lastName(bases[0]) === 'NamedTuple';
  const isStandard =
    decorator.text.startsWith('@dataclasses.dataclass') ||
    (lastName(decorator.first) === 'dataclass' &&
      /^from dataclasses import (?:\([^)]*|.*)\bdataclass\b/m.test(facts.tree.text));
  return isStandard && !other && bases.length === 0 && !/\binit\b|\*\*/.test(decorator.text);
}

export function declareFields(
  reader: Reader,
  node: SyntaxNode,
  decorators: readonly SyntaxNode[],
  record: DraftDeclaration,
): void {
  const { facts } = reader;
  const statements = node.child('body')?.children ?? [];
  if (!isPlainRecord(reader, node, decorators) || !statements.every(({ type }) => PLAIN_STATEMENT.test(type)))
    return;
  const signature = facts.declare(FIELDS_KEY, 'function', Trait.Bodyless, record);
  let byName = /\bkw_only\s*=\s*True/.test(decorators[0]?.text ?? '');
  signature.parameters = statements.flatMap(({ first: field }) => {
    const [name, type] = [field?.child('left')?.text, field?.child('type')?.text];
    if (field?.type !== 'assignment' || !name || !type || /\bClassVar\b/.test(type)) return [];
    const value = field.child('right');
    const options = value?.type === 'call' && lastName(value) === 'field' ? value.text : undefined;
    byName ||= type.endsWith('KW_ONLY');
    if (type.endsWith('KW_ONLY') || /\binit\s*=\s*False/.test(options ?? '')) return [];
    const hasDefault = options === undefined ? !!value : /\bdefault(?:_factory)?\s*=|\*\*/.test(options);
    const own = /\bkw_only\s*=\s*(\w+)/.exec(options ?? '')?.[1];
    const traits =
      (hasDefault ? Trait.Optional : 0) | ((own ? own === 'True' : byName) ? Trait.KeywordOnly : 0);
    return facts.declare(name, 'parameter', traits, signature).index;
  });
  facts.addMember(record, FIELDS_KEY, declared(signature));
}
