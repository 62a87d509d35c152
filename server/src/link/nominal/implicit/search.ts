/** The order in which a name is looked for: among members, then among extensions, from each scope outwards. */
import { plainName, type TermId } from '../../../model/facts';
import { EXPORTED, NULLABLE, Prelude, Sought, wrapperKey } from '../../../model/implicit';
import { Conversion, FUNCTION_WITH_RECEIVER } from '../../../model/nominal';
import { namespaceOf } from '../../shared';
import { FOREIGN, optionsOf, UNKNOWN, type Single, type Value } from '../../values';
import { standardConversion } from '../conversions';
import { candidatesIn } from '../members';
import { parametersOf } from '../signatures';
import { isOpaque, stepsOf } from '../supertypes';
import { contentOf, declaredType, isKnown, substituted, withArguments } from '../types';
import type { Candidate } from '../typing';
import {
  asValue,
  companionsOf,
  isCapitalised,
  isExtension,
  meaningsOn,
  namesType,
  packageIn,
  says,
  type Query,
} from './meanings';

interface Scope {
  found: Candidate[];
  /** Its value, when it is an implicit receiver. */
  receivers: readonly Single[];
  /** The name is bound here itself. `outside`: to something that the workspace lacks. */
  binds?: 'own' | 'outside';
}

export class Search {
  /** Something out of sight that may have the name, and is nearer than the last group given. */
  doubt: Single | undefined;
  /** The name that an import has outside the workspace. */
  outsideName: string;
  private readonly terms: readonly TermId[];
  private readonly scopes: (Scope | undefined)[] = [];

  constructor(private readonly query: Query) {
    const chain = query.unit.term(query.term.args?.[0] ?? 0);
    this.terms = chain.op === 'first' ? chain.args : [];
    this.outsideName = plainName(query.term.name);
  }

  /** The meanings of a name without a receiver, nearest first. */
  *bare(): Generator<Candidate[]> {
    const { query } = this;
    const isValue = query.term.name === plainName(query.term.name);
    for (const at of this.terms.keys()) {
      const { found, receivers, binds } = this.scopeAt(at);
      // Nobody imports a name in order not to use it.
      if (binds === 'own') this.doubt = undefined;
      if (binds === 'outside') {
        if (query.how !== 'call' || says(query, Sought.Uniform)) break;
        this.doubt ??= { is: 'outside', name: this.outsideName };
      }
      yield found.filter((it) => !isExtension(it));
      for (const receiver of receivers) {
        if (isValue) this.noteUnseen(receiver, true);
        if (isValue && receiver.is !== 'named' && !says(query, Sought.Uniform))
          yield* this.extensionsFor(receiver);
      }
    }
    if (!isValue || (query.how !== 'call' && !says(query, Sought.Uniform))) return;
    this.doubt = this.doubt?.is === 'outside' ? undefined : this.doubt;
    yield this.inPrelude(Prelude.Functions);
  }

  /** The meanings of a name after `owner`, nearest first. */
  *selected(owner: Single): Generator<Candidate[]> {
    const { query } = this;
    const own = meaningsOn(query, owner).filter(
      (it) => !isExtension(it) || (says(query, Sought.Uniform) && owner.is === 'module'),
    );
    yield own.length > 0 ? own : packageIn(query, owner);
    if (owner.is === 'module' || query.term.name !== plainName(query.term.name)) return;
    if (!namesType(owner)) {
      this.noteUnseen(owner, false);
      yield* this.extensionsFor(owner.is === 'outside' ? FOREIGN : owner);
      if (!says(query, Sought.Uniform)) return;
      // What extends a type is also looked for beside it.
      const companions = owner.is === 'instance' ? companionsOf(query.typing, owner) : [];
      const extended = declaredType(owner);
      yield companions
        .flatMap((it) => meaningsOn(query, it))
        .flatMap((it) => (isExtension(it) ? { ...it, extended } : []));
      yield this.wrappersOf(owner, companions);
      return;
    }
    if (says(query, Sought.Reference)) yield* this.extensionsFor({ is: 'instance', entity: owner.entity });
    for (const companion of companionsOf(query.typing, owner).slice(0, 1)) yield* this.selected(companion);
  }

  /** A package at the root, which only starts a qualified name. */
  rootPackage(): Single | undefined {
    return packageIn(this.query, namespaceOf(this.query.unit, ''))[0]?.meaning;
  }

  /** The extensions in sight, whichever type they extend. */
  *extensions(): Generator<Candidate[]> {
    for (const at of this.terms.keys()) {
      const found = this.scopeAt(at).found.filter((it) => isExtension(it) || this.holdsExtension(it));
      if (found.length > 0) yield found;
    }
  }

  /** Nullability is not followed, so these may be called in place of a member. */
  extensionsOfNull(extended: Single): Candidate[] {
    const { context } = this.query.typing;
    const takesNull = ({ meaning }: Candidate): boolean =>
      meaning.is === 'named' && context.parametersOf(meaning.entity)[0]?.declaration.signature === NULLABLE;
    return [...this.extensions()].flat().flatMap((it) => (takesNull(it) ? { ...it, extended } : []));
  }

  private *extensionsFor(receiver: Single): Generator<Candidate[]> {
    const extended = declaredType(receiver);
    for (const group of this.extensions()) yield group.map((it) => ({ ...it, extended }));
    yield this.inPrelude(this.query.how === 'call' ? Prelude.Extensions : Prelude.Properties).map((it) => ({
      ...it,
      extended,
    }));
  }

  private inPrelude(name: string): Candidate[] {
    const { typing, unit } = this.query;
    return candidatesIn(typing, unit, { is: 'outside', name }, this.outsideName);
  }

