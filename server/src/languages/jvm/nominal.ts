/** How the JVM's types convert to each other. */
import { Conversion, type Nominal } from '../../model/nominal';
import { closedLanguageTypes, otherLanguageTypes } from './library-lang';
import { closedUtilityTypes, otherUtilityTypes } from './library-util';

const BOXES = new Map([
  ['boolean', 'Boolean'],
  ['char', 'Character'],
  ['byte', 'Byte'],
  ['short', 'Short'],
  ['int', 'Integer'],
  ['long', 'Long'],
  ['float', 'Float'],
  ['double', 'Double'],
]);
const UNBOXED = new Map([...BOXES].map(([primitive, box]) => [box, primitive]));
/** Each widens to those after it. A `char` widens as a `short` does, but nothing widens to one. */
const WIDENING = ['byte', 'short', 'int', 'long', 'float', 'double'];
/** Their bases are all described, so that they convert to no other type. */
const WITHOUT_OTHER_BASES = new Set(['String', 'StringBuilder', '[]', 'Primitive', ...UNBOXED.keys()]);

const closedTypes = [...closedLanguageTypes, ...closedUtilityTypes];
const CLOSED = new Set(['()', ...closedTypes.map((it) => /\w+/.exec(it)?.[0])]);

function widens(from: string, to: string): boolean {
  const width = WIDENING.indexOf(from === 'char' ? 'short' : from);
  return from === to || (width >= 0 && width < WIDENING.indexOf(to));
}

function isBoxedAs(primitive: string, to: string): boolean {
  if (to === 'Number') return WIDENING.includes(primitive);
  return to === BOXES.get(primitive) || to === 'Comparable' || to === 'Serializable';
}

function converts(from: string, to: string): Conversion | undefined {
  // Kotlin and Scala give a whole-number literal a type of its own.
  if (from === '#integer') return converts('int', to) ?? Conversion.Maybe;
  const primitive = BOXES.has(from) ? from : UNBOXED.get(from);
  if (primitive && BOXES.has(to)) return widens(primitive, to) ? Conversion.Yes : Conversion.No;
  if (BOXES.has(from)) return isBoxedAs(from, to) ? Conversion.Yes : Conversion.No;
  return WITHOUT_OTHER_BASES.has(from) ? Conversion.No : undefined;
}

export const jvmNominal: Nominal = {
  library: [...closedTypes, ...otherLanguageTypes, ...otherUtilityTypes],
  top: 'Object',
  void: 'void',
  converts,
  boxes: (from, to) => BOXES.has(from) !== BOXES.has(to),
  boxOf: (primitive) => BOXES.get(primitive),
  callsBack: (name) => !CLOSED.has(name),
  infersFromResult: true,
  singleMethodInterfaces: true,
  valueTypes: { base: 'Primitive' },
};
