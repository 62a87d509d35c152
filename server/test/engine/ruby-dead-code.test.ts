import assert from 'node:assert/strict';
import { checkDead } from '../support/engine';

describe('dead Ruby code', () => {
  it('is never certain, and includes cycles and the helpers of dead code', async () => {
    const snapshot = await checkDead({
      'main.rb': 'Cart.new.total',
      'cart.rb': `
        class Cart
          attr_accessor :unused
          def initialize; end
          def total = sum
          def to_s; end
          def ==(other); end
          def ping = pong # dead: likely
          def pong = ping # dead: likely
          def tested; end # dead: test-only
          private
          def sum; end
          def spare; end # dead: likely
        end
        class Unused # dead: likely
          def go = Helper.new
        end
        class Helper; end # dead: likely
        module Tools
          def self.spare; end # dead: likely
        end
        def lonely; end # dead: likely`,
      'cart_more.rb': 'class Cart\n  def extra; end # dead: likely\nend',
      'test/cart_test.rb': `
        class CartTest < Minitest::Test
          def setup; end
          def test_it = Cart.new.tested
          def forgotten; end # dead: likely
        end`,
    });
    const spare = snapshot.liveness.dead().find(({ symbol }) => symbol.qualifiedName === 'Cart.spare');
    assert.match(spare.reason, /most Ruby calls are chosen at run time/);
  });

  it('leaves out what symbols, strings and hooks may reach', () =>
    checkDead({
      'main.rb': `
        class App
          on :start, run: :boot
          def boot; end
          def key; end # dead: likely
          def spelled; end # dead: likely
          def evaluated; end
          def escaped; end
          PAGE = ERB.new('<p>key <%= escaped %></p>')
          class_eval <<~RUBY
            def made = evaluated
          RUBY
        end
        class Named; end
        class JsonHandler; end
        class JsonReader; end # dead: likely
        class Plugin
          def self.inherited(child) = ALL << child
        end
        class Found < Plugin; end
        class Listed
          Registry.add(self)
        end
        class Agents::Mail; end
        module Steps; class First; end; end
        "Agents::#{ARGV[1]}".constantize or Steps.const_get(ARGV[2])
        module Extra; def extra; end; end
        App.new(key: 'spelled')[:key].extend(Extra)
        Object.const_get('Named')
        Object.const_get("#{ARGV[0]}Handler")`,
    }));

  it('keeps what outside code may call', () =>
    checkDead({
      'main.rb': `
        require 'net/http'
        class Net::HTTP
          private def address; end
        end
        class Tool < Thor
          def build; end
          private
          def run_hooks = super
          def spare; end # dead: likely
        end
        class Oops < StandardError
          def spare; end # dead: likely
        end
        Tool.start or raise Oops`,
    }));

  it('takes all that is public in a gem as its API', () =>
    checkDead({
      'cart.gemspec': "Gem::Specification.new { |s| s.name = 'cart' }",
      'lib/cart.rb': `
        module Cart
          class Line
            def total = sum
            def hidden; end # dead: likely
            private :hidden
            def self.secret; end # dead: likely
            private_class_method :secret
            private
            def sum; end
            public
            def shown; end
          end
          class Inner; end # dead: likely
          private_constant :Inner
        end`,
      'script/tool.rb': 'def spare; end # dead: likely',
      'vendor/old.rb': 'def spare; end',
      'vendor/readme.rb': '',
    }));
});
