import type { Framework } from '../../../model/rules';
import { loaded } from './loaded';

export const migrations: Framework = {
  name: 'Migrations',
  packages: 'knex kysely typeorm sequelize node-pg-migrate migrate-mongo db-migrate umzug @mikro-orm/*',
  rules: [
    loaded(
      ['*{migration,migrate}*/{[0-9],Migration}*', '{seeds,seeders}/*'],
      '*',
      'a database migration or seed',
    ),
  ],
};

export const typeorm: Framework = {
  name: 'TypeORM',
  packages: 'typeorm',
  imports: 'typeorm',
  rules: [
    {
      annotated: 'Entity ChildEntity ViewEntity EventSubscriber',
      is: 'entry',
      reason: 'declared to TypeORM',
    },
    { extends: 'MigrationInterface', is: 'entry', reason: 'a database migration' },
    { annotated: 'Before* After*', kind: 'method', is: 'hook', reason: "a listener to an entity's events" },
  ],
};

export const classValidator: Framework = {
  name: 'class-validator',
  packages: 'class-validator class-transformer',
  rules: [
    { annotated: 'Expose', is: 'hook', reason: 'serialised by class-transformer' },
    { annotated: 'Exclude ValidatorConstraint', is: 'inert' },
    { within: { annotated: 'ValidatorConstraint' }, named: 'validate defaultMessage', is: 'hook' },
  ],
};
