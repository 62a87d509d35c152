/** The methods of a file that cannot take the calls which the method that they override takes. */
import { Trait } from '../../model/facts';
import type { MisfitOf, Problem } from '../../model/misfits';
import type { Context } from '../context';
import { membersNamed, supertypesOf } from '../hierarchy';
import type { Entity } from '../unit';
import { isKeyword, isPositional, isRequired, problemOf, signatureOf } from './binding';

const isPlainMethod = (it: Entity): boolean =>
  it.isSymbol && it.isFunction && !it.declaration.overloads && !it.has(Trait.Getter | Trait.Setter);

function problemBetween(base: Entity, method: Entity): (Problem & { isTolerated?: true }) | undefined {
  const rule = method.unit.language.calls?.overrides;
  const [{ parameters }, own] = [signatureOf(base), signatureOf(method)];
  // An unnamed rest parameter is not written: it stands for the extra arguments that a call may pass.
  own.parameters = own.parameters.filter((it) => it.name || !(it.traits & Trait.Rest));
  const [smallest, largest] = [parameters.filter(isRequired), parameters].map((list) =>
    problemOf(own, {
      positional: list.filter(isPositional).length,
      keywords: list.filter(isKeyword).map(({ name }) => name),
    }),
  );
  const isOpen = parameters.some((it) => it.name && it.traits & Trait.Rest);
  if (isOpen && (smallest ?? largest)?.is === 'missing') return undefined;
  const binding = { all: smallest ?? largest, prefix: largest?.is === 'missing' && largest, any: smallest };
  const isLoose = base.has(Trait.AnyArity) || method.has(Trait.AnyArity);
  const sure = !isLoose && binding[rule ?? 'any'];
  const problem = smallest ?? largest;
  return sure || (problem && { ...problem, isTolerated: true });
}

/** None where parameters tell methods apart, as such a method then overrides nothing. */
export function misfitOverrides(context: Context): MisfitOf<number>[] {
  const { unit, semantics } = context;
  if (semantics.nominal ?? semantics.overloading) return [];
  return unit.entities.flatMap((type) => {
    const { kind, bases, conforms, members = [] } = type.declaration;
    if ((kind !== 'class' && kind !== 'extension') || !(bases ?? conforms)) return [];
    context.startUse();
    const above = supertypesOf(context, type).flatMap((it) =>
      it.is === 'instance' && it.entity !== type ? it.entity : [],
    );
    return (above.length > 0 ? members : []).flatMap(([key]) => {
      const [method, other] = semantics.constructors.includes(key) ? [] : membersNamed(context, type, key);
      const [line, column] = method?.declaration.place ?? [];
      if (!method || other || method.parent !== type || !isPlainMethod(method) || !line || !column) return [];
      return [...new Set(above)].flatMap((owner) => {
        const [base, overload] = membersNamed(context, owner, key);
        const isInherited = base && !overload && isPlainMethod(base) && !isHidden(base);
        const problem = isInherited && problemBetween(base, method);
        return problem ? { ...problem, line, column, callee: context.nodeOf(base), isOverride: true } : [];
      });
    });
  });
}

/** Private by the language's rule, and not by convention alone. */
const isHidden = (method: Entity): boolean =>
  method.parent?.declaration.kind !== 'interface' &&
  method.has(Trait.Private) &&
  (!method.has(Trait.Unchecked) || method.declaration.name.startsWith('__'));
