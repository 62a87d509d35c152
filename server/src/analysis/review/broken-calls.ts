/** Calls that fitted a signature before a change and do not after it, and new calls that do not fit. */
import type { CallRules, MisfitOf, Problem } from '../../model/misfits';
import type { Edge, GraphSymbol } from '../../model/snapshot';
import { isExempt } from '../holes/excuses';
import { isOptional } from '../holes/places';
import { titleOf } from '../refs';
import { count } from '../words';
import type { Checked, Found, ReviewContext } from './context';
import { leftOverrides, overrideFinding } from './left-overrides';
import { arityChanged, changedSignatures, signatureQuotes } from './signatures';
import { Sites } from './sites';

type Misfit = MisfitOf<GraphSymbol> & { path: string };

/** For a call that may be allowed, and for one whose link is in doubt, as shares of the link's confidence. */
const TOLERATED = 0.4;
const UNPROVEN = 0.8;
const LEAST_GUESS = 0.3;
const SIGNATURE_LINES = 20;

function complaintOf({ is, name, given }: Problem): string {
  if (is === 'missing') return `does not pass ${name ? `"${name}"` : 'an argument'}, which @ requires`;
  if (is === 'unknown') return `passes "${name}", which @ does not take`;
  if (is === 'twice') return `passes "${name}" to @ both by position and by name`;
  if (is === 'nameless') return `passes "${name}" by name, which @ takes only by position`;
  return `passes ${count(given, 'argument')}${name ? ' by position' : ''}, which is more than @ takes`;
}

class BrokenCalls {
  private readonly sites: Sites;
  /** What did not fit in the changed files before the change. Code may have moved between those. */
  private readonly known: Set<string>;

  constructor(private readonly context: ReviewContext) {
    this.sites = new Sites(context);
    this.known = new Set(context.change.files.flatMap(({ before }) => this.keysBefore(before)));
  }

  inFile(path: string): Found[] {
    const { after, texts } = this.context;
    const misfits = after.misfitsIn(path).map((it) => ({ ...it, path }));
    const file = after.files.get(path);
    if (misfits.length === 0 || !file || isExempt(file)) return [];
    const known = texts.isChanged(path) ? this.known : new Set(this.keysBefore(path));
    return misfits.flatMap((it) => {
      // A function that was renamed and reworded at once seems removed, and new.
      const mayBeOld = this.context.symbols.fateOf(it.callee) === 'added' && known.has(this.keyOf(it));
      if (mayBeOld || known.has(this.keyOf(it, it.callee))) return [];
      return (it.isOverride ? overrideFinding(this.context, it) : this.callFinding(it)) ?? [];
    });
  }

  /** A guess goes by the number of arguments, and so does an overload: a call that stops fitting loses its target. */
  lostCalls(old: GraphSymbol, now: GraphSymbol): Found[] {
    const { before, after, texts, symbols } = this.context;
    return before.graph.edgesTo(old).flatMap((edge) => {
      const isNamed = edge.certain || (edge.evidence === 'name' && edge.confidence >= LEAST_GUESS);
      const at = edge.kind === 'call' && isNamed ? texts.placeAfter(edge.from.path, edge) : undefined;
      const caller = at && symbols.after(edge.from);
      if (!at || !caller || this.sites.after(at).some((it) => it.certain || it.to.id === now.id)) return [];
      if (after.misfitsIn(at.path).some((it) => it.line === at.line && it.column === at.column)) return [];
      return {
        kind: 'broken-call',
        at,
        cause: `${now.id} ${caller.id}`,
        proven: false,
        confidence: edge.confidence * UNPROVEN,
        message: `This may be a call of ${titleOf(now)}, which now takes another number of arguments.`,
        evidence: [this.context.quote('after', at), ...signatureQuotes(this.context, now)],
      };
    });
  }

