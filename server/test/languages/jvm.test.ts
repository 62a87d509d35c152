import assert from 'node:assert/strict';
import { assertSplit, openInMemory } from './project';

const pom = (inner = '') => `<project>${inner}</project>`;
const BOOT = '<plugin><artifactId>spring-boot-maven-plugin</artifactId></plugin>';

describe('JVM projects', () => {
  it('tells tests by their source set, and not by a package that is called test', () => {
    assertSplit(
      'java',
      'test',
      `src/test/java/A.java a/src/integrationTest/java/B.java a/src/testFixtures/java/C.java src/it/java/D.java
      test/org/E.java`,
      'src/main/java/org/test/F.java src/latest/java/G.java src/org/H.java',
    );
  });

  it('reports nothing in generated sources and resources', () => {
    assertSplit(
      'java',
      'generated',
      'src/generated/java/A.java src/test/resources/B.java a/generated-sources/C.java',
      'src/main/java/org/gen/D.java src/main/java/org/resources/E.java',
    );
  });

  it('takes a module for an application when it makes a program and is not published', () => {
    const project = openInMemory(
      'java',
      {
        'shop/pom.xml': pom(),
        'shop/web/pom.xml': pom(BOOT),
        'shop/core/pom.xml': pom(`<!-- ${BOOT} -->`),
        'tool/build.gradle.kts': 'plugins {\n  application\n  `maven-publish`\n}',
        'android/build.gradle': "plugins { id 'com.android.application' version '8' apply false }",
        'android/app/build.gradle': "apply plugin: 'com.android.application'",
      },
      'shop/web/src/main/java/A.java shop/core/src/main/java/B.java tool/src/main/java/C.java android/app/D.java',
    );
    assert.deepEqual(project.having('kind', 'application'), [
      'android/app/D.java',
      'shop/web/src/main/java/A.java',
    ]);
    // `core` is there for `web`, so what it makes public is no API.
    assert.deepEqual(project.entries(), ['tool/src/main/java/C.java']);
  });

  it('doubts the code that grammars and build scripts may call', () => {
    const project = openInMemory(
      'java',
      { 'a/pom.xml': pom(), 'a/src/main/antlr4/Sql.g4': '', 'b/pom.xml': pom() },
      'a/src/main/java/A.java b/src/main/java/B.java buildSrc/src/main/java/C.java',
    );
    assert.deepEqual(project.having('unreadUsers', '.g4 files'), ['a/src/main/java/A.java']);
    assert.deepEqual(project.having('unreadUsers', 'build scripts'), ['buildSrc/src/main/java/C.java']);
  });

  it('names a pom.xml that cannot be read', () => {
    const project = openInMemory(
      'java',
      { 'a/pom.xml': '<project><dependencies>', 'b/pom.xml': '{}' },
      'a/A.java',
    );
    assert.deepEqual(project.problems, [
      'a/pom.xml: Its <project> element is not closed.',
      'b/pom.xml: It has no <project> element.',
    ]);
  });
});
