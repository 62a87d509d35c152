import type { Framework } from '../../model/rules';

const language: Framework = {
  name: 'Scala',
  rules: [
    { annotated: 'main', is: 'entry', reason: 'a main method' },
    { extends: 'App IOApp IOApp.Simple ZIOApp ZIOAppDefault CommandApp', is: 'entry', reason: 'a program' },
    {
      annotated: 'scala.SealedCase',
      is: 'possible',
      reason: 'a case of a sealed type, which derived code may make',
    },
    { extends: 'AutoPlugin', is: 'entry', reason: 'an sbt plugin' },
    { annotated: 'JSExport* exported', is: 'entry', reason: 'exported to another platform' },
    {
      annotated: `
        tailrec inline noinline deprecated* nowarn unused unchecked* throws volatile transient specialized targetName
        varargs static switch implicitNotFound implicitAmbiguous SerialVersionUID experimental publicInBinary
      `,
      is: 'inert',
    },
  ],
};

/** Its `conf/routes` file names the actions. */
const play: Framework = {
  name: 'Play',
  packages: 'com.typesafe.play:* org.playframework:* PlayScala',
  imports: 'play.api',
  rules: [
    {
      files: 'app/**/*.scala',
      public: true,
      is: 'possible',
      reason: 'part of a Play application, whose routes and templates are not read',
    },
  ],
};

export const scalaFrameworks: readonly Framework[] = [language, play];