  /** Whatever a function is handed to calls it as it did before. */
  handedOver(old: GraphSymbol, now: GraphSymbol): Found[] {
    const { before, after, texts } = this.context;
    const [was, is] = [before.outlineOf(old), after.outlineOf(now)];
    const takesFewer = is.most >= 0 && (was.most < 0 || is.most < was.most);
    const mayIgnoreSome = this.rulesOf(now.path).overrides === 'prefix';
    if (is.fewest <= was.fewest && (!takesFewer || mayIgnoreSome)) return [];
    return after.graph.edgesTo(now).flatMap(({ kind, certain, from, line, column }) => {
      const at = { path: from.path, line, column };
      const text = texts.after.at(at.path, line);
      const isArgument =
        /\((?:[^)]*[,=])?\s*(?:[\w$]+\.)*$/.test(text.slice(0, column - 1)) &&
        /^[\w$]+\s*(?:[,)]|$)/.test(text.slice(column - 1));
      if (kind === 'call' || !certain || !isArgument || !texts.placeBefore(at)) return [];
      return {
        kind: 'broken-call',
        at,
        cause: `${now.id} ${from.id}`,
        proven: false,
        confidence: TOLERATED,
        message: `${titleOf(now)} is passed as a value here, and now takes another number of arguments.`,
        evidence: [this.context.quote('after', at), ...signatureQuotes(this.context, now)],
      };
    });
  }

  private keysBefore(path: string | undefined): string[] {
    const { before, symbols } = this.context;
    return (path === undefined ? [] : before.misfitsIn(path)).map((it) =>
      this.keyOf(it, symbols.after(it.callee)),
    );
  }

  /** Without a missing parameter's name, which a refactoring may change. */
  private keyOf({ is, name, given, isOverride }: MisfitOf<GraphSymbol>, callee?: GraphSymbol): string {
    return [callee?.id, is, is === 'missing' || is === 'extra' ? '' : name, given, isOverride].join(' ');
  }

  private rulesOf(path: string): CallRules {
    const { files, languages } = this.context.after;
    return languages.find(({ id }) => id === files.get(path)?.languageId)?.calls ?? {};
  }

  private isTolerated(misfit: Misfit, { from }: Edge): boolean {
    const { after, texts } = this.context;
    const { path, callee } = misfit;
    const head = texts.after.of(callee.path).slice(callee.startLine - 1, callee.endLine);
    const { omittable } = this.rulesOf(callee.path);
    return (
      !!misfit.isTolerated ||
      !!this.rulesOf(path).unchecked?.test(path) ||
      (misfit.is === 'missing' && !!omittable?.test(head.slice(0, SIGNATURE_LINES).join('\n'))) ||
      [from, callee].some((it) =>
        after.files.get(it.path)?.errorLines.some((line) => line >= it.startLine && line <= it.endLine),
      )
    );
  }

  private isExpected(misfit: Misfit, { from }: Edge, isNew: boolean): boolean {
    const { after } = this.context.texts;
    const { expectsRefusal } = this.rulesOf(misfit.path);
    return (
      isOptional(after.of(misfit.path), misfit, misfit.callee.name) ||
      (isNew && !!expectsRefusal?.test(after.textOf(from)))
    );
  }

  private callFinding(misfit: Misfit): Found | undefined {
    const { context } = this;
    const { path, line, column, callee } = misfit;
    const edges = this.sites.after(misfit);
    const edge = edges.find(({ to }) => to.id === callee.id) ?? edges.find(({ to }) => to.kind === 'class');
    if (!edge) return undefined;
    const earlier = this.sites.before(misfit);
    const { symbols } = context;
    // When an overload or an override is removed, the call falls to one that is as it was.
    const isEdited =
      symbols.fateOf(callee) !== undefined ||
      (callee.kind === 'class' && context.texts.isChanged(callee.path)) ||
      !!earlier?.some((it) => it.certain && !symbols.after(it.to));
    const wasCertain = earlier?.some((it) => it.certain) ?? false;
    // A call that the change only made visible.
    if (earlier && !wasCertain && !isEdited) return undefined;
    const isTolerated = this.isTolerated(misfit, edge);
    const isExpected = this.isExpected(misfit, edge, !earlier || !isEdited);
    if ((isTolerated || isExpected) && (!earlier || !isEdited)) return undefined;
    const isCertain = edge.certain || (!!misfit.isRefused && wasCertain && isEdited);
    const proven = isCertain && !isTolerated && !isExpected;
    const complaint = complaintOf(misfit).replace('@', () => titleOf(callee));
    const doubt = isTolerated || isExpected ? ' That may be allowed here.' : ' It may call something else.';
    const belief = isCertain || misfit.isRefused ? 1 : edge.confidence;
    return {
      kind: 'broken-call',
      at: { path, line, column },
      cause: `${callee.id} ${edge.from.id}`,
      proven,
      confidence: proven ? 1 : belief * (isTolerated || isExpected ? TOLERATED : UNPROVEN),
      message: `This call ${complaint}.${proven ? '' : doubt}`,
      evidence: [
        context.quote('after', misfit),
        ...signatureQuotes(context, callee),
        { type: 'path', symbols: [edge.from.id, edge.to.id], ...context.revisionOf('after', path) },
      ],
    };
  }
}

export function brokenCalls(context: ReviewContext): Checked {
  if (context.before === context.after) return { found: [] };
  const check = new BrokenCalls(context);
  const found = [...context.after.files.keys()].flatMap((path) => check.inFile(path));
  for (const [old, now] of changedSignatures(context))
    if (arityChanged(context, old, now))
      found.push(
        ...check.lostCalls(old, now),
        ...check.handedOver(old, now),
        ...leftOverrides(context, old, now),
      );
  const byPlace = new Map<string, Found>();
  for (const it of found.sort((a, b) => a.confidence - b.confidence))
    byPlace.set(`${it.at.path}:${it.at.line}:${it.at.column}`, it);
  return { found: [...byPlace.values()] };
}
