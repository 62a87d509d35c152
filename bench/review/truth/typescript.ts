/** The TypeScript compiler as truth, in this process. It checks only the files that spell the planted name. */
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';

const IMPORT_ERRORS = new Set([2305, 2459, 2460, 2614, 2724]);

function definitionOf(source, node) {
  const isArrow = ts.isVariableDeclaration(node) && node.initializer && ts.isArrowFunction(node.initializer);
  const isPlain =
    ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node) || ts.isMethodSignature(node);
  if (!isArrow && !isPlain && !ts.isConstructorDeclaration(node)) return undefined;
  const name = node.name ?? node.parent.name;
  const { parameters } = isArrow ? node.initializer : node;
  if (!name || !ts.isIdentifier(name) || source.text[parameters.pos - 1] !== '(') return undefined;
  const whole = isArrow ? node.parent.parent : node;
  return {
    name: name.text,
    nameEnd: node.name?.end,
    start: whole.getStart(),
    end: whole.end,
    open: parameters.pos,
    parameters: parameters.map((it) => ({
      start: it.getStart(),
      end: it.end,
      isRequired: !it.questionToken && !it.initializer && !it.dotDotDotToken,
    })),
  };
}

export function typescript(root, { project = 'tsconfig.json' }) {
  const config = ts.getParsedCommandLineOfConfigFile(
    path.join(root, project),
    { noEmit: true, noUnusedLocals: false, noUnusedParameters: false, composite: false, declaration: false },
    {
      ...ts.sys,
      onUnRecoverableConfigFileDiagnostic(it) {
        throw new Error(ts.flattenDiagnosticMessageText(it.messageText, '\n'));
      },
    },
  );
  const texts = new Map(config.fileNames.map((file) => [file, fs.readFileSync(file, 'utf8')]));
  const versions = new Map();
  const service = ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => true,
    getCompilationSettings: () => config.options,
    getScriptFileNames: () => config.fileNames,
    getScriptVersion: (file) => String(versions.get(file) ?? 0),
    getScriptSnapshot: (file) => ts.ScriptSnapshot.fromString(texts.get(file) ?? ts.sys.readFile(file) ?? ''),
    getCurrentDirectory: () => root,
    getDefaultLibFileName: ts.getDefaultLibFilePath,
  });
  const relative = (file) => path.relative(root, file);
  return {
    required: 'planted: number',
    kinds: ['require', 'drop', 'rename', 'delete'],
    files: config.fileNames.map(relative),
    definitions: () =>
      [...texts].flatMap(([file, text]) => {
        const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
        const found = [];
        const visit = (node) => {
          const definition = definitionOf(source, node);
          if (definition) found.push({ ...definition, file: relative(file) });
          ts.forEachChild(node, visit);
        };
        visit(source);
        return found;
      }),
    filesFor: (name) => [...texts].flatMap(([file, text]) => (text.includes(name) ? relative(file) : [])),
    changed(file) {
      const absolute = path.join(root, file);
      texts.set(absolute, fs.readFileSync(absolute, 'utf8'));
      versions.set(absolute, (versions.get(absolute) ?? 0) + 1);
    },
    errors: async (files) =>
      files.flatMap((file) =>
        service.getSemanticDiagnostics(path.join(root, file)).map((it) => {
          const lineAt = (offset) => it.file.getLineAndCharacterOfPosition(offset).line + 1;
          return {
            file,
            line: lineAt(it.start),
            endLine: lineAt(it.start + it.length),
            message: ts.flattenDiagnosticMessageText(it.messageText, ' '),
            isImport: IMPORT_ERRORS.has(it.code),
          };
        }),
      ),
    close() {},
  };
}
