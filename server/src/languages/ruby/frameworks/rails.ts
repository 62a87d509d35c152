import type { Framework } from '../../../model/rules';

const MODELS =
  'ActiveRecord::Base ActiveModel::Model ActiveModel::API ActiveModel::Validations ActiveModel::Attributes';
const CONTROLLERS = 'ActionController::Base ActionController::API';
const JOBS = 'ActiveJob::Base';
const MAILERS = 'ActionMailer::Base';

/** Routes, callbacks, associations and views name their code, and are read as uses of it. */
export const rails: Framework = {
  name: 'Rails',
  packages: 'rails railties activerecord activemodel actionpack activejob actionmailer',
  imports: 'rails active_record ActiveRecord ActiveModel ActionController ActiveJob ActionMailer ActionCable',
  rules: [
    {
      extends: `${MODELS} ${CONTROLLERS} ${JOBS} ${MAILERS} ActiveSupport::CurrentAttributes ActionView::Helpers
        ActionView::Helpers::* ActiveSupport::TestCase ActionDispatch::IntegrationTest`,
      is: 'inert',
    },
    {
      extends: `Rails::Application Rails::Engine Rails::Railtie Rails::Generators::* ActiveRecord::Migration
        ActionMailer::Preview ActionMailbox::Base ActionCable::Channel::Base ActionCable::Connection::Base ${JOBS}`,
      is: 'entry',
      reason: 'a class that Rails finds by its name',
    },
    {
      kind: 'class',
      named: 'Application*',
      files: 'app/**',
      is: 'entry',
      reason: 'a base class that Rails generates',
    },
    {
      within: { extends: JOBS },
      named: 'perform serialize deserialize queue_name priority',
      is: 'hook',
      reason: 'run by Active Job',
    },
    {
      within: { extends: MODELS },
      named: `*= to_param to_key to_model to_partial_path model_name human_attribute_name i18n_scope cache_key
        cache_version serializable_hash attributes read_attribute_for_* persisted? new_record? readonly? default_scope
        table_name table_name_prefix table_name_suffix primary_key sti_name polymorphic_name find_sti_class
        inheritance_column ransackable_* *_before_type_cast`,
      is: 'hook',
      reason: 'a method that Rails calls on a model',
    },
    {
      files: 'app/models/**',
      named: 'table_name_prefix table_name_suffix use_relative_model_naming?',
      is: 'hook',
      reason: 'a method that Rails calls on the module around a model',
    },
    {
      within: { extends: `${CONTROLLERS} ${MAILERS}` },
      named: `default_url_options url_options action_missing default_render handle_unverified_request
        verified_request? protect_against_forgery? append_info_to_payload controller_path local_prefixes _prefixes`,
      is: 'hook',
      reason: 'a method that Rails calls on a controller',
    },
    {
      within: { extends: 'ActiveModel::EachValidator' },
      named: 'validate_each check_validity!',
      is: 'hook',
      reason: 'run by a validation',
    },
    {
      within: { extends: 'ActionCable::Channel::Base ActionCable::Connection::Base' },
      named: 'subscribed unsubscribed connect disconnect',
      is: 'hook',
      reason: 'run by Action Cable',
    },
  ],
};
