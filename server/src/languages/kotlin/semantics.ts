import { Conversion, FUNCTION, FUNCTION_WITH_RECEIVER } from '../../model/nominal';
import type { Semantics } from '../../model/semantics';
import { words } from '../common/words';
import { jvmNominal } from '../jvm/nominal';
import { jvmSemantics } from '../jvm/semantics';
import { nearest, sourceSetOf } from '../jvm/source-sets';
import { library, PLAIN_CALLEES } from './library';

const PRIMITIVES = new Set(words('boolean char byte short int long float double'));
const FUNCTIONS = new Set([FUNCTION, FUNCTION_WITH_RECEIVER]);

/** No number widens, but a literal becomes any whole type. */
function converts(from: string, to: string): Conversion | undefined {
  if (FUNCTIONS.has(from) && FUNCTIONS.has(to)) return Conversion.Maybe;
  if (from !== '#integer')
    return PRIMITIVES.has(from) && PRIMITIVES.has(to) ? Conversion.No : jvmNominal.converts?.(from, to);
  if (to === 'int') return Conversion.Exact;
  return /^(?:long|short|byte)$/.test(to) ? Conversion.Yes : converts('int', to);
}

/** A platform's tests see that platform's code. Where the platform is not known, the common declaration stands. */
function nearestOnPlatform(from: string, files: readonly string[]): readonly string[] {
  const all = nearest(from, files);
  const own = sourceSetOf(from)?.name.replace(/(?:Unit|Instrumented)?Test$/, 'Main');
  const within = (name: string | undefined): string[] => all.filter((it) => sourceSetOf(it)?.name === name);
  return [within(own), within('commonMain')].find((it) => it.length > 0) ?? all;
}

export const semantics: Semantics = {
  ...jvmSemantics,
  commonMethods: new Set([
    ...jvmSemantics.commonMethods,
    ...words(`
      also any appendLine assertEquals await cancel collect copy count drop emit find first flatMap fold invoke
      isNotEmpty joinToString last launch let minus plus replace split substring take toByteArray toInt toList trim use
    `),
  ]),
  protocol: { call: ['invoke'] },
  marksVirtual: false,
  packages: { ...jvmSemantics.packages, nested: false, nearest: nearestOnPlatform },
  nominal: {
    library: [...jvmNominal.library, ...library],
    top: jvmNominal.top,
    void: jvmNominal.void,
    converts,
    // What overrides says so.
    callsBack: () => false,
    takesPlainFunctions: (name) => PLAIN_CALLEES.test(name),
    infersFromResult: true,
    singleMethodInterfaces: true,
  },
};
