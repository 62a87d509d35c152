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

export const devise: Framework = {
  name: 'Devise',
  packages: 'devise',
  rules: [
    {
      kind: 'method',
      named: `after_*_path_for signed_in_root_path find_for_*authentication find_first_by_auth_conditions
        active_for_authentication? inactive_message password_required? email_required? confirmation_required?
        send_devise_notification after_confirmation after_database_authentication new_with_session
        sign_up_params account_update_params update_resource`,
      is: 'hook',
      reason: 'a method that Devise calls',
    },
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
