const set = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

export const TYPE_WORDS = set(`
  void char short int long float double signed unsigned bool _Bool auto wchar_t char8_t char16_t char32_t`);
export const TAG_WORDS = set('struct class union enum');
/** Each gives the type of what follows it in parentheses. */
export const TYPE_OF_WORDS = set('decltype typeof __typeof __typeof__');
export const SPECIFIERS = set(`
  const volatile static extern inline register typedef constexpr consteval constinit mutable virtual explicit friend
  typename thread_local __inline __inline__ noexcept throw override final`);
export const STATEMENT_WORDS = set(
  'if else for while do switch case default return break continue goto try catch',
);
const OPERATOR_WORDS = set(`
  sizeof alignof _Alignof __alignof__ new delete typeid and or not xor bitand bitor compl not_eq co_await co_return
  co_yield requires operator template using namespace static_assert defined _Generic __extension__ concept
  static_cast dynamic_cast const_cast reinterpret_cast public private protected true false nullptr`);

const KEYWORDS = new Set(
  [TYPE_WORDS, TAG_WORDS, TYPE_OF_WORDS, SPECIFIERS, STATEMENT_WORDS, OPERATOR_WORDS].flatMap((it) => [
    ...it,
  ]),
);
const CPP_ONLY = set(`
  class try catch throw new delete operator template typename using namespace friend virtual explicit mutable
  override final public private protected concept requires and or not xor`);
export const isKeyword = (word: string, isC: boolean): boolean =>
  KEYWORDS.has(word) && !(isC && CPP_ONLY.has(word));

/** Macros are defined in other files, so their spelling is all there is to know them by. */
export const looksLikeMacro = (word: string): boolean =>
  /^(?:_*[A-Z][A-Z\d_]+|_[_A-Z]\w*|[A-Za-z]{1,4}_[A-Z][A-Z\d_]+|restrict)$/.test(word);

/** Among macros, those that stand for no type. */
export const looksLikeAttribute = (word: string): boolean =>
  /API|EXPORT|EXTERN|PUBLIC|ATTR|INLINE|CONST|STATIC|DECL|UNUSED|DEPRECATED|NODISCARD|CALL$|BEGIN|END|^__/.test(
    word,
  );
