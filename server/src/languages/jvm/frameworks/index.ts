import type { Framework } from '../../../model/rules';
import { lombok, platform } from './platform';
import { persistence, spring } from './spring';
import { junit, spock, testng } from './testing';

export const jvmFrameworks: readonly Framework[] = [
  platform,
  lombok,
  spring,
  persistence,
  junit,
  testng,
  spock,
];
