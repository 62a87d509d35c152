import type { Framework } from '../../../model/rules';

export const groovyRuntime: Framework = {
  name: 'Groovy',
  rules: [
    {
      named: `
        methodMissing propertyMissing $static_methodMissing $static_propertyMissing invokeMethod getProperty setProperty
        asBoolean asType isCase call doCall iterator next previous plus minus multiply div mod power and or xor
        leftShift rightShift getAt putAt negative positive bitwiseNegate compareTo
      `,
      kind: 'method',
      is: 'hook',
      reason: 'called by Groovy for an operator, or for a member that is missing',
    },
    { files: 'vars/*.groovy', public: true, is: 'entry', reason: 'a step of a Jenkins library' },
    { files: 'grails-app/**', public: true, is: 'entry', reason: 'found by Grails' },
    { annotated: 'TaskAction', is: 'hook', reason: 'the action of a Gradle task' },
    {
      annotated:
        'CompileStatic CompileDynamic TypeChecked PackageScope Canonical ToString EqualsAndHashCode TupleConstructor Memoized Slf4j',
      is: 'inert',
    },
  ],
};
