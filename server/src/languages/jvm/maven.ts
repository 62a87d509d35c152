import { captures, withoutXmlComments, type BuildTool } from './build-file';

/** The two come in either order. */
const COORDINATES =
  /<groupId>\s*([^<\s]+)\s*<\/groupId>\s*<artifactId>\s*([^<\s]+)|<artifactId>\s*([^<\s]+)\s*<\/artifactId>\s*<groupId>\s*([^<\s]+)/g;
const MAIN_CLASS =
  /<(?:(?:exec\.)?mainClass|main\.class|Main-Class|start-class|(?:Premain|Agent)-Class)>\s*([\w.$]+)\s*</g;
const PROGRAM =
  /<packaging>\s*(?:war|ear)\s*<|<artifactId>\s*(?:spring-boot|quarkus|micronaut|javafx|jib)-maven-plugin\s*</;
const PUBLISHED =
  /<distributionManagement>|<artifactId>\s*(?:maven-gpg-plugin|nexus-staging-maven-plugin|central-publishing-maven-plugin|maven-release-plugin|maven-javadoc-plugin|(?:oss|commons)-parent)\s*<|<packaging>\s*(?:bundle|maven-plugin|hpi)\s*</;

export const maven: BuildTool = {
  fileName: /^pom\.xml$/,
  read(written) {
    const text = withoutXmlComments(written);
    if (!/<project[\s>/]/.test(text)) throw new SyntaxError('It has no <project> element.');
    if (!/<\/project\s*>|<project[^<>]*\/>/.test(text))
      throw new SyntaxError('Its <project> element is not closed.');
    const mainClasses = captures(text, MAIN_CLASS);
    return {
      dependencies: Array.from(text.matchAll(COORDINATES), (it) => `${it[1] ?? it[4]}:${it[2] ?? it[3]}`),
      mainClasses,
      isProgram: mainClasses.length > 0 || PROGRAM.test(text),
      isPublished: PUBLISHED.test(text),
    };
  },
};
