/** Decides what one use of a name refers to, and how sure that is. */
import { amongHeld, amongReceivers, isCertain, isHeld, Reason } from '../model/confidence';
import { ANY_COUNT, Trait, UseKind, type Term, type TermId } from '../model/facts';
import { NameDetail, NO_NODE, Slot } from '../model/linked';
import { held, unaliased } from './contents';
import type { Context } from './context';
import type { Flow } from './flow';
import { guessesAt, type Found } from './guesses';
import { memberOf, protocolMethod } from './members';
import { wholeOf } from './modules';
import { isSought, runsUnwritten } from './nominal/implicit/meanings';
import { nominalTarget } from './nominal/terms';
import { constructorsOf, FUNCTION_TYPE, isCallable } from './signatures';
import type { Entity, Unit } from './unit';
import {
  each,
  optionsOf,
  UNKNOWN,
  type Instance,
  type Named,
  type Single,
  type Unknown,
  type Value,
} from './values';

/** Terms that name what they stand for, rather than compute it. */
const NAMING = new Set<Term['op']>([
  'declared',
  'global',
  'member',
  'module',
  'either',
  'first',
  'ownClass',
  'classOf',
  'super',
]);

/** The term that holds the name as it is written. Of several lookups, the last is the widest. */
function spelling(unit: Unit, id: TermId): Term {
  const term = unit.term(id);
  if (term.op === 'chosen') return spelling(unit, term.of);
  return term.op === 'first' ? spelling(unit, term.args.at(-1) ?? 0) : term;
}

/** The targets of one use. */
export class Targets {
  readonly found: Found[] = [];
  /** Whether the call leaves the workspace, unless one of its guesses is right. */
  outside = false;
  /** Whether reading or writing the name calls a method, as one without parameters or an accessor. */
  runs = false;
  private readonly term: Term;

  constructor(
    private readonly context: Context,
    private readonly flow: Flow,
    private readonly termId: TermId,
  ) {
    this.term = spelling(context.unit, termId);
  }

  addCall(count: number): this {
    const { context } = this;
    if (context.semantics.loadsScripts && this.namesScript()) return this.addRun();
    const meaning = each(unaliased(context, context.evaluate(context.unit, this.termId)), (option) =>
      option.is === 'module' ? unaliased(context, wholeOf(context, option) ?? UNKNOWN) : option,
    );
    const options = optionsOf(meaning);
    this.outside = options.every(({ is }) => is === 'outside');
    if (this.outside) return this;
    this.outside = options.every(
      (it) => it.is === 'outside' || (it.is === 'unknown' && it.why === 'foreign'),
    );
    // Of overloads that return a function or an object, a call of the result suggests the first.
    const returnsFunction =
      this.term.op === 'call' && options.some((it) => it.is === 'builtin' && it.name === FUNCTION_TYPE);
    let followsValue = false;
    for (const option of options) {
      const reason = NAMING.has(this.term.op) ? this.reasonFor(option, options) : amongHeld(options.length);
      if (option.is === 'named' && !option.entity.isHolder) {
        this.addCallee(option, reason);
        followsValue ||= isHeld(reason);
      } else if (option.is === 'instance' && option.inherited) {
        this.addConstructors(option, Reason.Receiver);
      } else if (option.is !== 'outside') {
        if (option.is === 'unknown')
          this.addGuess(option, options, count === ANY_COUNT ? NameDetail.AnyCall : count);
        else if (!(option.is === 'instance' && returnsFunction)) this.addValueCall(option, reason);
        followsValue = true;
      }
    }
    if (followsValue) this.addFlow();
    return this;
  }

