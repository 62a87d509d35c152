import type { Framework } from '../../../model/rules';
import { celery } from './celery';
import { click } from './click';
import { django, restFramework } from './django';
import { fastapi } from './fastapi';
import { flask } from './flask';
import { pydantic } from './pydantic';
import { pytest } from './pytest';
import { sphinx } from './sphinx';
import { sqlalchemy } from './sqlalchemy';
import { standard } from './standard';
import { unittest } from './unittest';

export const frameworks: readonly Framework[] = [
  pytest,
  unittest,
  django,
  restFramework,
  fastapi,
  flask,
  click,
  celery,
  pydantic,
  sqlalchemy,
  sphinx,
  standard,
];
