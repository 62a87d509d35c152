/** Docstrings and doc comments that name a parameter which is gone. */
import type { GraphSymbol } from '../../../model/snapshot';
import { titleOf } from '../../refs';
import type { Found, ReviewContext } from '../context';
import { type DocComment, docCommentOf } from './comments';
import { fateOf, type ParameterChange, wordsIn } from './parameter-changes';
import { isPastSentence } from './past';
import { type Named, namedIn } from './tags';

/** Set by judgement, and not measured. */
const CONFIDENCE = { maybeAccepted: 0.5, field: 0.7, quoted: 0.7 };
/** The comment also describes other functions than the one below it. */
const DESCRIBES_OTHERS = /@(?:callback|overload|typedef|method|function|name)\b/;

/** The line with those that it is indented under, so that a note on an earlier version is told by its first line. */
function withOpeners({ lines }: DocComment, line: number): string {
  let indent = Infinity;
  return lines
    .filter((it) => it.line <= line && it.text.trim() !== '')
    .reverse()
    .flatMap(({ text }) => {
      const isOpener = text.search(/\S/) < indent;
      indent = Math.min(indent, text.search(/\S/));
      return isOpener ? text : [];
    })
    .join(' ');
}

/** `owner` is the function or, for a constructor, its class. */
function staleIn(context: ReviewContext, change: ParameterChange, owner: GraphSymbol): Found[] {
  const { before, after, lost, heads } = change;
  const lines = context.texts.after.of(after.path);
  const doc = docCommentOf(lines, owner);
  if (!doc) return [];
  const inDoc = new Set(doc.lines.map(({ line }) => line));
  const codeWords = (first: number, last: number): Set<string> =>
    wordsIn(
      lines
        .slice(first - 1, last)
        .filter((_, at) => !inDoc.has(first + at))
        .join('\n'),
    );
  const code = codeWords(owner.startLine, owner.endLine);
  const decorators = codeWords(after.startLine, after.line - 1);
  const describesOthers = doc.lines.some(({ text }) => DESCRIBES_OTHERS.test(text));

  function confidenceOf({ name, line, column, as }: Named): number {
    if (as === 'field')
      return wordsIn(heads.before.text).has(name) && !code.has(name) && !change.hasRest
        ? CONFIDENCE.field
        : 0;
    if (!lost.has(name) || !doc) return 0;
    const isNew = !context.texts.placeBefore({ path: after.path, line, column });
    const isPast = isPastSentence(withOpeners(doc, line));
    if (as === 'quoted') return isNew || isPast || code.has(name) ? 0 : CONFIDENCE.quoted;
    const mayGather = change.hasRest || code.has('arguments') || code.has('func_get_args');
    if (decorators.has(name) || (mayGather && code.has(name)) || (isNew && isPast)) return 0;
    // A class's comment may be of a field or of another constructor, and `_name` is how an unused parameter is written.
    const isUnsure = (owner !== after && code.has(name)) || lost.get(name) === `_${name}`;
    return mayGather || describesOthers || isUnsure ? CONFIDENCE.maybeAccepted : 1;
  }

  const found = new Map<string, Found>();
  for (const named of namedIn(doc)) {
    const { name, line, column } = named;
    const confidence = confidenceOf(named);
    if (confidence <= (found.get(name)?.confidence ?? 0)) continue;
    const at = { path: after.path, line, column };
    found.set(name, {
      kind: 'stale-doc',
      at,
      cause: `${owner.id} ${name}`,
      proven: confidence === 1,
      confidence,
      message: `The documentation of ${titleOf(owner)} names the parameter ${name}, which ${fateOf(change, name)}.`,
      evidence: [context.quote('after', at), context.quote('after', after), context.quote('before', before)],
    });
  }
  return [...found.values()];
}

export function staleComments(context: ReviewContext, changes: readonly ParameterChange[]): Found[] {
  const { graph } = context.after;
  const found = changes.flatMap((change) => {
    const { after } = change;
    const parent = graph.parentOf(after);
    if (
      context.after.files
        .get(after.path)
        ?.errorLines.some((it) => it >= after.line && it <= change.heads.after.lastLine)
    )
      return [];
    // A comment above a line belongs to the first definition on it.
    const isFirst = !graph
      .symbolsIn(after.path)
      .some((it) => it.kind !== 'module' && it.line === after.line && it.column < after.column);
    const owners = [...(isFirst ? [after] : []), ...(after.kind === 'constructor' && parent ? [parent] : [])];
    return owners.flatMap((owner) => staleIn(context, change, owner));
  });
  return [...new Map(found.map((it) => [`${it.at.path}:${it.at.line}:${it.at.column}`, it])).values()];
}
