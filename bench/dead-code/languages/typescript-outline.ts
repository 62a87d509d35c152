/** A TypeScript project's definitions and public API, as its compiler sees them. */
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { filesIn } from '../../corpora';

const TEST = /\.(test|spec)\.|(^|\/)(__)?tests?(__|-utils)?\//;

/** The source files that package.json and jsr.json export, taking `dist/` to be built from `source`. */
export function entriesOf(root, source) {
  const { exports, main } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
  const built = JSON.stringify([exports, main]).match(/(?<=dist\/)[^"]+(?=\.m?js")/g) ?? [];
  const patterns = built.map((it) => new RegExp(`^${source}/${it.replace('*', '.*')}\\.tsx?$`));
  const jsr = path.join(root, 'jsr.json');
  const listed = fs.existsSync(jsr)
    ? JSON.stringify(JSON.parse(fs.readFileSync(jsr, 'utf8')).exports ?? '')
    : '';
  return sourcesIn(root, source).filter(
    (file) => !TEST.test(file) && (listed.includes(`"./${file}"`) || patterns.some((it) => it.test(file))),
  );
}

const sourcesIn = (root, source) =>
  filesIn(path.join(root, source), /(?<!\.d)\.tsx?$/).map((file) => path.relative(root, file));

/** The files whose exports are all published, and the published classes with their bases. */
function apiOf(program, entries) {
  const checker = program.getTypeChecker();
  const api = new Set();
  const addDeclarations = (symbol) => {
    const meant = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    for (const node of meant?.declarations ?? []) add(node);
  };
  function add(node) {
    if (api.size === api.add(node).size) return;
    if (ts.isSourceFile(node)) {
      const module = checker.getSymbolAtLocation(node);
      (module ? checker.getExportsOfModule(module) : []).forEach(addDeclarations);
      for (const it of node.statements.filter(ts.isExportDeclaration))
        if (!it.exportClause) addDeclarations(checker.getSymbolAtLocation(it.moduleSpecifier));
    } else if (ts.isClassDeclaration(node)) {
      for (const { expression } of node.heritageClauses?.flatMap(({ types }) => types) ?? [])
        addDeclarations(checker.getSymbolAtLocation(expression));
    }
  }
  for (const file of entries) add(program.getSourceFile(file));
  return api;
}

const hasCode = (node) => (ts.isFunctionLike(node) && node.body !== undefined) || ts.isClassLike(node);
const isDefinition = (node) =>
  node.name && (hasCode(node) || (node.initializer && hasCode(node.initializer)));

export function outline(root, { source = 'src' }) {
  const files = sourcesIn(root, source);
  const absolute = (file) => path.join(root, file);
  const program = ts.createProgram(files.map(absolute), {
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    target: ts.ScriptTarget.ESNext,
    jsx: ts.JsxEmit.Preserve,
    noLib: true,
    types: [],
  });
  const [broken] = program.getSyntacticDiagnostics();
  if (broken)
    throw new Error(`${broken.file.fileName}: ${ts.flattenDiagnosticMessageText(broken.messageText, ' ')}`);
  const api = apiOf(program, entriesOf(root, source).map(absolute));
  const [definitions, slots] = [[], []];
  for (const file of files) {
    const tree = program.getSourceFile(absolute(file));
    const lineAt = (offset) => tree.getLineAndCharacterOfPosition(offset).line + 1;
    const visit = (node) => {
      if (isDefinition(node)) {
        const [start, end] = [lineAt(node.getStart()), lineAt(node.end)];
        definitions.push({ file, name: node.name.getText(), start, end, isClass: ts.isClassLike(node) });
      }
      ts.forEachChild(node, visit);
    };
    visit(tree);
    for (const node of TEST.test(file) ? [] : tree.statements) {
      if (!hasCode(node) && !node.declarationList?.declarations.some(isDefinition)) continue;
      slots.push({ file, after: lineAt(node.end), isApi: api.has(tree) });
      for (const member of node.members?.filter((it) => hasCode(it) && lineAt(it.end) < lineAt(node.end)) ??
        [])
        slots.push({
          file,
          after: lineAt(member.end),
          owner: node.name?.text ?? '',
          indent: '  ',
          isApi: api.has(node),
        });
    }
  }
  return { definitions, slots };
}
