/** Gradle's scripts are programs, and are never run. What they usually spell out is read from their text. */
import { captures, withoutComments, type BuildTool } from './build-file';

const COORDINATES = /["']([\w.-]+:[\w.-]+)[:"']/g;
const NAMED_COORDINATES = /group\s*[:=]\s*["']([\w.-]+)["']\s*,\s*name\s*[:=]\s*["']([\w.-]+)/g;
const PLUGIN = /\b(?:id\s*[(=]?|plugin\s*[:=])\s*["']([\w.-]+)["']/g;
/** Kotlin scripts name Gradle's own plugins without quotes. */
const CORE_PLUGIN =
  /^[ \t]*(?:plugins\s*\{\s*)?`?(application|war|ear|java-library|maven-publish|java-gradle-plugin)`?[ \t}]*$/gm;
const MAIN_CLASS =
  /(?:\bmainClass(?:Name)?(?:\.set)?|\bimplementationClass|Main-Class["']\]?)\s*(?:[=(:]|to)?\s*["']([\w.$]+)["']/g;
const PROGRAM =
  /^(?:application|war|ear|org\.springframework\.boot|com\.android\.application|io\.quarkus|io\.micronaut\.application|io\.ktor\.plugin)$/;
const PROGRAM_ALIAS = /\bplugins\.(?:android\.?[aA]pplication|spring\.?[bB]oot)\s*\)(?!\s*\.?apply\W+false)/;
const PUBLISHED = /publish|^(?:maven|java-gradle-plugin|signing)$/;
const NOT_APPLIED = /^.*\bapply\W+false.*$/gm;

export const gradle: BuildTool = {
  fileName: /^(?:build|settings)\.gradle(?:\.kts)?$|\.versions\.toml$/,
  read(written) {
    const text = withoutComments(written);
    const applied = text.replaceAll(NOT_APPLIED, '');
    const plugins = [...captures(applied, PLUGIN), ...captures(applied, CORE_PLUGIN)];
    // A catalogue of versions lists plugins without applying them.
    const isCatalogue = /^\[(?:libraries|plugins|versions)\]/m.test(text);
    return {
      dependencies: [
        ...captures(text, COORDINATES),
        ...Array.from(text.matchAll(NAMED_COORDINATES), ([, group, name]) => `${group}:${name}`),
        ...captures(text, PLUGIN),
      ],
      mainClasses: captures(text, MAIN_CLASS),
      isProgram: !isCatalogue && (plugins.some((it) => PROGRAM.test(it)) || PROGRAM_ALIAS.test(text)),
      isPublished:
        plugins.some((it) => PUBLISHED.test(it)) || /\b(?:publishing|mavenPublishing)\s*\{/.test(text),
    };
  },
};
