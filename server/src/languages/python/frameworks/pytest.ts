import type { Framework } from '../../../model/rules';

export const pytest: Framework = {
  name: 'pytest',
  packages: 'pytest pytest_*',
  imports: 'pytest _pytest pytest_asyncio hypothesis',
  rules: [
    { annotated: 'fixture yield_fixture', is: 'entry', reason: 'a pytest fixture' },
    { named: 'pytest_*', is: 'hook', reason: 'a pytest hook' },
    { annotated: 'pytest_bdd.*', is: 'entry', reason: 'a step or scenario of pytest-bdd' },
    { annotated: 'hypothesis.stateful.*', is: 'hook', reason: 'a rule of a Hypothesis state machine' },
    { annotated: 'mark.* hypothesis.* composite freeze_time', is: 'inert' },
  ],
};
