import type { Framework } from '../../model/rules';

const language: Framework = {
  name: 'Kotlin',
  rules: [
    { annotated: 'kotlin.Accessor', is: 'possible', reason: 'a public accessor, which reflection may call' },
    { annotated: 'kotlin.KnownUnused', is: 'possible', reason: 'kept on purpose, by `@Suppress("unused")`' },
    { annotated: 'Test', is: 'entry', reason: 'a test' },
    { annotated: 'JsExport CName', is: 'entry', reason: 'exported to another platform' },
    {
      annotated: `
        Suppress OptIn Throws Jvm* PublishedApi Synchronized Volatile Transient Strictfp SinceKotlin Experimental*
        Delicate* *Dsl DslMarker JsName ObjCName Language
      `,
      is: 'inert',
    },
    {
      annotated: 'BeforeTest AfterTest',
      is: 'hook',
      reason: 'run around each test',
    },
    {
      annotated: 'Serializable SerialName',
      is: 'possible',
      reason: 'a class that a generated decoder may make',
    },
  ],
};

const kotest: Framework = {
  name: 'kotest',
  packages: 'io.kotest*',
  imports: 'io.kotest',
  rules: [
    { extends: 'AbstractProjectConfig', is: 'entry', reason: "kotest's configuration" },
    { annotated: 'AutoScan', is: 'entry', reason: 'an extension that kotest finds' },
  ],
};

const compose: Framework = {
  name: 'Compose',
  imports: 'androidx.compose',
  rules: [
    { annotated: 'Preview Preview* *Previews', is: 'entry', reason: 'a preview' },
    { annotated: 'Composable ReadOnlyComposable NonRestartableComposable Stable Immutable', is: 'inert' },
  ],
};

const dagger: Framework = {
  name: 'Dagger',
  imports: 'dagger',
  rules: [
    {
      annotated: 'Module Component HiltAndroidApp AndroidEntryPoint',
      is: 'entry',
      reason: "part of Dagger's graph",
    },
    { annotated: 'Provides Binds', is: 'hook', reason: 'called by code that Dagger writes' },
  ],
};

export const kotlinFrameworks: readonly Framework[] = [language, kotest, compose, dagger];
