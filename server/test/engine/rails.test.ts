import assert from 'node:assert/strict';
import { checkCalls, checkDead, snapshotOf } from '../support/engine';

const GEMFILE = { Gemfile: "source 'https://rubygems.org'\ngem 'rails'" };
const controller = (name, actions) =>
  `class ${name} < ActionController::Base\n${actions.replaceAll(/\w+/g, 'def $&; end;')}\nend`;

const targetsIn = (snapshot, file) =>
  snapshot.graph
    .callSitesIn(file)
    .flatMap(({ caller, targets }) => targets.map(({ symbol }) => [caller.name, symbol]));

/** Each route with its handlers. */
function routesIn(snapshot, file) {
  const calls = targetsIn(snapshot, file);
  return [...snapshot.graph.symbolsOfKind('route')]
    .map(({ name }) =>
      [name, ...calls.flatMap(([from, to]) => (from === name ? to.qualifiedName : []))].join(' '),
    )
    .sort();
}

describe('Rails', () => {
  it('links each route to its action', async () => {
    const snapshot = await snapshotOf({
      ...GEMFILE,
      'config/routes.rb': `
        Rails.application.routes.draw do
          root 'pages#home'
          get 'about(/:part)', to: 'pages#about'
          match '/ping' => 'pages#ping', via: [:get, :post]
          get 'pages/help'
          concern :liked do
            post :like, on: :member
          end
          resources :posts, except: :destroy, concerns: :liked do
            collection { get :search }
            resources :replies, only: %i[index show], shallow: true
          end
          resource :profile, only: :show
          namespace :api do
            scope 'v1', module: :v1 do
              resources :user_notes, param: :slug, path: 'notes'
            end
          end
        end`,
      'app/controllers/all.rb': [
        controller('PagesController', 'home about ping help'),
        controller('PostsController', 'index edit update destroy search like'),
        controller('RepliesController', 'index show'),
        controller('ProfilesController', 'show'),
        controller('API::V1::UserNotesController', 'destroy'),
      ].join('\n'),
    });
    assert.deepEqual(routesIn(snapshot, 'config/routes.rb'), [
      'DELETE /api/v1/notes/:slug API.V1.UserNotesController.destroy',
      'GET / PagesController.home',
      'GET /about PagesController.about',
      'GET /about/:part PagesController.about',
      'GET /pages/help PagesController.help',
      'GET /ping PagesController.ping',
      'GET /posts PostsController.index',
      'GET /posts/:id/edit PostsController.edit',
      'GET /posts/:post_id/replies RepliesController.index',
      'GET /posts/search PostsController.search',
      'GET /profile ProfilesController.show',
      'GET /replies/:id RepliesController.show',
      'PATCH /posts/:id PostsController.update',
      'POST /ping PagesController.ping',
      'POST /posts/:id/like PostsController.like',
      'PUT /posts/:id PostsController.update',
    ]);
  });

  it('links clients to routes, and queries to tables', () =>
    checkCalls({
      ...GEMFILE,
      'config/routes.rb': `
        Rails.application.routes.draw do
          resources :categories, only: [:index, :create] # -> CategoriesController.index?convention, CategoriesController.create?convention
        end`,
      'app/models/category.rb': 'class Category < ApplicationRecord; end',
      'app/models/person.rb': "class Person < ApplicationRecord\n  self.table_name = 'staff'\nend",
      'app/controllers/categories_controller.rb': `
        class CategoriesController < ActionController::Base
          def index
            Category.where(a: 1) # -> categories?convention
            Person.delete_all # -> staff?convention
            run('SELECT id FROM staff') # -> staff?convention
          end
          def create = redirect_to(categories_path) # -> GET /categories?convention
        end`,
      'test/categories_test.rb': "post '/categories' # -> POST /categories?convention",
    }));

  it('follows callbacks, scopes, associations, jobs and mailers', () =>
    checkCalls({
      ...GEMFILE,
      'app/models/post.rb': `
        class Post < ActiveRecord::Base
          self.abstract_class = true
          has_many :replies
          before_save :tidy, if: :draft? # -> Post.tidy?convention, Post.draft??convention
          validate :check, on: :tidy # -> Post.check?convention
          after_save { check } # -> Post.check?flow
          def tidy
            replies.recent.first.praise # -> Post.replies, Reply.recent?flow, Reply.praise?flow
            CleanJob.set(wait: 1).perform_later # -> CleanJob.perform?convention
            PostMailer.with(a: 1).notice.deliver_later # -> PostMailer.notice?convention
          end
          def draft?; end
          def check; end
        end
        class Reply < Post
          scope :recent, -> { order(:id) }
          def praise; end
        end
        class CleanJob < ActiveJob::Base; def perform; end; end
        class PostMailer < ActionMailer::Base; def notice; end; end
        Reply.recent # -> Reply.recent
        Reply.find(1).praise # -> Reply.praise?flow`,
    }));

  it('reads the code of views, and not their text', async () => {
    const snapshot = await snapshotOf({
      ...GEMFILE,
      'app/helpers/a_helper.rb': 'module AHelper\n  def badge(a); end\n  def prose; end\nend',
      'app/models/post.rb': 'class Post\n  def title; end\n  def self.latest; end\nend',
      'app/views/a.html.erb':
        '<p>prose é</p><%# prose %><%% prose %>\n<% case 1 # prose %>\n<% when 1 -%><%= badge Post.latest %>\n<% end %>',
      'app/views/b.html.haml':
        '%p prose\n-# prose\n  = prose\n%p{a: "prose"}= badge(1)\n%p Hello #{post.title}',
      'app/views/c.html.slim': 'p prose\n/ = prose\np = badge(1,\n  Post.latest)',
      'app/views/d.json.jbuilder': 'json.a badge(1)',
    });
    const calls = (file) =>
      snapshot.graph
        .callSitesIn(`app/views/${file}`)
        .flatMap(({ line, column, targets }) => targets.map((it) => `${line}:${column} ${it.symbol.name}`));
    assert.deepEqual(snapshot.files.get('app/views/a.html.erb').errorLines, []);
    assert.deepEqual(calls('a.html.erb'), ['3:18 badge', '3:29 latest']);
    assert.deepEqual(calls('b.html.haml'), ['4:17 badge', '5:17 title']);
    assert.deepEqual(calls('c.html.slim'), ['3:5 badge', '4:8 latest']);
    assert.deepEqual(calls('d.json.jbuilder'), ['1:8 badge']);
  });

  it('reports what no route, callback, view or convention reaches', () =>
    checkDead({
      ...GEMFILE,
      'config/application.rb': 'module Blog\n  class Application < Rails::Application; end\nend',
      'config/routes.rb': 'Rails.application.routes.draw { resources :posts, only: :index }',
      'app/controllers/application_controller.rb': `
        class ApplicationController < ActionController::Base
          helper_method :viewer, :unseen
          rescue_from KeyError, with: :missing
          def default_url_options; end
          private
          def viewer; end
          def unseen; end # dead: likely
          def missing; end
          def authorize; end
        end`,
      'app/controllers/posts_controller.rb': `
        class PostsController < ApplicationController
          before_action :authorize, except: :show
          def index = Post.all
          def show; end # dead: likely
        end
        class OldController < ApplicationController; end # dead: likely`,
      'app/models/post.rb': `
        class Post < ActiveRecord::Base
          has_many :categories
          belongs_to :author, class_name: 'Staff::Person'
          validates :mail, email: true
          scope :stale, -> { all } # dead: likely
          def to_param; end
          def tag_list=(tags); end
          def heading; end
          def spare; end # dead: likely
        end
        class Category < ActiveRecord::Base; end
        class Draft < Post; end
        class Staff::Person < ActiveRecord::Base; end
        class EmailValidator < ActiveModel::EachValidator
          def validate_each(*); end
        end`,
      'app/helpers/posts_helper.rb':
        'module PostsHelper\n  def badge; end\n  def spare; end # dead: likely\nend',
      'app/views/posts/index.html.erb': '<%= badge %> <%= viewer %> <%= @post.heading %>',
      'app/jobs/clean_job.rb':
        'class CleanJob < ActiveJob::Base\n  def perform; end\n  def spare; end # dead: likely\nend',
      'app/channels/chat_channel.rb': 'class ChatChannel < ActionCable::Channel::Base\n  def speak; end\nend',
      'db/migrate/1_start.rb': 'class Start < ActiveRecord::Migration[7.1]\n  def change; end\nend',
    }));
});

