/** What the TypeScript compiler says that each named call in a project calls. */
import path from 'node:path';
import ts from 'typescript';

const holdsCode = ({ initializer }) =>
  initializer !== undefined &&
  (ts.isArrowFunction(initializer) ||
    ts.isFunctionExpression(initializer) ||
    ts.isClassExpression(initializer));

function isCallable(declaration) {
  const holders = [ts.isVariableDeclaration, ts.isPropertyDeclaration, ts.isPropertyAssignment];
  const definitions = [
    ts.isFunctionDeclaration,
    ts.isMethodDeclaration,
    ts.isMethodSignature,
    ts.isClassDeclaration,
  ];
  return (
    definitions.some((is) => is(declaration)) ||
    (holders.some((is) => is(declaration)) && holdsCode(declaration))
  );
}

const constructorsOf = (node) =>
  ts.isClassLike(node) ? node.members.filter(ts.isConstructorDeclaration) : [];

function programOf(configFile) {
  const config = ts.getParsedCommandLineOfConfigFile(configFile, undefined, {
    ...ts.sys,
    onUnRecoverableConfigFileDiagnostic({ messageText }) {
      throw new Error(ts.flattenDiagnosticMessageText(messageText, '\n'));
    },
  });
  return ts.createProgram(config.fileNames, config.options);
}

/** Option: `config`, the name of the tsconfig. */
export function calls(root, { config = 'tsconfig.json' } = {}) {
  const program = programOf(path.resolve(root, config));
  const checker = program.getTypeChecker();
  const pathOf = (node) => path.relative(root, node.getSourceFile().fileName).replaceAll(path.sep, '/');
  const isOwn = (node) => !/^\.\.|node_modules/.test(pathOf(node));
  const positionOf = (node) => node.getSourceFile().getLineAndCharacterOfPosition(node.getStart());
  const placeOf = (node) => ({ file: pathOf(node), line: positionOf(node).line + 1 });

  const found = [];
  function judge(call) {
    const name = ts.isPropertyAccessExpression(call.expression) ? call.expression.name : call.expression;
    const named = ts.isMemberName(name) ? checker.getSymbolAtLocation(name) : undefined;
    const symbol = named && named.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(named) : named;
    const own = symbol?.declarations?.filter(isOwn) ?? [];
    // The compiler cannot say what a value holds.
    if (!own.some(isCallable) && (own.length > 0 || !symbol?.declarations?.length)) return;
    const inherited = ts.isNewExpression(call)
      ? checker.getResolvedSignature(call)?.declaration?.parent
      : undefined;
    const constructors = [...own, ...(inherited && own.length > 0 ? [inherited] : [])].flatMap(
      constructorsOf,
    );
    found.push({
      ...placeOf(name),
      column: positionOf(name).character + 1,
      name: name.getText(),
      targets: [...own.map((it) => it.name ?? it), ...constructors].map(placeOf),
    });
  }
  function visit(node) {
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) judge(node);
    ts.forEachChild(node, visit);
  }
  const sources = program.getSourceFiles().filter(isOwn);
  sources.forEach(visit);
  return { judge: `TypeScript ${ts.version}`, files: sources.map(pathOf), calls: found };
}
