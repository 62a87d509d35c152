import { checkDead } from '../support/engine';

const pom = (inner = '') => `<project><groupId>g</groupId><artifactId>a</artifactId>${inner}</project>`;
const APPLICATION = pom('<packaging>war</packaging>');
const MAIN = 'src/main/java/p';

describe('Java dead code', () => {
  it('starts from main methods, and keeps what the runtime calls', () =>
    checkDead({
      'pom.xml': APPLICATION,
      [`${MAIN}/Start.java`]: `
        package p;
        import java.io.*;
        import static p.Limits.MOST;
        import p.Holder.Nested;
        public class Start {
          public static void main(String[] args) { new Job(MOST); new Nested(); new Late(); new Page(); }
          public static void unused() { helper(); } // dead: certain
          private static void helper() { unused(); } // dead: certain
        }
        class Limits { static final int MOST = 1; }
        class Holder { static class Nested {} }
        class Orphan { void a() {} } // dead: certain
        class Job implements Runnable, Comparable<Job>, Serializable {
          Job(int size) {}
          public void run() {}
          public int compareTo(Job other) { return 0; }
          public String toString() { return ""; }
          private void writeObject(ObjectOutputStream out) {}
          private Object readResolve() { return this; }
          private void writeObject(String text) {} // dead: certain
          public void pause() {} // dead: certain
          public int getSize() { return 0; } // dead: likely
        }
        class Early { public void run() {} }
        class Late extends Early implements Runnable {}
        class Page extends org.outside.Servlet {
          protected void doGet() {}
          private void render() {} // dead: certain
        }`,
    }));

  it("keeps a library's API, and doubts what is public only in name", () =>
    checkDead({
      'pom.xml': pom('<distributionManagement></distributionManagement>'),
      [`${MAIN}/Api.java`]: `
        package p;
        public class Api extends Hidden {
          public void open() {}
          protected void extend() {}
          void inPackage() {} // dead: certain
        }
        class Hidden { public void inherited() {} }
        class Unused {} // dead: certain`,
      [`${MAIN}/internal/Util.java`]: `
        package p.internal;
        public class Util {} // dead: likely`,
    }));

  it('keeps the classes that descriptors and services name', () =>
    checkDead({
      'build.gradle': "plugins { id 'application' }\napplication { mainClass = 'p.Launched' }",
      'src/main/resources/META-INF/services/p.Codec': '# p.Retired\np.Zip$Fast\n',
      'src/main/AndroidManifest.xml': '<manifest><activity android:name=".ui.Home"/></manifest>',
      'src/main/webapp/WEB-INF/web.xml': '<web-app><filter-class>p.Guard</filter-class></web-app>',
      'src/main/java/module-info.java': 'module m { provides p.Codec with p.Tar; }',
      [`${MAIN}/Codec.java`]: 'package p; public interface Codec {}',
      [`${MAIN}/Zip.java`]:
        'package p; public class Zip { public static class Fast { public void pack() {} } }',
      [`${MAIN}/Tar.java`]: 'package p; public class Tar implements Codec {}',
      [`${MAIN}/Guard.java`]: 'package p; public class Guard {}',
      [`${MAIN}/Launched.java`]: 'package p; public class Launched {}',
      [`${MAIN}/ui/Home.java`]: 'package p.ui; public class Home {}',
      [`${MAIN}/Forgotten.java`]: 'package p; public class Forgotten {} // dead: certain',
    }));

  it('lowers the tier for reflection, strings and unknown annotations', () =>
    checkDead({
      'pom.xml': APPLICATION,
      [`${MAIN}/Start.java`]: `
        package p;
        public class Start {
          public static void main(String[] args) throws Exception {
            Start.class.getDeclaredMethod("named");
            Commands.class.getMethod(args[0]);
            Class.forName("p.plugins." + args[1]);
          }
          private void named() {} // dead: likely
          @org.outside.Subscribe void listens() {} // dead: likely
          @Deprecated @SuppressWarnings("unused") void old() {} // dead: certain
        }
        class Commands { public void stop() {} } // dead: likely
        class Other {} // dead: certain
        class Holder { @org.outside.Subscribe void listens() {} } // dead: likely
        class Injected { @org.outside.Wired Object field; } // dead: likely`,
      [`${MAIN}/Setup.java`]:
        'package p; public class Setup extends org.outside.Initializer {} // dead: likely',
      [`${MAIN}/plugins/Audio.java`]: 'package p.plugins; public class Audio {} // dead: likely',
    }));

  it('keeps the overrides of unnamed classes, and reports no generated code', () =>
    checkDead({
      'pom.xml': APPLICATION,
      'target/maven-status/list': '',
      'target/Copy.java': 'class Copy {}',
      'src/generated/java/p/Made.java': 'package p; class Made {}',
      [`${MAIN}/target/Aim.java`]: 'package p.target; class Aim {} // dead: certain',
      [`${MAIN}/Start.java`]: `
        package p;
        class Start {
          public static void main(String[] args) {
            org.outside.Bus.on(new org.outside.Listener() {
              public void heard() { react(); }
              private void spare() {} // dead: certain
            });
          }
          static void react() {}
        }`,
    }));
});