  addReference(kind: UseKind): this {
    const { context, term } = this;
    const writesMember = kind === UseKind.Write && term.op === 'member';
    const { nominal } = context.semantics;
    const options = optionsOf(
      nominal && kind === UseKind.Write
        ? nominalTarget(context, nominal, this.termId)
        : writesMember
          ? memberOf(context, context.evaluate(context.unit, term.of), term.name, true)
          : context.evaluate(context.unit, this.termId),
    );
    for (const option of options) {
      if (option.is === 'unknown') {
        this.addGuess(option, options, writesMember ? NameDetail.Write : NameDetail.Read);
      } else if (option.is === 'module') {
        this.addModule(option, kind, this.reasonFor(option, options));
      } else if (option.is === 'named' && !(writesMember && option.entity.has(Trait.Getter))) {
        this.addSymbol(option, this.reasonFor(option, options));
        this.runs ||= isSought(term) && runsUnwritten(context, option, writesMember);
        const hasParts =
          option.entity.declaration.kind === 'namespace' || option.entity.has(Trait.HoldsLiteral);
        if (hasParts && kind === UseKind.Read)
          this.add(context.nodeOf(option.entity), Reason.Escape, NO_NODE);
      }
    }
    return this;
  }

  /** Nothing is guessed: on an unknown receiver, syntax nearly always works on a built-in value. */
  addImplicit(): this {
    const { context } = this;
    const callees = optionsOf(unaliased(context, context.evaluate(context.unit, this.termId))).filter(
      (it): it is Named => it.is === 'named' && !it.unbound && !it.entity.isHolder,
    );
    for (const callee of callees)
      this.addCallee(callee, callees.length > 1 ? Reason.OneOfProtocols : Reason.Protocol);
    return this;
  }

  addComputed(): this {
    const { context, term } = this;
    if (term.op !== 'member') return this;
    for (const owner of optionsOf(held(context, context.evaluate(context.unit, term.of)))) {
      if (owner.is === 'module' && owner.prefix !== undefined)
        this.add(context.nameNode(term.name), Reason.Computed, NameDetail.Global);
      else if (owner.is === 'module' && owner.unit)
        this.add(context.nodeOf(owner.unit.entity(0)), Reason.Escape, NO_NODE);
      const type =
        (owner.is === 'instance' || owner.is === 'named') && owner.entity.isSymbol ? owner.entity : undefined;
      if (type ?? owner.is === 'unknown') {
        this.add(this.context.nameNode(term.name), Reason.Computed, type ? context.nodeOf(type) : NO_NODE);
      }
    }
    return this;
  }

  private namesScript(): boolean {
    const options = optionsOf(this.context.evaluate(this.context.unit, this.termId));
    return (
      this.term.op === 'module' || (this.term.op === 'global' && options.some(({ is }) => is === 'module'))
    );
  }

  /** A script that is run by its path, or found on the search path. */
  private addRun(): this {
    const options = optionsOf(this.context.evaluate(this.context.unit, this.termId));
    this.outside = options.every(({ is }) => is === 'outside');
    for (const it of options)
      if (it.is === 'module' && it.unit)
        this.add(this.context.nodeOf(it.unit.entity(0)), this.reasonFor(it, options), NO_NODE);
    return this;
  }

  private add(node: number, reason: Reason, detail: number): void {
    const same = (it: Found): boolean =>
      it.node === node &&
      (reason < Reason.Name ? it.reason < Reason.Name : it.reason === reason && it.detail === detail);
    if (!this.found.some(same)) this.found.push({ node, reason, detail });
  }

  private reasonFor(option: Single, options: readonly Single[]): Reason {
    if (option.is === 'named' && option.standsIn) return Reason.Protocol;
    const onObject = option.is === 'named' && option.receiver !== undefined && !this.namesStatic(option);
    if (options.length === 1) return onObject ? Reason.Receiver : Reason.Scope;
    const isNamesake = (it: Single): boolean =>
      it.is === 'named' &&
      option.is === 'named' &&
      it.entity.qualifiedName === option.entity.qualifiedName &&
      it.entity.isSymbol;
    if (!onObject || options.every(isNamesake)) return Reason.Variant;
    const known = options.filter(({ is }) => is !== 'unknown').length;
    return known === 1 ? Reason.LikelyReceiver : amongReceivers(known);
  }

  private namesStatic({ entity, receiver, unbound }: Named): boolean {
    const inNamespace = entity.has(Trait.Exported) && entity.declaration.kind !== 'method';
    return !!receiver?.exact && !receiver.inherited && (!!unbound || entity.has(Trait.Static) || inNamespace);
  }

