/** Takes out attributes and inline assembly, which may stand where the grammars allow none. */
import type { Source } from './source';
import { after, paired, type Token } from './tokens';

const ATTRIBUTE = /^(?:__attribute(?:__)?|__declspec|_?_?[aA]lignas|_Pragma|__pragma)$/;
const POINTER_QUALIFIER =
  /^(?:absl_(?:nonnull|nullable|nullability_unknown)|_N(?:onnull|ullable|ull_unspecified)|__(?:restrict(?:__)?|ptr32|ptr64))$/;
const ASSEMBLY = /^(?:asm|__asm(?:__)?)$/;
const ENTRY = /^_*(?:constructor|destructor|used|retain|interrupt|section|dllexport|export_name|weak)_*$/;
/** Wraps the parameters of a prototype, for compilers that knew none: `int f OF((int x))`. */
const PARAMETER_WRAPPER = /^(?:OF|_{0,2}P_?|PARAMS|PROTO|Z_ARG|_ANSI_ARGS_)$/;

/** Keeps the function that `cleanup(f)` or `alias("f")` names. */
function noteNames(source: Source, from: number, to: number): void {
  for (let at = from; at < to; at++) {
    if (!/^_*(?:cleanup|alias|ifunc)_*$/.test(source.at(at).text)) continue;
    const named = source.at(at + 2);
    source.asides.push([{ ...named, kind: 'word', text: named.text.replaceAll('"', '') }]);
  }
}

/** The position after the attribute at `at`; `at` itself when there is none. */
function afterAttribute(source: Source, at: number): number {
  const { tokens } = source;
  const [token, next] = [source.at(at), source.at(at + 1)];
  if (token.kind === 'word' && POINTER_QUALIFIER.test(token.text)) return at + 1;
  if (token.text === '[') return next.text === '[' && token.reach === next.reach + 2 ? after(tokens, at) : at;
  return token.kind === 'word' && next.text === '(' && ATTRIBUTE.test(token.text)
    ? after(tokens, at + 1)
    : at;
}

function afterAssembly(source: Source, at: number): number {
  if (!ASSEMBLY.test(source.at(at).text)) return at;
  let open = at + 1;
  while (/^_*(?:volatile|inline|goto)_*$/.test(source.at(open).text)) open++;
  return source.at(open).reach > 0 ? after(source.tokens, open) : at;
}

export function removeAttributes(source: Source): void {
  const tokens = paired(source.tokens);
  const kept: Token[] = [];
  const unwrapped = new Set<number>();
  let isEntry = false;
  for (let at = 0; at < tokens.length;) {
    const token = source.at(at);
    const [attribute, assembly] = [afterAttribute(source, at), afterAssembly(source, at)];
    if (attribute > at) {
      isEntry ||= tokens.slice(at, attribute).some(({ text }) => ENTRY.test(text));
      noteNames(source, at, attribute);
      source.hide(at, (at = attribute));
    } else if (assembly > at) {
      source.hide(at, at + 1);
      source.setAside(at + 1, (at = assembly));
    } else if (
      source.at(at + 2).text === '(' &&
      source.isName(at - 1) &&
      PARAMETER_WRAPPER.test(token.text)
    ) {
      unwrapped.add(after(tokens, at + 1) - 1);
      source.hide(at, (at += 2));
    } else if (unwrapped.has(at)) {
      source.hide(at, ++at);
    } else {
      if (isEntry) token.afterEntryAttribute = true;
      isEntry = false;
      kept.push(token);
      at++;
    }
  }
  source.tokens = paired(kept);
}
