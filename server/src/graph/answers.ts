/** Which sites are worth asking a language server about, and what its answers do to their targets. */
import { isCertain, Reason } from '../model/confidence';
import { Trait } from '../model/facts';
import {
  isCall,
  NO_NODE,
  Site,
  SiteKind,
  Slot,
  Target,
  type IndexedFile,
  type LinkedSymbol,
} from '../model/linked';
import type { FileAnswers, OpenSite, SiteAnswer } from '../model/snapshot';
import { guessesFor } from './candidates';
import { runs } from './edges';
import type { Structure } from './structure';
import { has } from './symbol-table';

/** A site is known by its place, which stands as long as the file's content does. */
const keyOf = (line: number, column: number): number => line * 2 ** 24 + column;

export function openSitesOf(
  file: IndexedFile,
  structure: Structure,
  answered: FileAnswers | undefined,
): OpenSite[] {
  const { sites, targets } = file.linked;
  const names = file.linked.names.split('\n');
  const doubtful = new Set<number>();
  const settled = new Set<number>();
  for (let at = 0; at < targets.length; at += Target.Width) {
    const [site = 0, node = 0, reason = 0, detail = 0] = targets.subarray(at);
    const kind = sites[site * Site.Width + Site.Kind] ?? 0;
    const name = names[sites[site * Site.Width + Site.Name] ?? 0];
    if (isCertain(reason)) settled.add(site);
    if (isCertain(reason) || reason > Reason.TopLevelName || !name) continue;
    const guessed =
      reason < Reason.Name ? [structure.table.at(node)] : guessesFor(structure, reason, node, detail);
    // A server can name only a function, not the value in a variable.
    const worthAsking = guessed.some(
      (it) => it && runs(kind, it) && (reason !== Reason.Held || it.name === name),
    );
    if (worthAsking) doubtful.add(site);
  }
  return [...doubtful]
    .flatMap((site) => {
      const [line = 0, column = 0, , , name = 0] = sites.subarray(site * Site.Width);
      const key = keyOf(line, column);
      return settled.has(site) || answered?.has(key)
        ? []
        : [{ site: key, name: names[name] ?? '', line, column }];
    })
    .sort((a, b) => a.site - b.site);
}

type Lookup = (id: string) => LinkedSymbol | undefined;
type Found = [node: number, reason: number, detail: number];

/** Undefined when the answer changes nothing. */
function targetsFor(answer: SiteAnswer | undefined, lookUp: Lookup): Found[] | undefined {
  if (answer?.is !== 'symbols') return answer?.is === 'outside' ? [] : undefined;
  const named = answer.ids.flatMap((id) => lookUp(id) ?? []);
  if (named.length < answer.ids.length) return undefined;
  // A class and its constructor are one answer, as are a getter and its setter.
  const classes = named.filter(({ kind }) => kind === 'class');
  const distinct =
    classes.length > 0 ? classes : named.filter((it) => named.length === 1 || !has(it, Trait.Setter));
  const reason = distinct.length > 1 || answer.alsoOutside ? Reason.TypedUnion : Reason.Typed;
  const found = new Map<number, Found>();
  for (const symbol of named) {
    const virtual = symbol.kind === 'method' || symbol.kind === 'property';
    found.set(symbol.node, [
      symbol.node,
      reason,
      !virtual ? NO_NODE : symbol.shape >= 0 ? symbol.node : symbol.parent,
    ]);
    const implied =
      symbol.kind === 'constructor' && classes.length === 0 ? [symbol.parent] : (symbol.constructors ?? []);
    for (const node of implied) found.set(node, [node, reason, NO_NODE]);
  }
  const replaceable = named.filter((it) => has(it, Trait.Reassigned));
  return [...found.values(), ...replaceable.map(({ node }): Found => [node, Reason.Flow, Slot.Value])];
}

export function applyAnswers(file: IndexedFile, answers: FileAnswers, lookUp: Lookup): IndexedFile {
  const { targets } = file.linked;
  const sites = file.linked.sites.slice();
  const rows: number[] = [];
  for (let start = 0, end = 0; start < targets.length; start = end) {
    const site = targets[start + Target.Site] ?? 0;
    let certain = false;
    for (; targets[end + Target.Site] === site; end += Target.Width)
      certain ||= isCertain(targets[end + Target.Reason] ?? 0);
    const [line = 0, column = 0, kind = 0] = sites.subarray(site * Site.Width);
    const found = certain ? undefined : targetsFor(answers.get(keyOf(line, column)), lookUp);
    if (found) rows.push(...found.flatMap((target) => [site, ...target]));
    else rows.push(...targets.subarray(start, end));
    if (found?.length === 0 && isCall(kind)) sites[site * Site.Width + Site.Kind] = SiteKind.OutsideCall;
  }
  return { ...file, linked: { ...file.linked, sites, targets: Int32Array.from(rows) } };
}
