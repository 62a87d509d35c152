/** Turns a file's uses into sites and their targets. */
import { Reason } from '../model/confidence';
import { ANY_COUNT, Pass, Use, UseKind, type DeclarationKind, type TermId } from '../model/facts';
import { Site, SiteKind } from '../model/linked';
import { unaliased } from './contents';
import type { Context } from './context';
import type { Flow } from './flow';
import { Targets } from './targets';
import { optionsOf } from './values';

const TYPES = new Set<DeclarationKind>(['class', 'interface', 'type']);

export class Sites {
  readonly sites: number[] = [];
  readonly targets: number[] = [];

  constructor(
    private readonly context: Context,
    private readonly flow: Flow,
  ) {}

  addAll(): this {
    const { uses, passes, names } = this.context.unit.facts;
    // One symbol's sites lie together, so that the graph finds them as one range.
    const rows = Array.from({ length: uses.length / Use.Width }, (_, row) => row);
    for (const row of rows.sort((a, b) => this.cell(a, Use.Owner) - this.cell(b, Use.Owner))) {
      this.context.startUse();
      this.addUse(row);
    }
    for (let at = 0; at < passes.length; at += Pass.Width) {
      const [row = 0, position = 0, keyword = -1, value = 0] = passes.slice(at, at + Pass.Width);
      this.context.startUse();
      this.flow.addArgument(this.cell(row, Use.Term), position, names[keyword], value);
      if (this.cell(row, Use.Kind) === UseKind.Decorate) this.addDecoration(row, value);
    }
    return this;
  }

  private cell(row: number, column: number): number {
    return this.context.unit.facts.uses[row * Use.Width + column] ?? -1;
  }

  private addUse(row: number): void {
    const { context } = this;
    const term = this.cell(row, Use.Term);
    const written = this.cell(row, Use.Kind) as UseKind;
    const kind = written === UseKind.Call && this.isConversion(term) ? UseKind.Mention : written;
    const start = (): Targets => new Targets(context, this.flow, term);
    if (kind === UseKind.Computed) {
      this.add(row, SiteKind.Call, start().addComputed());
    } else if (kind === UseKind.Implicit) {
      const targets = start().addImplicit();
      if (targets.found.length > 0) this.add(row, SiteKind.Call, targets);
    } else if (kind <= UseKind.Decorate) {
      const targets = start().addCall(this.cell(row, Use.Count));
      const called = kind === UseKind.Decorate ? SiteKind.Decorate : SiteKind.Call;
      this.add(
        row,
        targets.outside && (called === SiteKind.Call || targets.found.length === 0)
          ? SiteKind.OutsideCall
          : called,
        targets,
      );
      this.addHolderReference(row, targets);
    } else if (this.isInvoked(row)) {
      this.add(row, SiteKind.Call, start().addCall(ANY_COUNT));
    } else {
      const targets = start().addReference(kind);
      if (targets.found.length > 0)
        this.add(
          row,
          targets.runs ? SiteKind.Call : kind === UseKind.Write ? SiteKind.Write : SiteKind.Reference,
          targets,
        );
    }
  }

  /** Of a decorator's calls, one is given the definition; another may only make the decorator. */
  private addDecoration(row: number, argument: TermId): void {
    const { unit } = this.context;
    const [given, owner] = [unit.term(argument), this.cell(row, Use.Owner)];
    if (given.op === 'declared' && given.at === owner)
      this.flow.addDecoration(this.cell(row, Use.Term), unit.entity(owner));
  }

  /** Whether this is the `T` of `T(x)`, in a language where that calls nothing. */
  private isConversion(callee: TermId): boolean {
    const { context } = this;
    if (!context.semantics.callingTypeConverts) return false;
    const known = optionsOf(context.evaluate(context.unit, callee)).filter(({ is }) => is !== 'unknown');
    return (
      known.length > 0 && known.every((it) => it.is === 'named' && TYPES.has(it.entity.declaration.kind))
    );
  }

  /** A variable or field that is called, and is not itself a target, is still referred to. */
  private addHolderReference(row: number, { found }: Targets): void {
    const { context } = this;
    const term = this.cell(row, Use.Term);
    const meaning = context.evaluate(context.unit, term);
    if (meaning.is !== 'named' || !meaning.entity.isHolder || !meaning.entity.isSymbol) return;
    const node = context.nodeOf(meaning.entity);
    if (found.some((it) => it.node === node && it.reason < Reason.Name)) return;
    this.add(row, SiteKind.Reference, new Targets(context, this.flow, term).addReference(UseKind.Mention));
  }

  /** Whether this is the `f` of `f.call(…)`, which is as good as a call of it. */
  private isInvoked(row: number): boolean {
    const { context } = this;
    if (this.cell(row + 1, Use.Kind) !== UseKind.Call) return false;
    const next = context.unit.term(this.cell(row + 1, Use.Term));
    if (next.op !== 'member' || next.of !== this.cell(row, Use.Term)) return false;
    if (!context.semantics.invokingMethods.has(next.name)) return false;
    const meaning = unaliased(context, context.evaluate(context.unit, next.of));
    return meaning.is === 'named' && meaning.entity.isFunction && !meaning.entity.isHolder;
  }

  private add(row: number, kind: number, { found }: Targets): void {
    const { context } = this;
    const site = this.sites.length / Site.Width;
    const owner = context.nodeOf(context.unit.entity(this.cell(row, Use.Owner)));
    this.sites.push(
      this.cell(row, Use.Line),
      this.cell(row, Use.Column),
      kind,
      owner,
      this.cell(row, Use.Name),
    );
    for (const { node, reason, detail } of found) this.targets.push(site, node, reason, detail);
  }
}
