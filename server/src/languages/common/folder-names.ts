// What a folder's name says in any language.

export const VENDORED_FOLDER = /^(_?vendor(ed)?|third[-_]?party|_{0,2}generated_{0,2})$/;

/** Holds sample projects, whose names may be those of real packages. */
export const SAMPLE_FOLDER =
  /^_{0,2}(tests?|e2e|(test[-_])?fixtures?|test[-_]?data|mocks|examples?|samples?|demos?|templates?|playgrounds?)_{0,2}$/;

/** Beside a library's source, holds programs that are not shipped with it. */
export const AUXILIARY_FOLDER =
  /^(examples?|samples?|demos?|bench(es|marks?)?|perf([-_].+)?|scripts?|docs?|playgrounds?|sandbox|\..+)$/;

/** A test folder with a qualifier, such as `runtime-tests`. Among source it may be a feature: `ab_tests`. */
export const QUALIFIED_TEST_FOLDER = /^(.+[-_.](tests?|e2e)|(tests?|e2e)[-_.].+)$/;
