/** The tables that Django, SQLAlchemy and SQLModel classes stand for. */
import { declared, type DraftDeclaration } from '../../../server/src/extract/draft';
import type { SyntaxNode } from '../../../server/src/extract/syntax';
import { FOLDER } from '../../../server/src/model/crossings';
import { importsAny, snakeCase } from '../../common/crossings';
import { lastName, stringValue } from '../nodes';
import type { Reader } from '../reader';
import { forEach, type CallNoters } from './call';
import { keywordOf } from './texts';

const DJANGO_PACKAGES = /^django\.(?:db|contrib\.(?:auth|gis))/;
const DJANGO_USER = /^Abstract(?:Base)?User$/;
const DJANGO_FIELD = /^models\.\w+(?:Field|Key)\(/;

/** By name, the values that a class's body assigns. */
function settingsOf(definition: SyntaxNode | undefined): Map<string, SyntaxNode> {
  const settings = new Map<string, SyntaxNode>();
  for (const statement of definition?.child('body')?.children ?? []) {
    const assignment = statement.type === 'assignment' ? statement : statement.first;
    const [name, value] =
      assignment?.type === 'assignment' ? [assignment.first, assignment.child('right')] : [];
    if (name && value) settings.set(name.text, value);
  }
  return settings;
}

function djangoTable(node: SyntaxNode, model: string): string | undefined {
  const meta = settingsOf(
    node
      .child('body')
      ?.children.find((it) => it.type === 'class_definition' && it.child('name')?.text === 'Meta'),
  );
  if (meta.get('abstract')?.type === 'true' || meta.get('proxy')?.type === 'true') return undefined;
  const own = stringValue(meta.get('db_table'))?.replaceAll(/\\?"/g, '');
  return own ?? `${stringValue(meta.get('app_label')) ?? FOLDER}_${model.toLowerCase()}`;
}

function schemaIn(options: SyntaxNode | undefined): string {
  const schema = /["']schema["']\s*:\s*["'](\w+)["']/.exec(options?.text ?? '')?.[1];
  return schema && schema !== 'public' ? `${schema}.` : '';
}

function alchemyTable(
  model: string,
  bases: readonly SyntaxNode[],
  settings: Map<string, SyntaxNode>,
): string | undefined {
  const isFlasks = bases.some((it) => it.text === 'db.Model') && !settings.has('__abstract__');
  const implied =
    keywordOf(bases, 'table')?.type === 'true'
      ? model.toLowerCase()
      : isFlasks
        ? snakeCase(model)
        : undefined;
  const name = stringValue(settings.get('__tablename__')) ?? implied;
  return name && schemaIn(settings.get('__table_args__')) + name;
}

/** `node` is a class definition. */
export function noteModel({ facts }: Reader, node: SyntaxNode, declaration: DraftDeclaration): void {
  const [bases, at] = [node.child('superclasses')?.children, node.child('name')];
  if (!bases || !at) return;
  const [settings, model] = [settingsOf(node), declared(declaration)];
  const own = alchemyTable(declaration.name, bases, settings);
  if (own) {
    facts.crossings.table({ name: own, at, model });
    return;
  }
  const isSure =
    bases.some((it) => it.text === 'models.Model' || DJANGO_USER.test(lastName(it))) ||
    [...settings.values()].some((it) => it.type === 'call' && DJANGO_FIELD.test(it.text));
  const mayBe = isSure || bases.some((it) => /(?<!^Base)Model$/.test(lastName(it)));
  const name = mayBe && importsAny(facts, DJANGO_PACKAGES) ? djangoTable(node, declaration.name) : undefined;
  if (name) facts.crossings.table({ name, at, model, extending: isSure ? undefined : 'Model' });
}

export const TABLE_CALLS: CallNoters = {
  Table({ facts }, { node, args }) {
    const [at] = args;
    const name = stringValue(at);
    if (!at || !name || !/Column\(|autoload/.test(node.text)) return;
    const schema = stringValue(keywordOf(args, 'schema'));
    const { owner } = facts;
    const holder =
      owner.name === '__table__'
        ? facts.declarations[owner.parent]
        : owner.kind === 'variable'
          ? owner
          : undefined;
    facts.crossings.table({
      name: schema ? `${schema}.${name}` : name,
      at,
      model: holder && declared(holder),
    });
  },
  // Alembic's.
  ...forEach('create_table', ({ facts }, { object, args: [at] }) => {
    const name = stringValue(at);
    if (at && name && object?.text === 'op') facts.crossings.table({ name, at, migration: true });
  }),
};
