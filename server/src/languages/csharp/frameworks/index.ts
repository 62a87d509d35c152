import type { Framework } from '../../../model/rules';
import { aspNet } from './asp-net';
import { libraries } from './libraries';
import { runtime } from './runtime';
import { testRunners } from './test-runners';
import { unity } from './unity';

export const frameworks: readonly Framework[] = [runtime, aspNet, ...testRunners, unity, ...libraries];