  private addSymbol({ entity, receiver }: Named, reason: Reason): void {
    if (!entity.isSymbol) return;
    const bodies = this.context.bodiesOf(entity);
    for (const body of bodies) {
      const node = this.context.nodeOf(body);
      const type = receiver?.entity.isSymbol ? this.context.nodeOf(receiver.entity) : node;
      const why = bodies.length > 1 && isCertain(reason) ? Reason.Variant : reason;
      if (body.isSymbol) this.add(node, why, receiver && !receiver.exact ? type : NO_NODE);
    }
  }

  private addConstructors(receiver: Instance, reason: Reason, among?: readonly Entity[]): void {
    const constructors = constructorsOf(this.context, receiver, among);
    const overloaded =
      constructors.filter(({ entity }) => entity.declaration.signature !== undefined).length > 1;
    const why = overloaded && isCertain(reason) ? Reason.Variant : reason;
    for (const constructor of constructors) this.addSymbol(constructor, why);
  }

  private addCallee(callee: Named, reason: Reason): void {
    const { entity, virtual, self } = callee;
    if (entity.declaration.kind === 'class') {
      const why = self && reason === Reason.Scope ? Reason.Receiver : reason;
      this.addSymbol({ is: 'named', entity }, why);
      // Behind a written type, the compiler does not know which constructor runs.
      const hidden = entity.declaration.type !== undefined;
      this.addConstructors(
        { is: 'instance', entity, exact: !virtual },
        hidden ? Reason.Held : why,
        callee.constructors,
      );
    } else if (entity.isFunction) {
      this.addSymbol(callee, reason);
    }
    // Something else may have taken its name: a later value, or a decorator's wrapper.
    if (entity.isSymbol && entity.has(Trait.Reassigned | (entity.isFunction ? Trait.Decorated : 0)))
      this.add(this.context.nodeOf(entity), Reason.Flow, Slot.Value);
  }

  /** A call of whatever a variable, a field or an expression holds. */
  private addValueCall(source: Single, reason: Reason): void {
    const { context } = this;
    const content = held(context, source);
    const options = optionsOf(content);
    for (const option of options) {
      if (option.is === 'named') this.addCallee(option, amongHeld(options.length));
      const method =
        option.is === 'instance'
          ? protocolMethod(context, option, context.semantics.protocol.call)
          : undefined;
      if (method) this.addSymbol(method, Reason.Protocol);
    }
    if (source.is === 'named' && this.standsForFunction(source, content)) this.addSymbol(source, reason);
  }

  /** Whether users think of the holder itself as the function: a getter, a callback field, `const f = wrap(g)`. */
  private standsForFunction({ entity }: Named, content: Value): boolean {
    if (entity.has(Trait.Getter)) return true;
    if (entity.declaration.kind === 'variable') return !entity.has(Trait.Reassigned);
    const anonymous = optionsOf(content).every((it) => it.is !== 'named' || !it.entity.isSymbol);
    // It is being called, so a type from outside that is no collection is a function's.
    const isOutsideType = content.is === 'builtin' && !this.context.semantics.containers.has(content.name);
    return anonymous && (isOutsideType || isCallable(this.context, content));
  }

  private addFlow(): void {
    for (const source of this.flow.sourcesOf(this.termId)) {
      const [node, slot] = [Math.floor(source / Slot.Count), source % Slot.Count];
      if (slot !== Slot.Self || !this.found.some((it) => it.node === node)) this.add(node, Reason.Flow, slot);
    }
  }

  private addModule(module: Single & { is: 'module' }, kind: UseKind, reason: Reason): void {
    const whole = wholeOf(this.context, module);
    if (whole?.is === 'named') this.addSymbol(whole, reason);
    if (module.unit && kind === UseKind.Read) {
      this.add(this.context.nodeOf(module.unit.entity(0)), Reason.Escape, NO_NODE);
    }
  }

  private addGuess(unknown: Unknown, options: readonly Single[], wanted: number): void {
    for (const { node, reason, detail } of guessesAt(
      this.context,
      this.term,
      unknown,
      wanted,
      options.length > 1,
    ))
      this.add(node, reason, detail);
  }
}
