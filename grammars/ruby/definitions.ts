/** Declares methods, written or generated, and puts them in their tables. */
import { declared, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import type { Span } from '../../server/src/extract/syntax';
import { staticKey, Trait } from '../../server/src/model/facts';
import { entryKey, substanceKey, TOP_LEVEL } from '../../server/src/model/open-types';
import { setOf, type Literal } from './nodes';
import { VIEW, type Definee, type Reader } from './reader';

/** Methods that the interpreter or the standard library calls. */
const HOOKS = setOf(`
  initialize initialize_copy initialize_dup initialize_clone method_missing respond_to_missing? respond_to? to_s
  inspect to_str to_a to_ary to_h to_hash to_proc to_i to_int to_f to_r to_c to_io to_path to_open to_sym to_regexp
  to_json as_json to_yaml hash eql? equal? each call coerce succ marshal_dump marshal_load _dump _load encode_with
  init_with deconstruct deconstruct_keys pretty_print pretty_print_cycle pretty_print_instance_variables message
  detailed_message exception backtrace freeze json_create
`);
const STATIC_HOOKS = setOf(`
  included extended prepended inherited const_missing const_added method_added method_removed method_undefined
  singleton_method_added append_features prepend_features extend_object
`);
const TEST_HOOK = /^(?:(?:before_|after_)?(?:setup|teardown)|startup|shutdown|cleanup|run)$/;

function traitsOf(name: string, { isStatic, mode, paths, part }: Definee): number {
  let traits = Trait.Unchecked;
  if (isStatic) traits |= Trait.Static;
  if (mode === 'private') traits |= Trait.Private;
  if (HOOKS.has(name) || STATIC_HOOKS.has(name) || !/^[\p{L}_]/u.test(name)) traits |= Trait.Implicit;
  if (name.startsWith('test_') && !isStatic && paths[0] !== TOP_LEVEL)
    traits |= Trait.TestCase | Trait.TestHook;
  if (TEST_HOOK.test(name) && paths[0] !== TOP_LEVEL) traits |= Trait.TestHook;
  // What it overrides cannot be told, so it goes wherever its object goes.
  if (!part && paths[0] !== TOP_LEVEL && !(isStatic && paths.length > 0)) traits |= Trait.Handed;
  return traits;
}

export function addToTable(reader: Reader, definee: Definee, method: DraftDeclaration): void {
  const { part, isStatic } = definee;
  reader.share(definee, method.name, declared(method));
  if (!part) return;
  reader.facts.addAlternative(part, isStatic ? staticKey(method.name) : method.name, declared(method));
  reader.shareDeclaration(substanceKey(part.signature ?? ''), part);
}

/** The methods of this name that the file has given the definee so far. */
export function methodsNamed(
  { facts }: Reader,
  { paths, isStatic }: Definee,
  name: string,
): DraftDeclaration[] {
  const known =
    paths[0] === undefined
      ? undefined
      : facts.module.members?.get(entryKey({ path: paths[0], isStatic }, name));
  return (known?.op === 'either' ? known.args : [known]).flatMap((it) => facts.declarationOf(it) ?? []);
}

export function declareMethod(
  reader: Reader,
  name: Literal,
  whole: Span,
  definee = reader.place.definee,
): DraftDeclaration {
  const { facts } = reader;
  const { part, paths, isStatic, mode } = definee;
  const isTopLevel = paths[0] === TOP_LEVEL;
  const kind = isTopLevel ? 'function' : name.text === 'initialize' && !isStatic ? 'constructor' : 'method';
  const method = facts.publish(
    facts.declare(name.text, kind, traitsOf(name.text, definee), part),
    name,
    whole,
  );
  method.parameters = [];
  // A signature makes a second definition a variant of the first.
  if (kind === 'constructor') method.signature = '';
  addToTable(reader, definee, method);
  if (mode === 'module_function') addToTable(reader, { ...definee, isStatic: true }, method);
  if (isTopLevel) (facts.publicNames ??= []).push(entryKey({ path: TOP_LEVEL, isStatic }, name.text));
  if (part?.kind === 'namespace' && part.name.endsWith('Helper') && !isStatic)
    reader.share({ paths: [VIEW], isStatic }, name.text, declared(method));
  return method;
}

/** A method that a macro writes. It has no code of its own to remove, and may do anything with a block. */
export function generateMethod(
  reader: Reader,
  name: Literal,
  result?: Draft,
  definee?: Definee,
): DraftDeclaration {
  const method = declareMethod(reader, name, name, definee);
  method.traits |= Trait.Bodyless | Trait.AnyArity | Trait.Guard;
  if (result) method.results = [result];
  return method;
}

export const renamed = ({ start, end }: Span, text: string): Literal => ({ text, start, end });

export function defineAttribute(
  reader: Reader,
  name: Literal,
  has: { reads: boolean; writes: boolean },
): void {
  const { facts, place } = reader;
  if (has.reads) {
    const content = declared(reader.variable(`@${name.text}`, place.definee.isStatic));
    generateMethod(reader, name, content).traits &= ~Trait.AnyArity;
  }
  if (!has.writes) return;
  const setter = generateMethod(reader, renamed(name, `${name.text}=`));
  const value = facts.declare('value', 'parameter', 0, setter);
  setter.traits &= ~Trait.AnyArity;
  setter.parameters = [value.index];
  reader.variable(`@${name.text}`, place.definee.isStatic).values?.push(declared(value));
}
