# Runs test files, and writes down what each call in the project ran. Usage: ruby tracer.rb ROOT OUTPUT FILE...
require 'json'

module CallTracer
  ROOT = File.join(File.realpath(ARGV.shift), '')
  OUTPUT = ARGV.shift
  METHOD = Kernel.instance_method(:method)
  CLASS = Kernel.instance_method(:class)

  @calls = {}
  @ran = {}
  @openings = Hash.new { |all, type| all[type] = [] }.compare_by_identity
  @seen = Hash.new { |all, type| all[type] = {} }.compare_by_identity

  class << self
    def place(file, line)
      [file.delete_prefix(ROOT), line] if file&.start_with?(ROOT)
    end

    # The method, then those that it overrides.
    def chain(method)
      method ? [method.source_location || [], *chain(method.super_method)] : []
    end

    def places_of(type)
      name = Module.instance_method(:name).bind_call(type)
      [*@openings[type], name && !name.start_with?('#') ? Object.const_source_location(name) : nil].compact
    end

    def note(point, file, line)
      receiver, name = point.self, point.callee_id
      site = [file, line, name, point.defined_class.__id__]
      seen = @seen[Module === receiver ? receiver : CLASS.bind_call(receiver)]
      return if seen[site]

      seen[site] = true
      record(point, receiver, name, place(file, line))
    rescue NameError, TypeError
      # The method has been removed, or its class has lost its name.
    end

    def record(point, receiver, name, site)
      own = point.event == :call ? [point.path, point.lineno] : point.defined_class.instance_method(name).source_location
      ran, declared = [own], chain(METHOD.bind_call(receiver, name))
      if name == :new && Class === receiver && point.event == :c_call
        constructors = chain(receiver.instance_method(:initialize))
        ran = [constructors.first]
        declared = constructors + receiver.ancestors.grep(Class).flat_map { |type| places_of(type) }
      end
      # An alias or a delegator has no place of its own.
      hidden = point.method_id != name || own&.first&.match?(/(forwardable|delegate)\.rb$/)
      inside = ->(places) { places.filter_map { |file, line| place(file, line) } }
      @calls[{ site: site, name: name, hidden: !!hidden, ran: inside[ran], declared: inside[declared + ran] }] = true
    end

    def start
      TracePoint.new(:class) { |point| @openings[point.self] << [point.path, point.lineno] }.enable
      trace = TracePoint.new(:call, :c_call) do |point|
        @ran[[point.path, point.lineno]] = true if point.event == :call
        from = point.event == :call ? caller_locations(2, 1)&.first : point
        note(point, from.path, from.lineno) if from&.path&.start_with?(ROOT)
      end
      process = Process.pid
      # Test runners run at exit too, and the first handler to be set runs last.
      at_exit do
        trace.disable
        ran = @ran.keys.filter_map { |file, line| place(file, line) }
        File.write(OUTPUT, JSON.generate(calls: @calls.keys, ran: ran)) if Process.pid == process
      end
      trace.enable
    end
  end
end

files = ARGV.slice!(0..)
CallTracer.start
files.each { |file| require File.expand_path(file) }
