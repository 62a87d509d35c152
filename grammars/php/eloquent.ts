/** Laravel's models: their tables, and the methods that are used under other names than their own. */
import { declared, perhaps, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { pluralOf } from '../common/plurals';
import type { Reader } from './reader';
import { argumentsOf, stringValue } from './strings';

const RELATION =
  /^return\s+\$this\s*->\s*(?:has(?:One|Many)\w*|belongsTo\w*|morph(?:To|One|Many|ToMany|edByMany)|through)\(/;
const ELOQUENT_TYPE = /^Illuminate\\Database\\Eloquent\\(Relations\\\w+|Casts\\Attribute)$/;

const snakeCase = (name: string): string => name.replaceAll(/(?<=.)[A-Z]/g, '_$&').toLowerCase();

/** Whether the method describes a property: a relation, or an attribute with its accessor. */
function describesProperty({ names }: Reader, node: SyntaxNode): boolean {
  const returned = node.child('return_type')?.text.replace('?', '');
  if (returned && ELOQUENT_TYPE.test(names.absolute(returned))) return true;
  const last = node.child('body')?.children.at(-1);
  return last?.type === 'return_statement' && RELATION.test(last.text);
}

/** Only the names and the results tell that the class is a model, so these members are uncertain. */
export function noteModelMethod(
  reader: Reader,
  node: SyntaxNode,
  method: DraftDeclaration,
  model: DraftDeclaration,
): void {
  const { facts } = reader;
  const addAlias = (key: string): void => {
    if (!model.members?.has(key)) facts.addMember(model, key, perhaps(declared(method)));
  };
  const [, scope, attribute] = /^(?:scope([A-Z]\w*)|get([A-Z]\w*)Attribute)$/.exec(method.name) ?? [];
  if (scope) {
    addAlias(scope.toLowerCase());
  } else if (attribute) {
    addAlias(`$${snakeCase(attribute)}`);
  } else if (describesProperty(reader, node)) {
    for (const name of [method.name, snakeCase(method.name)]) addAlias(`$${name}`);
    facts.annotate(method, 'Eloquent.Property', node.child('name') ?? node);
  }
}

const MAY_BE_MODEL = /\\(?:Eloquent|Models?|Foundation\\Auth)\\|Model$/;
const READS =
  /^(?:all|find(?:OrFail|Many)?|first(?:OrFail|Where)?|where[A-Z]?\w*|query|with|select|count|paginate|latest|orderBy|pluck)$/;
const WRITES =
  /^(?:create|forceCreate|firstOrCreate|updateOrCreate|insert|upsert|destroy|truncate|save|update|delete|forceDelete|increment|decrement)$/;

/** A model's table is the one that it names, or else the plural of its own name. */
export function noteModel({ facts, names }: Reader, node: SyntaxNode, model: DraftDeclaration): void {
  const parent = node.childOfType('base_clause')?.first?.text;
  if (!parent || !MAY_BE_MODEL.test(names.absolute(parent))) return;
  const properties = node.child('body')?.children.flatMap((it) => it.childOfType('property_element') ?? []);
  const written = properties?.find((it) => it.child('name')?.text === '$table')?.child('default_value');
  if (!written && node.childOfType('abstract_modifier')) return;
  const name = written ? stringValue(written) : pluralOf(snakeCase(model.name));
  const at = written ?? node.child('name');
  if (name && at)
    facts.crossings.table({ name, at, model: declared(model), extending: 'Model User Pivot MorphPivot' });
}

/** `owner` is the class or object that `method` is called on. */
export function noteQuery({ facts }: Reader, call: SyntaxNode, method: string, owner: Draft): void {
  const [scope, at] = [call.child('scope')?.text.replace(/^\\/, ''), call.child('name') ?? call];
  if (scope === 'DB' || scope === 'Schema') {
    const name = stringValue(argumentsOf(call)[0])?.split(' ')[0];
    if (!name) return;
    if (scope === 'Schema' && method === 'create') facts.crossings.table({ name, at, migration: true });
    if (scope === 'DB' && method === 'table')
      facts.crossings.access({ name, at, writes: writesAfter(facts.tree.text, call) });
  } else if (WRITES.test(method)) {
    if (owner.op !== 'call') facts.crossings.access({ model: owner, at, writes: true });
  } else if (scope && READS.test(method)) {
    facts.crossings.access({ model: owner, at, writes: writesAfter(facts.tree.text, call) });
  }
}

/** Whether the rest of the statement that starts a query changes rows. */
function writesAfter(text: string, { end }: SyntaxNode): boolean {
  const rest = text.slice(end, text.indexOf(';', end));
  return [...rest.matchAll(/->\s*(\w+)/g)].some(([, method = '']) => WRITES.test(method));
}
