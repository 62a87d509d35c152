import assert from 'node:assert/strict';
import { checkCalls, symbolIn } from '../support/engine';

describe('Ruby calls', () => {
  it('finds constants in the parts around them, then among ancestors, then at the top', () =>
    checkCalls({
      'top.rb': `
        class Log
          def self.put; end
        end
        class Base
          class Error; end
        end
        class Logger; end`,
      'shop/log.rb': `
        module Shop
          class Log
            def self.put; end
          end
          class Logger < Logger
            def go = Logger.new # -> Shop.Logger
          end
        end`,
      'shop/cart.rb': `
        module Shop
          class Cart < Base
            def pay
              Log.put # -> Shop.Log.put
              ::Log.put # -> Log.put
              Error.new # -> Base.Error
              File.put
            end
          end
        end
        class Shop::Till
          def open = Log.put # -> Log.put
        end
        Shop::Cart::Error.new # -> Base.Error
        Shop::Till.new.open # -> Shop.Till, Shop.Till.open
        Short = Shop::Log
        Short.put # -> Shop.Log.put`,
    }));

  it('passes through a module that no file opens', () =>
    checkCalls({
      'a.rb': 'class Api::V1::User; end\nclass User; end',
      'b.rb': 'module Api\n  V1::User.new # -> Api.V1.User\nend',
    }));

  it('joins the parts of a class, and doubts a method that is defined twice', () =>
    checkCalls({
      'a_extra.rb': `
        class Cart
          include Taxes
          def total = sum + tax # -> Cart.sum, Taxes.tax
          def twice; end
        end`,
      'cart.rb': `
        class Cart
          def initialize; end
          def sum; end
          def twice; end
        end
        module Taxes
          def tax; end
        end`,
      'main.rb': `
        cart = Cart.new # -> cart.rb#Cart, Cart.initialize
        cart.total # -> Cart.total
        cart.twice # -> a_extra.rb#Cart.twice?dispatch, cart.rb#Cart.twice?dispatch`,
    }));

  it('searches prepended modules, the class, its mixins from the last, and its base', () =>
    checkCalls({
      'a.rb': `
        module Front; def a; end; end
        module First; def b; end; def c; end; end
        module Second; def c; end; end
        module Third; def d; end; end
        module Fourth; def d; end; end
        module Static; def make; end; end
        class Base; def b; end; def e; end; end
        class Thing < Base
          prepend Front
          include First
          include Second
          include Third, Fourth
          extend Static
          def a; end
        end
        class Sub < Thing; end
        thing = Thing.new # -> Thing
        thing.a # -> Front.a
        thing.b # -> First.b
        thing.c # -> Second.c
        thing.d # -> Third.d
        thing.e # -> Base.e
        Sub.make # -> Static.make`,
    }));

  it('dispatches to overrides, and follows super', () =>
    checkCalls({
      'a.rb': `
        class Base
          def run = step # -> Base.step, Sub.step?dispatch, Loud.step?dispatch
          def step; end
          def self.build = setup # -> Base.setup, Sub.setup?dispatch
          def self.setup; end
          def todo = later # -> Sub.later?name
        end
        module Loud; def step; end; end
        class Other < Base; include Loud; end
        class Sub < Base
          def step = super # -> Base.step
          def self.setup = super() # -> Base.setup
          def later; end
        end
        class Remote < Faraway
          def step = super
        end`,
    }));

  it('keeps singleton methods apart from those of instances', () =>
    checkCalls({
      'a.rb': `
        class Pool
          def size; end
          class << self
            attr_accessor :shared
            def size = new.size # -> Pool, a.rb#Pool.size
          end
          def Pool.reset; end
          def copy = self.class.reset # -> Pool.reset
        end
        module Text
          module_function
          def trim = squeeze # -> Text.squeeze
          def squeeze; end
        end
        module Path
          extend self
          def clean; end
        end
        Pool.size # -> a.rb#Pool.size~2
        Pool.shared = 1 # -> Pool.shared=
        Text.trim # -> Text.trim
        Path.clean # -> Path.clean`,
    }));

  it('gives a class the class methods of its concerns', () =>
    checkCalls({
      'a.rb': `
        module Old
          def self.included(base) = base.extend(ClassMethods)
          module ClassMethods; def old; end; end
        end
        module Modern
          extend ActiveSupport::Concern
          class_methods do
            def modern; end
          end
          included do
            include Old
          end
        end
        class Post
          include Modern
          modern # -> Modern.ClassMethods.modern
          old # -> Old.ClassMethods.old
        end`,
    }));

  it('tells calls from locals as the parser does', () =>
    checkCalls({
      'a.rb': `
        class A
          def name; end
          def go(list)
            name # -> A.name
            list.each { |name| name }
            use(name:) # -> A.name
            name = name
            name
          end
          def caught
            name # -> A.name
          rescue => name
            name
          end
          def matched(text)
            name if /(?<name>.)/ =~ text # -> A.name
            name
          end
          def shaped(data)
            case data
            in {name:} then name
            end
          end
        end`,
    }));

  it('declares the methods that macros write', () =>
    checkCalls({
      'a.rb': `
        class Engine; def start; end; end
        Point = Struct.new(:x) do
          def norm = x # -> Point.x
        end
        class Car
          extend Forwardable
          attr_reader :engine
          attr_accessor :speed
          def initialize = @engine = Engine.new # -> Engine
          def stop; end
          alias halt stop # -> Car.stop
          alias_method :brake, :stop # -> Car.stop
          define_method(:honk) { stop } # -> Car.stop
          delegate :start, to: :engine, prefix: true # -> Car.engine, Engine.start?flow
          def_delegator :@engine, :start, :ignite # -> Engine.start?flow
        end
        car = Car.new # -> Car, Car.initialize
        car.halt # -> Car.halt
        car.honk # -> Car.honk
        car.speed += 1 # -> Car.speed, Car.speed=
        car.engine_start # -> Car.engine_start
        car.ignite # -> Car.ignite
        Point.new(1).norm # -> Point, Point.norm`,
    }));

  it('is certain of a receiver only while nothing else can be in its place', () =>
    checkCalls({
      'a.rb': `
        class A; def go; end; def chain = self; def self.make = new; end # -> A
        class B; def go; end; end
        class Oops < StandardError; def go; end; end
        def run(flag, other)
          one = A.new # -> A
          one.chain.go # -> A.chain, A.go
          two = flag ? A.new : B.new # -> A, B
          two.go # -> A.go?flow, B.go?flow
          other.go # -> A.go?name, B.go?name, Oops.go?name
          other.go(1)
          A.make.chain # -> A.make, A.chain?flow
          [A.new].each { |it| it.chain } # -> A, A.chain?flow
          [A.new].map(&:chain) # -> A, A.chain?flow
          changed = A.new # -> A
          changed.extend(other)
          changed.chain # -> A.chain?flow
        rescue Oops => error
          error.go # -> Oops.go
        end`,
    }));

  it('is never certain of self in a block that may be run for another object', () =>
    checkCalls({
      'a.rb': `
        class Builder
          def title; end
          def self.build(&block) = new.instance_eval(&block) # -> Builder
          def self.twice = yield
        end
        class Page
          def heading; end
          def render(list, other)
            list.each { heading } # -> Page.heading
            Builder.twice { heading } # -> Builder.twice, Page.heading
            Builder.build { heading } # -> Builder.build, Page.heading?flow
            Builder.build { list.each { heading } } # -> Builder.build, Page.heading?flow
            Builder.build { title } # -> Builder.build, Builder.title?name
            other.select { heading } # -> Page.heading?flow
            other.configure { heading } # -> Page.heading?flow
            other.instance_eval { heading } # -> Page.heading?name
            Builder.new.instance_exec { title } # -> Builder, Builder.title?flow
            -> { heading } # -> Page.heading?flow
            Class.new(other) { def go = heading } # -> Page.heading?name
          end
          on_load { heading } # -> Page.heading?flow
        end`,
    }));

  it('follows methods as values', () =>
    checkCalls({
      'a.rb': `
        class A
          def save; end
          def load; end
          def each_row
            yield # -> A.save?flow
          end
          def later(task)
            task.call # -> A.load?flow
          end
          def go
            each_row(&method(:save)) # -> A.each_row
            later(method(:load)) # -> A.later
            table = { save: method(:save) }
            table[:save].() # -> A.save?flow
          end
        end`,
    }));

  it('reads names that are sent, put together or missing', () =>
    checkCalls({
      'a.rb': `
        class Visitor
          def visit_a; end
          def visit_b; end
          def leave; end
          def a_done; end
          def go(kind)
            send(:leave) # -> Visitor.leave
            public_send("visit_#{kind}") # -> Visitor.visit_a?convention, Visitor.visit_b?convention
            name = :"#{kind}_done"
            __send__(name) # -> Visitor.a_done?convention
            send(kind)
          end
        end
        class Other; def visit_c; end; end
        class Ghost
          def method_missing(*); end
        end
        Ghost.new.anything # -> Ghost, Ghost.method_missing?convention
        Ghost.new.inspect # -> Ghost`,
    }));

  it('calls operators, and the constructor of what is raised', () =>
    checkCalls({
      'a.rb': `
        class Money
          include Comparable
          def +(other); end
          def -@; end
          def <=>(other); end
          def ==(other); end
          def [](key); end
          def []=(key, value); end
        end
        class Broke < StandardError; def initialize; end; end
        a = Money.new # -> Money
        a + 1 # -> Money.+?convention
        b = -a # -> Money.-@?convention
        a < 1 # -> Money.<=>?convention
        a != 1 # -> Money.==?convention
        a[1] ||= 2 # -> Money.[]?convention, Money.[]=?convention
        1 + 2
        raise Broke # -> Broke.initialize?convention`,
    }));

  it('is certain of a top-level method only in the files that load it', () =>
    checkCalls({
      'lib/util.rb': 'def helper; end\ndef setup; end',
      'lib/other.rb': 'def setup; end',
      'lib/deep.rb': "require_relative 'util'",
      'a.rb': "require 'deep'\nhelper # -> helper\nsetup # -> lib/util.rb#setup",
      'b.rb': "require File.expand_path('../lib/other', __FILE__)\nsetup # -> lib/other.rb#setup",
      'c.rb': 'helper # -> helper?dispatch',
      Rakefile: "require 'util'\nnamespace :db do\n  task(:seed) { helper } # -> helper\nend",
      'exe/tool': "#!/usr/bin/env ruby\nrequire_relative '../lib/util'\nhelper # -> helper",
    }));

  it('finds what is added to a class from outside it', () =>
    checkCalls({
      'a.rb': `
        class String; def shout; end; end
        class Cart; def total; end; end
        module Audit; def audit; end; end`,
      'b.rb': `
        Cart.include(Audit)
        Cart.class_eval do
          def extra; end
        end
        'a'.shout # -> String.shout
        String.new
        cart = Cart.new # -> Cart
        cart.audit # -> Audit.audit
        cart.extra # -> extra`,
    }));

  it('doubts what an outside mixin may hide', () =>
    checkCalls({
      'a.rb': `
        class Base; def go; end; end
        class Known < Base; include Comparable; end
        class Unknown < Base; include Faraway; end
        Known.new.go # -> Known, Base.go
        Unknown.new.go # -> Unknown, Base.go?flow`,
    }));

  it('doubts a class that two applications each have, and the class of a module', () =>
    checkCalls({
      'one/app/user.rb': 'class User; def name; end; end',
      'two/app/user.rb': 'class User; def mail; end; end',
      'two/app/main.rb': `
        User.new.name # -> one/app/user.rb#User?dispatch, User.name?flow
        module Sized
          def self.limit; end
          def full? = self.class.limit # -> Sized.limit?name
        end`,
    }));

  it('lets no test change what production code calls', () =>
    checkCalls({
      'lib/clock.rb': `
        class Clock
          def now; end
          def tick = now # -> lib/clock.rb#Clock.now, test/helper.rb#Clock.now?dispatch
        end`,
      'test/helper.rb': 'class Clock; def now; end; end',
      'test/a_test.rb': 'class Fake; end\nFake.new # -> test/a_test.rb#Fake',
      'test/b_test.rb': 'class Fake; end\nFake.new # -> test/b_test.rb#Fake',
    }));

  it('names tests by their titles, and finds the helpers of a group', async () => {
    const snapshot = await checkCalls({
      'lib/cart.rb': 'class Cart\n  def total; end\n  def user; end\nend',
      'spec/support/login.rb': `
        module Login; def log_in; end; end
        RSpec.configure { |config| config.include Login }`,
      'spec/cart_spec.rb': `
        RSpec.describe Cart do
          let(:user) { 1 }
          it 'adds up' do
            described_class.new.total # -> lib/cart.rb#Cart, Cart.total
            subject.total # -> Cart.total?flow
            fill(user) # -> Cart.fill
            log_in # -> Login.log_in?flow
          end
          def fill(user); end
        end`,
      'test/cart_test.rb': `
        class CartTest < Minitest::Test
          def test_total = build # -> CartTest.build
          test('is empty') { build } # -> CartTest.build
          def build; end
        end`,
    });
    for (const name of ['Cart.adds up', 'CartTest.test_total', 'CartTest.is empty'])
      assert.equal(symbolIn(snapshot, name).kind, 'test', name);
    assert.deepEqual(
      [...new Set(snapshot.graph.callSitesIn('spec/cart_spec.rb').map(({ caller }) => caller.qualifiedName))],
      ['Cart.adds up'],
    );
  });
});
