import { Conversion } from '../../model/nominal';
import type { Semantics } from '../../model/semantics';
import { words } from '../common/words';
import { jvmNominal } from '../jvm/nominal';
import { jvmSemantics } from '../jvm/semantics';
import { library } from './library';

/** Outside bases that call none of their subclasses' methods, or only what is marked as an override. */
const INERT = new Set(words('AnyVal Product App Enumeration StaticAnnotation NoStackTrace Dynamic'));
/** The standard library converts these to collections. */
const WRAPPED = new Set(words('[] String Option'));

function converts(from: string, to: string): Conversion | undefined {
  if (to === 'AnyVal') return Conversion.Maybe;
  if (WRAPPED.has(from) && /Seq$|^Iterable/.test(to)) return Conversion.Maybe;
  if (from !== '#integer') return jvmNominal.converts?.(from, to);
  if (to === 'int') return Conversion.Exact;
  return /^(?:short|byte|char)$/.test(to) ? Conversion.Maybe : converts('int', to);
}

export const semantics: Semantics = {
  ...jvmSemantics,
  commonMethods: new Set([
    ...jvmSemantics.commonMethods,
    ...words(`
      + - * / % ++ += -= ++= :: :+ +: ::: && || & | ^ << >> < > <= >= -> collect copy count drop exists find flatMap
      flatten fold foldLeft forall foreach getOrElse head headOption init keys last max min mkString nonEmpty orElse
      reverse slice sorted split startsWith tail take to toArray toInt toList toMap toSeq toSet trim update value zip
    `),
  ]),
  protocol: { call: ['apply'] },
  tuple: 'Tuple',
  marksVirtual: false,
  nominal: {
    library: [...jvmNominal.library, ...library],
    top: jvmNominal.top,
    void: jvmNominal.void,
    converts,
    callsBack: (name) => !INERT.has(name) && (jvmNominal.callsBack?.(name) ?? true),
    linearises: true,
    infersFromResult: true,
    singleMethodInterfaces: true,
  },
};
