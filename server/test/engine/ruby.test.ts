import { checkCalls } from '../support/engine';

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
});
