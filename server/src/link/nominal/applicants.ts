/** Pairs a call's arguments with the parameters of one function. */
import { Trait } from '../../model/facts';
import { Label } from '../../model/nominal';
import { UNKNOWN, type Named, type Value } from '../values';
import { openParameters } from './inference';
import { modeOf, parametersOf } from './signatures';
import { mentions } from './types';
import type { Applicant, Candidate, Parameter, Typing } from './typing';

export interface Arguments {
  values: readonly Value[];
  /** See `Label`. */
  labels: readonly string[];
  written: readonly Value[];
}

const nameIn = (label: string): string => label.slice(label.indexOf(' ') + 1);
const modeIn = (label: string): string => label.slice(0, Math.max(0, label.indexOf(' ')));

/** A parameter that only reads through its reference also takes a plain value. */
function agrees(label: string, parameter: Parameter): boolean {
  const [given, wanted] = [modeIn(label), modeOf(parameter)];
  return given === wanted || (wanted === 'in' && given !== 'out');
}

function itemOf({ entity, type }: Parameter): Parameter {
  return { entity, type: (type.is === 'builtin' && type.args[0]) || UNKNOWN };
}

/** The parameter for each label. Undefined when the arguments do not fill the list. */
function slotsFor(
  parameters: readonly Parameter[],
  labels: readonly string[],
  isExpanded: boolean,
  skipped: number,
): Parameter[] | undefined {
  const restAt = isExpanded ? parameters.findIndex(({ entity }) => entity.has(Trait.Rest)) : -1;
  const slots: Parameter[] = [];
  const filled = new Set<number>();
  for (const [position, label] of labels.entries()) {
    const name = nameIn(label);
    let at = restAt >= 0 ? Math.min(position, restAt) : position;
    if (name === Label.Trailing) at = parameters.length - 1;
    else if (name && name !== Label.Spread) {
      const named = parameters.findIndex(({ entity }) => entity.declaration.name === name);
      // The parameters of a described function have no names.
      if (named >= 0 || parameters[0]?.entity.declaration.name !== '') at = named;
    }
    const parameter = parameters[at];
    if (!parameter || (at !== restAt && filled.has(at))) return undefined;
    if (position >= skipped && !agrees(label, parameter)) return undefined;
    filled.add(at);
    slots.push(at === restAt && name !== Label.Spread ? itemOf(parameter) : parameter);
  }
  const isFilled = ({ entity }: Parameter, at: number): boolean =>
    filled.has(at) || at === restAt || entity.has(Trait.Optional);
  return parameters.every(isFilled) ? slots : undefined;
}

/** The ways to call it: as it is declared and, if it has a rest parameter, with that one's items given singly. */
export function formsOf(typing: Typing, callee: Named, candidate: Candidate, given: Arguments): Applicant[] {
  const { extended, distance } = candidate;
  const { written } = given;
  const { declaration } = callee.entity;
  if (written.length > 0 && written.length !== declaration.typeParameters?.length) {
    if (declaration.typeParameters ?? !typing.rules.infersFromResult) return [];
  }
  const values = extended ? [extended, ...given.values] : given.values;
  const labels = extended ? ['', ...given.labels] : given.labels;
  const declared = typing.context.parametersOf(callee.entity);
  const hasRest = declared.some((it) => it.has(Trait.Rest));
  const fewest = declared.filter((it) => !it.has(Trait.Optional | Trait.Rest)).length;
  if (values.length < fewest || (!hasRest && values.length > declared.length)) return [];
  const parameters = parametersOf(typing, callee);
  return (hasRest ? [false, true] : [false]).flatMap((isExpanded) => {
    const slots = slotsFor(parameters, labels, isExpanded, extended ? 1 : 0);
    if (!slots) return [];
    const isInferable =
      written.length > 0 ||
      typing.rules.infersFromResult === true ||
      openParameters(typing, callee).every((open) =>
        slots.some(({ type }) => type.is === 'unknown' || mentions(typing, type, (it) => it === open)),
      );
    const usesDefaults = declared.some(
      (it) => !it.has(Trait.Rest) && !slots.some(({ entity }) => entity === it),
    );
    const isExtension = extended !== undefined;
    return isInferable
      ? { callee, distance, values, slots, isExtension, isExpanded, usesDefaults, written }
      : [];
  });
}
