/** The implicit conversions of C++, as far as the names of two types tell them. */
import { Fit, type FitRange, type Overloading } from '../../model/semantics';
import { words } from '../common/words';

const exactly = (fit: number): FitRange => [fit, fit];
const [EXACT, CONVERTED, NEVER] = [exactly(Fit.Exact), exactly(Fit.Converted), exactly(Fit.Never)];
const ANY: FitRange = [Fit.Exact, Fit.Never];
const BY_A_CLASS: FitRange = [Fit.Constructed, Fit.Never];

const NARROW = ['bool', 'char', 'signed char', 'unsigned char', 'short', 'unsigned short'];
/** Within each, which two are the same type depends on the platform. `zero` is the literal 0. */
const FAMILIES = [
  ...NARROW.map((name) => [name]),
  ['int', 'zero'],
  ['unsigned'],
  ['long', 'long long', ...words('int64_t ssize_t ptrdiff_t intptr_t off_t time_t')],
  ['unsigned long', 'unsigned long long', ...words('uint64_t size_t uintptr_t')],
  ['float'],
  ['double'],
  ['long double'],
  ['number'],
];
const FAMILY = new Map(FAMILIES.flatMap((family) => family.map((name) => [name, family] as const)));
const TEXT = new Set(['string', 'string_view']);
/** Library classes that derive from nothing, and are no alias of another type. */
const CLASSES = new Set([
  ...TEXT,
  ...words('vector deque list map unordered_map set unordered_set pair unique_ptr shared_ptr FILE va_list'),
]);

const isKnown = (name: string): boolean =>
  FAMILY.has(name) || CLASSES.has(name) || name === 'class' || name === 'enum';

function numberFit(from: string, to: string): FitRange {
  if (from === 'number') return [Fit.Exact, Fit.Converted];
  if (from === to || (from === 'zero' && to === 'int')) return EXACT;
  if (FAMILY.get(from) === FAMILY.get(to))
    return from.endsWith('long') && to.endsWith('long') ? CONVERTED : [Fit.Exact, Fit.Converted];
  const widens = (to === 'int' && NARROW.includes(from)) || (from === 'float' && to === 'double');
  return widens ? exactly(Fit.Promoted) : CONVERTED;
}

/** Between pointers to the two types. Only `char` is known to be constant or not. */
function pointeeFit(from: string, to: string): FitRange {
  if (to === 'void') return from === to ? EXACT : [Fit.Converted, Fit.Never];
  if (from === 'char' && to === 'const char') return exactly((Fit.Exact + Fit.Promoted) / 2);
  if (from === to) return from === '*' ? ANY : EXACT;
  const isPlain = (name: string): boolean => isKnown(name) || ['const char', 'void', '*'].includes(name);
  const mayBeSame = FAMILY.has(from) && FAMILY.get(from) === FAMILY.get(to);
  const mayDerive = from === 'class' && CLASSES.has(to);
  return isPlain(from) && isPlain(to) && !mayBeSame && !mayDerive ? NEVER : ANY;
}

function pointerFit(from: string, to: string): FitRange {
  if (to === '*' || to === '()') return from === 'nullptr' ? CONVERTED : ANY;
  // A pointer converts to `bool` less readily than to any other pointer.
  if (to === 'bool') return from === '*' ? exactly(Fit.Converted + 0.9) : [Fit.Converted, Fit.Never];
  if (FAMILY.has(to) || to === 'enum') return NEVER;
  if (to === 'va_list') return NEVER;
  return isKnown(to) ? BY_A_CLASS : ANY;
}

function fit(from: string, to: string): FitRange {
  if (from.length > 1 && from.startsWith('*')) return pointeeFit(from.slice(1), to.slice(1));
  if (from === '*' || from === 'nullptr') return pointerFit(from, to);
  if (!isKnown(from) || !(isKnown(to) || to === '*')) return from === to ? EXACT : ANY;
  if (from === 'class') return to === 'class' || !CLASSES.has(to) ? BY_A_CLASS : [Fit.Converted, Fit.Never];
  if (to === 'class') return BY_A_CLASS;
  if (CLASSES.has(from)) return from === to ? EXACT : CLASSES.has(to) ? BY_A_CLASS : NEVER;
  if (to === '*') return from === 'zero' ? CONVERTED : NEVER;
  if (!FAMILY.has(to)) return from === 'zero' && to !== 'enum' ? BY_A_CLASS : from === to ? ANY : NEVER;
  // A scoped enumeration converts to nothing.
  return from === 'enum' ? [Fit.Promoted, Fit.Never] : numberFit(from, to);
}

export const overloading: Overloading = { fit, pointer: '*' };
