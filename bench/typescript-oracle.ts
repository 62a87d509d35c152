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

/**
 * `file:line:name` to the set of `file:line` that declare its callee; an empty set for a callee outside the
 * project. A call of a value, such as a parameter, is left out: the compiler cannot say what that holds.
 */
export function compilerTargets(root, configName) {
  const config = ts.getParsedCommandLineOfConfigFile(path.join(root, configName), undefined, {
    ...ts.sys,
    onUnRecoverableConfigFileDiagnostic({ messageText }) {
      throw new Error(ts.flattenDiagnosticMessageText(messageText, '\n'));
    },
  });
  const program = ts.createProgram(config.fileNames, config.options);
  const checker = program.getTypeChecker();
  const pathOf = (node) => path.relative(root, node.getSourceFile().fileName);
  const isOwn = (node) => !/^\.\.|node_modules/.test(pathOf(node));
  const placeOf = (node) =>
    `${pathOf(node)}:${node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1}`;

  const targets = new Map();
  const undecided = new Set();
  function judge(call) {
    const name = ts.isPropertyAccessExpression(call.expression) ? call.expression.name : call.expression;
    const key = `${placeOf(name)}:${name.getText().replace(/^#/, '')}`;
    const found = ts.isMemberName(name) ? checker.getSymbolAtLocation(name) : undefined;
    const symbol = found && found.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(found) : found;
    const own = symbol?.declarations?.filter(isOwn) ?? [];
    if (!own.some(isCallable) && (own.length > 0 || !symbol?.declarations?.length)) undecided.add(key);
    const inherited = ts.isNewExpression(call)
      ? checker.getResolvedSignature(call)?.declaration?.parent
      : undefined;
    const constructors = [...own, ...(inherited && own.length > 0 ? [inherited] : [])].flatMap(
      constructorsOf,
    );
    const places = [...own.map((it) => it.name ?? it), ...constructors].map(placeOf);
    targets.set(key, new Set([...(targets.get(key) ?? []), ...places]));
  }
  function visit(node) {
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) judge(node);
    ts.forEachChild(node, visit);
  }
  program.getSourceFiles().filter(isOwn).forEach(visit);
  for (const key of undecided) targets.delete(key);
  return targets;
}
