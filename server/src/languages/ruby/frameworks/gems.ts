import type { Framework } from '../../../model/rules';

export const sinatra: Framework = {
  name: 'Sinatra',
  packages: 'sinatra',
  imports: 'sinatra Sinatra',
  rules: [{ extends: 'Sinatra::Base Sinatra::Application', is: 'entry', reason: 'a Sinatra application' }],
};

const WORKERS = 'Sidekiq::Worker Sidekiq::Job';

export const sidekiq: Framework = {
  name: 'Sidekiq',
  packages: 'sidekiq',
  imports: 'sidekiq Sidekiq',
  rules: [
    { extends: WORKERS, is: 'inert' },
    { extends: WORKERS, is: 'entry', reason: 'a job that a queue may name' },
    { within: { extends: WORKERS }, named: 'perform', is: 'hook', reason: 'run by Sidekiq' },
  ],
};

export const pundit: Framework = {
  name: 'Pundit',
  packages: 'pundit action_policy',
  rules: [
    {
      kind: 'class',
      named: '*Policy Scope',
      files: 'policies/**',
      is: 'entry',
      reason: 'a policy, found by its name',
    },
    {
      kind: 'method',
      named: '*? resolve permitted_attributes*',
      public: true,
      files: 'policies/**',
      is: 'hook',
      reason: 'asked for by the name of an action',
    },
  ],
};
