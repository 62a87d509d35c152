/** The builds of sbt and Mill are programs, and are never run. What they usually spell out is read from their text. */
import { captures, withoutComments, type BuildFile, type BuildTool } from '../jvm/build-file';

const SBT_COORDINATES = /"([\w.-]+)"\s*%{1,3}\s*"([\w.-]+)"/g;
const MILL_COORDINATES = /\b(?:ivy|mvn)"([\w.-]+):{1,3}([\w.-]+)/g;
const MAIN_CLASS = /\b[mM]ainClass\b[^=\n]*=[^\n"]*"([\w.$]+)"/g;
const PROGRAM =
  /\b(?:JavaAppPackaging|JavaServerAppPackaging|DockerPlugin|PlayScala|PlayJava|PlayModule|NativeImage\w+|assemblyJarName|assemblyMergeStrategy)\b/;
const PUBLISHED =
  /\b(?:publishTo|publishMavenStyle|scmInfo|developers|sonatype\w+|mima\w+|tlBaseVersion|sbtPlugin|SbtPlugin|\w*PublishModule|pomSettings)\b/;

function readBuild(written: string, coordinates: RegExp): BuildFile {
  const text = withoutComments(written);
  const mainClasses = captures(text, MAIN_CLASS);
  return {
    dependencies: [
      ...Array.from(text.matchAll(coordinates), ([, group, name]) => `${group}:${name}`),
      ...captures(text, /\benablePlugins\(([^)]*)\)/g).flatMap((list) => list.match(/\w+/g) ?? []),
    ],
    mainClasses,
    isProgram: mainClasses.length > 0 || PROGRAM.test(text),
    isPublished: PUBLISHED.test(text),
  };
}

export const sbt: BuildTool = {
  fileName: /^(?!plugins\.).+\.sbt$/,
  read: (text) => readBuild(text, SBT_COORDINATES),
};

export const mill: BuildTool = {
  fileName: /^(?:build|package)\.mill(?:\.scala)?$|^build\.sc$/,
  read: (text) => readBuild(text, MILL_COORDINATES),
};