  /** The members of the classes that wrap a value of this type wherever it lacks the name. */
  private wrappersOf(owner: Single, companions: readonly Single[]): Candidate[] {
    const { typing, unit, term } = this.query;
    const [key = ''] = typing.context.semantics.constructors;
    const classes = this.terms
      .flatMap((id) => this.ownersIn(id))
      .concat(companions)
      .flatMap((it) => [
        it,
        ...candidatesIn(typing, unit, it, EXPORTED).map(({ meaning }) => asValue(meaning)),
      ])
      .flatMap((it) => candidatesIn(typing, unit, it, wrapperKey(term.name)));
    return classes.flatMap(({ meaning }) => {
      if (meaning.is !== 'named') return [];
      const wrapper: Single = { is: 'instance', entity: meaning.entity, exact: true };
      const constructor = candidatesIn(typing, unit, wrapper, key)[0]?.meaning;
      const written = constructor?.is === 'named' ? parametersOf(typing, constructor)[0]?.type : undefined;
      const wrapped = substituted(typing, written ?? UNKNOWN, withArguments(typing, meaning.entity, []));
      const fit = standardConversion(typing, declaredType(owner), wrapped);
      if (fit === Conversion.Maybe) this.doubt ??= FOREIGN;
      return fit === Conversion.No ? [] : meaningsOn(this.query, wrapper);
    });
  }

  private holdsExtension({ meaning }: Candidate): boolean {
    if (meaning.is !== 'named' || !meaning.entity.isHolder || this.query.how !== 'call') return false;
    if (meaning.entity.declaration.type === undefined) return false;
    const type = contentOf(this.query.typing, meaning);
    return type.is === 'builtin' && type.name === FUNCTION_WITH_RECEIVER;
  }

  /** A receiver whose type is not described may have any member, and one that partly is may have the common ones. */
  private noteUnseen(receiver: Single, isImplicit: boolean): void {
    const { typing, term } = this.query;
    if (receiver.is === 'named' || (isImplicit && isCapitalised(term.name))) return;
    if (!isKnown(receiver) && receiver.is !== 'all') {
      this.doubt = receiver === FOREIGN || receiver.is === 'outside' ? (this.doubt ?? FOREIGN) : UNKNOWN;
      return;
    }
    const steps = stepsOf(typing, receiver);
    const isCommon = typing.context.semantics.commonMethods.has(term.name);
    const mayHave = isCommon
      ? steps.some((it) => isOpaque(it) || it.type.is === 'builtin')
      : steps.slice(0, 1).some(isOpaque);
    if (isImplicit && mayHave) this.doubt ??= FOREIGN;
  }

  private valuesOf(id: TermId): Single[] {
    const { typing, unit } = this.query;
    const value: Value = contentOf(typing, typing.context.evaluate(unit, id));
    return optionsOf(value).flatMap((it) => (it.is === 'nothing' ? [] : asValue(it)));
  }

  private ownersIn(id: TermId): Single[] {
    const term = this.query.unit.term(id);
    if (term.op === 'written') return [];
    return term.op === 'all' ? term.args.flatMap((it) => this.valuesOf(it)) : this.valuesOf(id);
  }

  private scopeAt(at: number): Scope {
    return (this.scopes[at] ??= this.read(this.terms[at] ?? 0));
  }

  private read(id: TermId): Scope {
    const { query } = this;
    const term = query.unit.term(id);
    if (term.op === 'written') return this.bound(term.of);
    const owners = this.ownersIn(id);
    const isImport = term.op === 'all';
    const found = owners.flatMap((it) => meaningsOn(query, it));
    const mayBePackage =
      found.length === 0 &&
      query.how === 'read' &&
      says(query, Sought.Uniform) &&
      /^[a-z]/.test(query.term.name);
    if (isImport)
      return {
        found: mayBePackage ? owners.flatMap((it) => packageIn(query, it)) : distinct(found),
        receivers: [],
      };
    // A class also sees its companion, and those of its bases.
    const companions = (says(query, Sought.Uniform) ? [] : owners).flatMap((it) =>
      it.is === 'named' || (it.is === 'instance' && it.self) ? companionsOf(query.typing, it) : [],
    );
    const shared = companions.flatMap((it) => meaningsOn(query, it));
    // What a companion lends to its class is found both ways.
    return { found: distinct([...shared, ...found]), receivers: [...owners, ...companions] };
  }

  private bound(id: TermId): Scope {
    const { query } = this;
    const term = query.unit.term(id);
    const found = (term.op === 'either' ? term.args : [id]).flatMap((part): Candidate[] => {
      const binding = query.unit.term(part);
      if (binding.op !== 'member' || binding.at !== undefined)
        return optionsOf(query.typing.context.evaluate(query.unit, part)).map((meaning) => ({
          meaning,
          distance: 0,
        }));
      this.outsideName = plainName(binding.name);
      const name = query.term.name.slice(0, -plainName(query.term.name).length) + this.outsideName;
      return this.valuesOf(binding.of).flatMap((owner) => {
        const owners = [owner, ...(namesType(owner) ? companionsOf(query.typing, owner).slice(0, 1) : [])];
        const own = owners.flatMap((it) => meaningsOn(query, it, name));
        return own.length > 0 ? own : packageIn({ ...query, term: { ...query.term, name } }, owner);
      });
    });
    return { found: distinct(found), receivers: [], binds: found.length > 0 ? 'own' : 'outside' };
  }
}

function distinct(found: Candidate[]): Candidate[] {
  const entityOf = ({ meaning }: Candidate): unknown => (meaning.is === 'named' ? meaning.entity : meaning);
  return found.length > 1
    ? found.filter((it, at) => found.findIndex((one) => entityOf(one) === entityOf(it)) === at)
    : found;
}
