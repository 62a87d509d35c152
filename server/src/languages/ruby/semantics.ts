import type { BuiltinMethod, Container, Semantics, Yield } from '../../model/semantics';
import { named, words } from '../common/words';
import { COMMON_METHODS, CORE_TYPES, ERRORS, OBJECT_METHODS } from './core-library';
import { homeAmong, isPatch, sees } from './sight';

const returning = (names: string, returns: Yield): Record<string, BuiltinMethod> =>
  Object.fromEntries(named(names, { returns }));

const LIST_METHODS = {
  ...returning('first last sample find detect min_by max_by pop shift fetch', 0),
  ...returning('select filter reject sort sort_by reverse uniq compact to_a drop shuffle', 'same'),
};

const containers = new Map<string, Container>([
  ['Array', { element: 0, index: 0, methods: LIST_METHODS }],
  ['Hash', { index: 0, methods: returning('fetch delete', 0) }],
  ['String', { methods: returning('upcase downcase strip chomp sub gsub tr to_s', 'same') }],
  ...named('Symbol Integer Float Regexp Range Proc TrueClass FalseClass', {}),
  // Active Record's: a list of records that also answers with the class methods of their model.
  [
    '<relation>',
    {
      element: 0,
      index: 0,
      through: 1,
      methods: {
        ...LIST_METHODS,
        ...returning('find_by find_by! first! last! take new build create create! find_or_create_by', 0),
        ...returning(
          'where not or all order reorder joins left_joins includes preload limit offset distinct',
          'same',
        ),
        ...Object.fromEntries(named('each map count size length any? empty? include? pluck exists?', {})),
      },
    },
  ],
]);

export const semantics: Semantics = {
  builtins: new Set([...CORE_TYPES, ...ERRORS, ...OBJECT_METHODS]),
  openGlobals: new Set(),
  containers,
  typeOperators: new Map(),
  inertBases: new Set([
    ...ERRORS,
    ...words('Object BasicObject Struct Data Comparable Enumerable Singleton Forwardable'),
  ]),
  commonMethods: new Set([...OBJECT_METHODS, ...COMMON_METHODS]),
  storingMethods: new Set(words('push append unshift prepend store add')),
  fetchingMethods: new Set(words('fetch first last pop shift delete dig values')),
  invokingMethods: new Set(),
  bindingMethods: new Set(words('to_proc curry bind unbind')),
  constructors: ['initialize'],
  classesAreValues: true,
  protocol: {},
  promise: '',
  tuple: '',
  // Any method that cannot be seen may run its block for another object.
  guardName: /^/,
  starsBindLocally: false,
  passesThroughStar: () => true,
  publishesByDefault: () => false,
  sharing: 'workspace',
  sees,
  openTypes: {
    homeAmong,
    isPatch,
    roots: ['Object', 'Kernel'],
    creator: 'new',
    fallback: 'method_missing',
    familiar: new Set(
      words(`
        ActiveRecord::Base ActionController::Base ActionController::API ActionMailer::Base ActiveJob::Base
        ActiveModel::Model ActiveModel::API ActiveModel::Validations ActiveModel::Attributes ActiveSupport::Concern
        ActiveSupport::TestCase ActionDispatch::IntegrationTest Minitest::Test Test::Unit::TestCase Sidekiq::Worker
        Sidekiq::Job
      `),
    ),
    forwarding: new Set(words('ActionMailer::Base ActiveSupport::CurrentAttributes')),
  },
};