describe('Sinatra, Sidekiq, Devise, Pundit and RSpec', () => {
  it('gives a Sinatra route the calls of its block', async () => {
    const snapshot = await snapshotOf({
      'app.rb': `
        require 'sinatra/base'
        class App < Sinatra::Base
          helpers { def find; end }
          get('/items/:id') { find }
          namespace('/admin') { post('/reset') { find } }
        end`,
    });
    assert.deepEqual(routesIn(snapshot, 'app.rb'), ['GET /items/:id App.find', 'POST /admin/reset App.find']);
    assert.deepEqual(snapshot.liveness.dead(), []);
  });

  it('keeps workers, policies and matchers', () =>
    checkDead({
      Gemfile: "gem 'sidekiq'\ngem 'devise'\ngem 'pundit'\ngem 'rspec'",
      'app/workers/mail_worker.rb': `
        class MailWorker
          include Sidekiq::Job
          def perform; end
          def spare; end # dead: likely
        end`,
      'app/policies/post_policy.rb':
        'class PostPolicy\n  def show?; end\n  def spare; end # dead: likely\nend',
      'app/models/user.rb': 'class User\n  def inactive_message; end\nend\nUser.new',
      'spec/a_spec.rb': `
        class BeFine
          def matches?(it); end
          def spare; end # dead: likely
        end
        describe('a') { it { is_expected.to BeFine.new } }`,
    }));

  it('keeps no policy without its gem', () =>
    checkDead({ 'app/policies/post_policy.rb': 'class PostPolicy; end # dead: likely' }));
});
