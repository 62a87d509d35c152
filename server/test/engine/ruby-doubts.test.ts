import assert from 'node:assert/strict';
import { checkCalls, symbolIn } from '../support/engine';

describe('Ruby calls that are chosen at run time', () => {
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
