import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeKind;
import javax.tools.*;

/** Prints, as JSON, what javac says that each call calls. Arguments: the root, a list of files, a class path. */
public class Judge {
  private final Path root;
  private final Trees trees;
  private final Map<Element, String> places = new HashMap<>();
  private final List<String> calls = new ArrayList<>();

  private Judge(Path root, Trees trees) {
    this.root = root;
    this.trees = trees;
  }

  public static void main(String[] args) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    var manager = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    var sources = manager.getJavaFileObjectsFromStrings(Files.readAllLines(Path.of(args[1])));
    // A missing dependency leaves some calls unjudged, and must not stop the rest.
    var options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW", "-cp", args[2]);
    var task = (JavacTask) compiler.getTask(null, manager, diagnostic -> {}, options, null, sources);
    Judge judge = new Judge(Path.of(args[0]), Trees.instance(task));
    List<Source> files = new ArrayList<>();
    for (CompilationUnitTree unit : task.parse()) files.add(judge.new Source(unit));
    task.analyze();
    for (Source file : files) file.findDeclarations();
    for (Source file : files) file.findCalls();
    System.out.println("[" + String.join(",\n", judge.calls) + "]");
  }

  private class Source {
    private final CompilationUnitTree unit;
    private final String text;
    private final String path;

    Source(CompilationUnitTree unit) {
      this.unit = unit;
      this.path = root.relativize(Path.of(unit.getSourceFile().toUri())).toString().replace('\\', '/');
      try {
        this.text = unit.getSourceFile().getCharContent(true).toString();
      } catch (IOException error) {
        throw new UncheckedIOException(error);
      }
    }

    int start(Tree tree) {
      return (int) trees.getSourcePositions().getStartPosition(unit, tree);
    }

    /** Negative for what the compiler wrote itself. */
    int end(Tree tree) {
      return tree == null ? -1 : (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }

    int find(CharSequence name, int from) {
      Matcher word = Pattern.compile("(?<![\\w$])" + Pattern.quote(name.toString()) + "(?![\\w$])").matcher(text);
      return word.find(from) ? word.start() : from;
    }

    String placeAt(int offset) {
      return "\"file\":\"" + path + "\",\"line\":" + unit.getLineMap().getLineNumber(offset);
    }

    void findDeclarations() {
      new TreePathScanner<Void, Void>() {
        void note(Element element, CharSequence name, int from) {
          places.put(element, "{" + placeAt(find(name, from)) + "}");
        }

        @Override
        public Void visitClass(ClassTree type, Void unused) {
          Element element = trees.getElement(getCurrentPath());
          int from = Math.max(start(type), end(type.getModifiers()));
          if (element instanceof TypeElement declared && type.getSimpleName().length() > 0) {
            note(element, type.getSimpleName(), from);
            for (var component : declared.getRecordComponents())
              note(component.getAccessor(), component.getSimpleName(), from);
          }
          return super.visitClass(type, unused);
        }

        @Override
        public Void visitMethod(MethodTree method, Void unused) {
          Element element = trees.getElement(getCurrentPath());
          if (element != null && end(method) >= 0) {
            boolean constructs = element.getKind() == ElementKind.CONSTRUCTOR;
            int from = Math.max(start(method), Math.max(end(method.getModifiers()), end(method.getReturnType())));
            note(element, (constructs ? element.getEnclosingElement() : element).getSimpleName(), from);
          }
          return super.visitMethod(method, unused);
        }
      }.scan(unit, null);
    }

    void findCalls() {
      new TreePathScanner<Void, Void>() {
        /** With an argument of an unknown type, the compiler takes the first overload. */
        boolean isSound(List<? extends ExpressionTree> args) {
          return args.stream()
              .map(it -> trees.getTypeMirror(new TreePath(getCurrentPath(), it)))
              .allMatch(it -> it != null && it.getKind() != TypeKind.ERROR);
        }

        void note(int offset, String name, boolean isSound, Element callee, boolean makesObject) {
          int column = offset - text.lastIndexOf('\n', offset);
          String call = "{" + placeAt(offset) + ",\"column\":" + column + ",\"name\":\"" + name + "\"";
          if (isSound && callee instanceof ExecutableElement) {
            Element type = callee.getEnclosingElement();
            List<Element> targets = makesObject && type.getKind().isClass() ? List.of(type, callee) : List.of(callee);
            call += ",\"targets\":" + targets.stream().map(places::get).filter(Objects::nonNull).toList();
          }
          calls.add(call + "}");
        }

        void noteName(Tree named, boolean isSound, Element callee, boolean makesObject) {
          String name =
              named instanceof MemberSelectTree selected ? selected.getIdentifier().toString() : named.toString();
          note(end(named) - name.length(), name, isSound, callee, makesObject);
        }

        @Override
        public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
          if (end(call.getMethodSelect()) >= 0)
            noteName(call.getMethodSelect(), isSound(call.getArguments()), trees.getElement(getCurrentPath()), false);
          return super.visitMethodInvocation(call, unused);
        }

        @Override
        public Void visitMemberReference(MemberReferenceTree reference, Void unused) {
          boolean makesObject = reference.getMode() == MemberReferenceTree.ReferenceMode.NEW;
          String name = makesObject ? "new" : reference.getName().toString();
          note(end(reference) - name.length(), name, true, trees.getElement(getCurrentPath()), makesObject);
          return super.visitMemberReference(reference, unused);
        }

        @Override
        public Void visitNewClass(NewClassTree creation, Void unused) {
          Tree named = creation.getIdentifier();
          if (named instanceof ParameterizedTypeTree generic) named = generic.getType();
          if (named instanceof AnnotatedTypeTree annotated) named = annotated.getUnderlyingType();
          Element callee = constructorOf(creation);
          boolean isSound = isSound(creation.getArguments());
          if (getCurrentPath().getParentPath().getLeaf() instanceof VariableTree constant && end(named) < 0) {
            int offset = find(constant.getName(), Math.max(start(constant), end(constant.getModifiers())));
            note(offset, constant.getName().toString(), isSound, callee, false);
          } else if (end(named) >= 0) {
            noteName(named, isSound, callee, true);
          }
          return super.visitNewClass(creation, unused);
        }

        /** That of an unnamed class only hands its arguments on. */
        Element constructorOf(NewClassTree creation) {
          Element own = trees.getElement(getCurrentPath());
          if (creation.getClassBody() == null) return own;
          for (Tree member : creation.getClassBody().getMembers()) {
            if (!(member instanceof MethodTree method) || !method.getName().contentEquals("<init>")) continue;
            Tree first = ((ExpressionStatementTree) method.getBody().getStatements().get(0)).getExpression();
            return trees.getElement(new TreePath(getCurrentPath(), first));
          }
          return null;
        }
      }.scan(unit, null);
    }
  }
}
