import type { Framework } from '../../../model/rules';

const BASES =
  'DeclarativeBase DeclarativeBaseNoMeta declarative_base generate_base SQLAlchemy.Model db.Model';

export const sqlalchemy: Framework = {
  name: 'SQLAlchemy',
  packages: 'sqlalchemy flask_sqlalchemy sqlmodel alembic',
  imports: 'sqlalchemy flask_sqlalchemy sqlmodel alembic',
  rules: [
    { extends: BASES, is: 'entry', reason: 'a SQLAlchemy model' },
    { kind: 'class', has: '__tablename__ __table__', is: 'entry', reason: 'a SQLAlchemy model' },
    {
      annotated: 'as_declarative* *.mapped *.mapped_as_dataclass',
      is: 'entry',
      reason: 'a SQLAlchemy model',
    },
    { extends: `${BASES} MappedAsDataclass AsyncAttrs`, is: 'inert' },
    {
      within: { extends: BASES },
      kind: 'property',
      public: true,
      is: 'possible',
      reason: 'a property of a model, which a schema may read by its name',
    },
    { annotated: 'listens_for compiles', is: 'entry', reason: 'registered with SQLAlchemy' },
    {
      annotated: `validates reconstructor declared_attr declared_attr.* *.expression *.update_expression *.comparator
        *.inplace.* collection.*`,
      is: 'hook',
      reason: 'a hook of a SQLAlchemy model',
    },
    { annotated: 'hybrid_property hybrid_method declarative_mixin', is: 'inert' },
    { files: 'versions/**/*.py', named: 'upgrade* downgrade*', is: 'entry', reason: 'an Alembic migration' },
  ],
};
