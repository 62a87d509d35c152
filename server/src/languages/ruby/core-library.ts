/** What every Ruby program has without loading anything. */
import { words } from '../common/words';

export const CORE_TYPES = words(`
  ARGF ARGV Array BasicObject Binding Class Comparable Complex Data Dir ENV Encoding Enumerable Enumerator Errno
  FalseClass Fiber File Float GC Hash IO Integer Kernel Marshal MatchData Math Method Module Mutex NilClass Numeric
  Object ObjectSpace Proc Process Random Range Rational Regexp STDERR STDIN STDOUT Signal String Struct Symbol Thread
  Time TrueClass
`);

export const ERRORS = words(`
  ArgumentError EOFError EncodingError Exception FrozenError IOError IndexError Interrupt KeyError LoadError NameError
  NoMethodError NotImplementedError RangeError RegexpError RuntimeError ScriptError SecurityError StandardError
  StopIteration SyntaxError SystemCallError SystemExit ThreadError TypeError ZeroDivisionError
`);

/** The methods of every object, and of every class. */
export const OBJECT_METHODS = words(`
  ! != !~ == === <=> =~ __dir__ __method__ __send__ abort alias_method allocate ancestors at_exit attr_accessor
  attr_reader attr_writer autoload binding block_given? caller caller_locations catch class class_eval class_exec clone
  const_defined? const_get const_set constants define_method define_singleton_method dup enum_for eql? equal? eval exec
  exit extend fail fork format freeze frozen? gets hash include inspect instance_eval instance_exec instance_method
  instance_methods instance_of? instance_variable_defined? instance_variable_get instance_variable_set
  instance_variables is_a? itself kind_of? lambda load loop method method_defined? methods module_eval new nil?
  object_id open p pp prepend print printf private proc protected public public_send puts raise rand remove_method
  require require_relative respond_to? send singleton_class sleep spawn sprintf superclass system tap then throw to_enum
  to_s trap undef_method warn
`);

/** Methods of strings, numbers, collections and streams. */
export const COMMON_METHODS = words(`
  all? any? append blank? bytesize chars chomp clear close collect compact concat count delete detect dig downcase drop
  each each_key each_line each_pair each_value each_with_index each_with_object empty? encode end_with? fetch filter
  find first flat_map flatten flush group_by gsub has_key? include? index inject insert join key? keys last length lines
  map match match? max merge merge! message min none? pop present? push read reduce reject replace reverse rewind scan
  select shift size slice sort sort_by split start_with? store strip sub sum take to_a to_f to_h to_i to_json to_sym tr
  uniq unshift upcase values write zip
`);
