/** What a removal breaks without a use of the symbol's name: an import of its file, and a promise of its class. */
import type { GraphSymbol } from '../../model/snapshot';
import { wordPattern } from '../holes/places';
import type { Found, ReviewContext } from './context';

const IMPORT = /^\s*(?:import|from|use|require\w*|#\s*include|source|\.)\s/;

/** The imports of a module that is gone. They now seem to be of a package from outside, and may be. */
export function strandedImports(context: ReviewContext, module: GraphSymbol): Found['at'][] {
  const { before, after, texts } = context;
  const isStillDeclared = after.graph
    .symbolsEndingIn(module.name)
    .some((it) => it.name === module.name && !it.callable);
  const word = wordPattern(module.name);
  return [...(isStillDeclared ? [] : before.files.values())].flatMap(({ path: old, imports }) => {
    const path = imports.includes(module.path) ? texts.pathAfter(old) : undefined;
    const now = path === undefined ? undefined : after.files.get(path)?.imports;
    if (path === undefined || !now || now.some((it) => !imports.includes(it) || word.test(it))) return [];
    return texts.after.of(path).flatMap((text, index) => {
      const at = { path, line: index + 1, column: text.search(word) + 1 };
      return at.column > 0 && IMPORT.test(text) && texts.placeBefore(at) ? at : [];
    });
  });
}

/** The class of a removed method, and the signature without a body that nothing in that class implements any more. */
export function unmetSignature(
  { before, after, symbols }: ReviewContext,
  method: GraphSymbol,
): { owner: GraphSymbol; signature: GraphSymbol } | undefined {
  const parent = method.callable ? before.graph.parentOf(method) : undefined;
  const owner = parent?.kind === 'class' ? symbols.after(parent) : undefined;
  const family = owner && after.graph.familyOf(owner);
  if (!owner || !family || family.hasOutsideBase || family.relatives.length < 2) return undefined;
  const isAbove = (type: GraphSymbol | undefined): boolean =>
    !!type &&
    (type.id === owner.id || after.graph.implementationsOf(type).some((it) => it.symbol.id === owner.id));
  const inSight = after.graph
    .symbolsEndingIn(method.name)
    .filter((it) => it.name === method.name && isAbove(after.graph.parentOf(it)));
  const [signature] = inSight;
  const isUnmet = inSight.every(
    (it) => after.outlineOf(it).isBodyless && after.graph.parentOf(it)?.id !== owner.id,
  );
  return signature && isUnmet && !before.outlineOf(method).isBodyless ? { owner, signature } : undefined;
}
