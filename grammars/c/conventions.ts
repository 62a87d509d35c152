/** What the language, its library and the common frameworks call without any call being written. */
import type { DraftDeclaration } from '../../server/src/extract/draft';
import { Trait } from '../../server/src/model/facts';

const ENTRY_FUNCTION =
  /^(?:w?main|_tmain|w?WinMain|_tWinMain|DllMain|app_main|SDL_main|_start|LLVMFuzzer\w+|JNI_On\w+|Java_\w+|PyInit_\w+|luaopen_\w+|Init_\w+|__\w+_default_\w+|\w+_(?:IRQ)?Handler)$/;
/** Range-based `for`, structured bindings, coroutines, and the requirements of the standard library. */
const PROTOCOL_METHOD =
  /^(?:c?r?(?:begin|end)|lock|unlock|try_lock|(?:un)?lock_shared|(?:de)?allocate|await_\w+|get_return_object|(?:initial|final)_suspend|return_(?:void|value)|yield_value|unhandled_exception|push_back|swap|serialize)$/;
/** Found through the namespaces of their arguments, from templates outside the workspace. */
const CUSTOMIZATION =
  /^(?:swap|begin|end|hash_value|make_error_(?:code|condition)|to_json|from_json|get|serialize|tag_invoke|format_as|PrintTo|Absl[A-Z]\w+|intrusive_ptr_\w+)$/;
const TEST_HOOK = /^(?:(?:suite)?(?:[sS]etUp|[tT]earDown)(?:Test(?:Suite|Case))?|TestBody)$/;

export function conventionalTraits(
  name: string,
  isMember: boolean,
  isStatic: boolean,
  hasClasses: boolean,
): number {
  if (name.startsWith('~') || /^operator\b/.test(name)) return hasClasses ? Trait.Implicit : 0;
  if (TEST_HOOK.test(name)) return Trait.TestHook;
  if (isMember) return PROTOCOL_METHOD.test(name) ? Trait.Implicit : 0;
  if (hasClasses && CUSTOMIZATION.test(name)) return Trait.Implicit;
  return !isStatic && name !== 'main' && ENTRY_FUNCTION.test(name) ? Trait.Implicit : 0;
}

/** Unity's runner is generated from the functions that are named so. */
export const isCollectedTest = (name: string): boolean => /^(?:test|spec|should)[_A-Z]/.test(name);

/** Macros whose first argument is a test function. */
export const runsTest = (macro: string): boolean =>
  /^(?:RUN_TEST|cmocka_unit_test\w*|tcase_add_test)$/.test(macro);

/** Macros that stand for the head of a test, in GoogleTest, Catch2, doctest, Boost.Test, Check and their like. */
export const definesTest = (macro: string): boolean =>
  /(?:TEST|SCENARIO|^Test)(?:_|$)/.test(macro) && !/SETUP|TEAR_?DOWN|GROUP|SUITE|HELPER/.test(macro);

/** Which argument of such a macro names the class whose members the test can use; -1 for none. */
export function fixtureArgumentOf(macro: string): number {
  if (macro.startsWith('BOOST_FIXTURE')) return 1;
  return /_[FP]$|TYPED_TEST$|_METHOD$|_FIXTURE/.test(macro) ? 0 : -1;
}

/** Functions that find another in a loaded library, by a string. */
export const findsByName = (name: string): boolean =>
  /dlsym$|^GetProcAddress$|^SDL_LoadFunction$|^g_module_symbol$/.test(name);

/** A file that offers no function is of no use alone, so its tests are run by a file that the build joins it to. */
export function noteJoinedTests(declarations: readonly DraftDeclaration[]): void {
  const defined = declarations.filter(
    ({ kind, traits }) => (kind === 'function' || kind === 'test') && !(traits & Trait.Forward),
  );
  if (defined.some(({ kind, traits }) => kind === 'test' || traits & Trait.Exported)) return;
  for (const it of defined) if (isCollectedTest(it.name)) it.traits |= Trait.TestCase;
}
