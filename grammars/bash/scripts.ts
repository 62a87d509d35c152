/** Other scripts, which a file sources or runs. */
import { NOTHING, UNKNOWN } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { loaderKey } from '../../server/src/model/loading';
import { Timing } from '../../server/src/model/loads';
import type { Reader } from './reader';
import { DOUBT, HERE, HOLE, textOf } from './texts';

/**
 * A path that starts with `./` is relative to the file, with `$PWD/` to wherever it is run, and with `*` and a slash to
 * a folder that is not known. Undefined when the file's own name is not known.
 */
function specifierOf(text: string): string | undefined {
  const path = text.replaceAll(DOUBT, '');
  const unknown = Math.max(path.lastIndexOf(HOLE), path.lastIndexOf('*'), path.lastIndexOf('~'));
  if (unknown < 0 && path === text) {
    if (path.startsWith(HERE)) return `.${path.slice(1)}`;
    return path.startsWith('/') ? path : `$PWD/${path}`;
  }
  const slash = unknown < 0 ? 0 : path.indexOf('/', unknown);
  const tail = path
    .slice(slash)
    .replace(HERE, '')
    .replace(/^.*\/(?:_|\.\.?)(?=\/)|^\//, '')
    .replace(/^\//, '');
  return slash >= 0 && tail ? `*/${tail}` : undefined;
}

/** With `isBeside`, a plain name is that of a file beside this one, as for `load` in Bats. */
export function readSource(reader: Reader, path: SyntaxNode | undefined, isBeside: boolean): void {
  if (!path) return;
  const { facts } = reader;
  const text = textOf(reader, path);
  const specifier = specifierOf(isBeside && /^[\w.]/.test(text) ? `${HERE}/${text}` : text);
  (facts.module.bases ??= []).push(specifier ? facts.loads.add(facts.import(specifier), path) : UNKNOWN);
  if (specifier) facts.addMember(facts.module, loaderKey(specifier), NOTHING);
  else if (path.type !== 'process_substitution')
    facts.reflections.push({ among: 'modules', prefix: '', line: facts.lines.lineAt(path.start) });
}

/** False when the word is no path. `isScript` says that it is one even without a slash. */
export function readRun(reader: Reader, path: SyntaxNode, isScript = false): boolean {
  const { facts } = reader;
  const text = textOf(reader, path);
  if (!isScript && !text.includes('/')) return false;
  const specifier = specifierOf(text);
  if (!specifier || /\s/.test(specifier)) return true;
  const name = specifier.slice(specifier.lastIndexOf('/') + 1);
  const start = path.start + Math.max(0, path.text.lastIndexOf(name));
  const script = facts.loads.add(facts.import(specifier, 'url'), path, { timing: Timing.Later });
  facts.use(UseKind.Call, script, { start, end: path.end }, name);
  return true;
}
