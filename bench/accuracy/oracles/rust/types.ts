// rustc's dumps name a trait's method with its type arguments. This finds the `impl` that those select.

const OPENING = '<([{';
const CLOSING = '>)]}';

/** Splits at a separator that no bracket encloses. */
export function split(text, separator) {
  const parts = [];
  let [depth, from] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    if (OPENING.includes(text[at])) depth++;
    else if (CLOSING.includes(text[at]) && text[at - 1] !== '-') depth--;
    else if (depth === 0 && text.startsWith(separator, at)) {
      parts.push(text.slice(from, at));
      from = at + separator.length;
    }
  }
  return [...parts, text.slice(from)].map((it) => it.trim()).filter(Boolean);
}

/** A type as a head and its arguments. `isOutside` tells the paths that start in another workspace's crate. */
export function typeOf(text, isOutside) {
  const all = (list) => split(list, ',').flatMap((it) => (it.startsWith("'") ? [] : typeOf(it, isOutside)));
  const pointer = /^(?:&(?:'\S+ )?(mut )?|\*(?:const|mut) )/.exec(text);
  if (pointer) return { head: pointer[0][0] + (pointer[1] ?? ''), args: all(text.slice(pointer[0].length)) };
  if (/^(?:\w+\/#\d+$|impl |Alias\(|<)/.test(text)) return { head: 'open', args: [] };
  if (/^\(?dyn /.test(text)) return { head: 'dyn', args: [] };
  if (text.startsWith('(')) return { head: 'tuple', args: all(text.slice(1, -1)) };
  if (text.startsWith('[')) {
    const [element, length] = split(text.slice(1, -1), ';');
    return { head: length ? 'array' : 'slice', args: all(element) };
  }
  const [, path, list = ''] = /^([\w:#]+)(?:<(.*)>)?$/s.exec(text) ?? [];
  if (!path) return { head: text, args: [] };
  const name = path.split('::').at(-1);
  return { head: isOutside(path) ? `outside ${name}` : name, path, name, args: all(list) };
}

/** The trait and the types of `<T as Trait<U>>::f(…)` or `a::<impl Trait<U> for T>::f(…)`. */
export function implementationOf(header, isOutside) {
  const [bracketed = ''] = split(header, '::').filter(
    (it) => /^<(?:impl .* for |.* as )/.test(it) && it.endsWith('>'),
  );
  const inside = bracketed.slice(1, -1);
  const [self, trait] = inside.startsWith('impl ')
    ? split(inside.slice(5), ' for ').reverse()
    : split(inside, ' as ');
  if (!trait) return undefined;
  const parameters = new Set([...header.matchAll(/(\w+)\/#\d+/g)].map(([, name]) => name));
  const { name, args } = typeOf(trait, isOutside);
  return { trait: name, types: [typeOf(self, isOutside), ...args], parameters };
}

/** A header leaves out default arguments, which a call shows. */
function fits(written, actual, parameters) {
  if (!actual) return false;
  if (written.head === 'open' || parameters.has(written.path) || /^[A-Z]$/.test(written.path ?? ''))
    return true;
  if (
    written.head !== actual.head ||
    (written.head === 'tuple' && written.args.length !== actual.args.length)
  )
    return false;
  return written.args.every((it, at) => fits(it, actual.args[at], parameters));
}

/** Bounds are not checked, so there may be several. */
export function selected(implementations, types) {
  const fitting = implementations.filter((it) =>
    it.types.every((type, at) => fits(type, types[at], it.parameters)),
  );
  const innermost = (type) => (type.path || !type.args[0] ? type : innermost(type.args[0]));
  const [isBlanket, wanted] = [
    (it) => innermost(it.types[0]).head !== innermost(types[0]).head,
    innermost(types[0]).path,
  ];
  const concrete = fitting.filter((it) => !isBlanket(it));
  const samePath = concrete.filter((it) => `::${wanted}`.endsWith(`::${innermost(it.types[0]).path}`));
  // Another crate may know a type by a re-export, and then only its name can be compared.
  return { exact: samePath, named: concrete, blanket: fitting.filter(isBlanket) };
}
