import type { Framework } from '../../../model/rules';

export const celery: Framework = {
  name: 'Celery',
  packages: 'celery django_celery_*',
  imports: 'celery',
  rules: [
    { annotated: '*.task shared_task periodic_task', is: 'entry', reason: 'a Celery task' },
    { annotated: '*.connect *.connect_via', is: 'entry', reason: 'the receiver of a Celery signal' },
    {
      within: { extends: 'celery.**.Task Celery.Task' },
      named: 'run before_start after_return on_*',
      is: 'hook',
      reason: 'a hook of a Celery task',
    },
    { spelledIn: '*celery*.py', is: 'entry', reason: "named by Celery's configuration" },
  ],
};
