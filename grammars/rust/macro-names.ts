/** Which `macro_rules!` an invocation means. */
import { declared, first, member, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { MACROS } from './names';
import { foreign, macroKey, nameOf } from './nodes';
import type { Reader } from './reader';

const STANDARD = new Set(
  `assert assert_eq assert_ne debug_assert debug_assert_eq debug_assert_ne cfg column compile_error concat dbg env eprint
  eprintln file format format_args include include_bytes include_str line matches module_path option_env panic print
  println stringify thread_local todo unimplemented unreachable vec write writeln`.split(/\s+/),
);

export const isStandardMacro = (name: string): boolean => STANDARD.has(name);

/** A macro may use a name that it is given as that of a method. */
export function useAsMember({ facts, names }: Reader, at: SyntaxNode | undefined): void {
  const name = at?.type === 'identifier' ? nameOf(at) : '';
  if (at && /^[a-z_]\w/.test(name) && !names.local(name))
    facts.use(UseKind.Mention, member(foreign(), name), at, name);
}

export function useMacro({ facts, names }: Reader, at: SyntaxNode, qualifier: Draft | undefined): void {
  const name = nameOf(at);
  const key = macroKey(name);
  if (name.startsWith('$') || (STANDARD.has(name) && !qualifier && !names.binds(key))) return;
  const macros = declared(names.module.macros);
  const lookups = qualifier
    ? [member(qualifier, key), member(member(qualifier, MACROS), key)]
    : [names.lookUp(key), member(macros, key)];
  // One that is exported from a module without `#[macro_use]` is found by its name alone.
  facts.use(UseKind.Call, first([...lookups, member(macros, name)]), at, name);
}
