import type { Framework } from '../../../model/rules';

export const rspec: Framework = {
  name: 'RSpec',
  packages: 'rspec rspec-*',
  imports: 'rspec spec_helper rails_helper',
  rules: [
    {
      kind: 'method',
      named:
        'matches? does_not_match? failure_message* description supports_*_expectations? diffable? actual expected',
      files: 'spec/**',
      is: 'hook',
      reason: 'part of a matcher',
    },
  ],
};

/** It comes with Ruby, and so needs no dependency. */
export const minitest: Framework = {
  name: 'Minitest',
  rules: [
    { extends: 'Minitest::Test Minitest::Spec Test::Unit::TestCase', is: 'inert' },
    {
      within: { extends: 'Minitest::Test Minitest::Spec Test::Unit::TestCase ActiveSupport::TestCase' },
      // Rack::Test asks a test for its `app`.
      named: 'app test_order run_order runnable_methods',
      is: 'hook',
      reason: 'called by the test runner',
    },
  ],
};
