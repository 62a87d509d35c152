// Writes what is made from the catalogue of operations and the list of languages. Usage: npx tsx scripts/generate.ts
import fs from 'node:fs';
import path from 'node:path';
import * as prettier from 'prettier';
import { languages } from '../server/src/languages';
import { agentTools } from '../server/src/operations/agent-tools';
import { argumentUsage } from '../server/src/operations/arguments';
import { catalogue } from '../server/src/operations/catalogue';
import { type Field, fieldsOf, flagOf, jsonSchemaOf } from '../server/src/operations/inputs';
import type { Operation } from '../server/src/operations/operation';

const root = path.resolve(__dirname, '..');
const read = (file: string) => fs.readFileSync(path.join(root, file), 'utf8');

/** What stands above this line in the page is written by hand. */
const MARKER = '<!-- The rest of this page is written by scripts/generate.ts. -->';

function fieldRow(operation: Operation, field: Field): string {
  const spelling = operation.arguments.includes(field.name)
    ? argumentUsage(operation, field.name)
    : flagOf(field.name);
  const type = field.enum?.map((value) => `\`${value}\``).join(', ') ?? field.type ?? 'JSON';
  return `| \`${spelling}\` | \`${field.name}\` | ${type} | ${field.default ?? ''} | ${field.description} |`;
}

function sectionOf(operation: Operation): string[] {
  const usage = [
    'callscope',
    operation.name,
    ...operation.arguments.map((name) => argumentUsage(operation, name)),
  ].join(' ');
  const returns = operation.returns.startsWith('{') ? `\`${operation.returns}\`` : operation.returns;
  return [
    `### ${operation.name}`,
    `\`${usage}\`. ${operation.description}.`,
    [
      '| command line | field | type | default | meaning |',
      '|---|---|---|---|---|',
      ...fieldsOf(operation.input).map((field) => fieldRow(operation, field)),
      ...Object.entries(operation.formats ?? {}).map(
        ([name, { description }]) =>
          `| \`${flagOf(name)} [file]\` | | | | Print ${description}, or write it to a file |`,
      ),
    ].join('\n'),
    `Result: ${returns}.`,
  ];
}

async function referencePage(file: string): Promise<string> {
  const [introduction] = read(file).split(MARKER);
  const page = [introduction, MARKER, '## Reference', ...catalogue.flatMap(sectionOf)].join('\n\n');
  return prettier.format(page, { ...(await prettier.resolveConfig(path.join(root, file))), filepath: file });
}

/** These files are indexed, but have no lenses of their own to start the extension for. */
const PASSIVE_EDITOR_IDS = ['html', 'mdx', 'sql'];

function manifest(file: string): string {
  const dialects = languages.flatMap((language) => Object.entries(language.extensions));
  const editorIds = [...new Set(dialects.map(([, { editorId }]) => editorId))];
  const active = dialects.filter(([, { editorId }]) => !PASSIVE_EDITOR_IDS.includes(editorId));
  const text = read(file).replace(/(?<=editorLangId =~ \/\^\()[^)]*/g, editorIds.join('|'));
  const parsed = JSON.parse(text) as { contributes?: object; activationEvents?: string[] };
  parsed.activationEvents = [
    ...editorIds.filter((id) => !PASSIVE_EDITOR_IDS.includes(id)).map((id) => `onLanguage:${id}`),
    `workspaceContains:**/*.{${active.map(([extension]) => extension.slice(1)).join(',')}}`,
  ];
  const languageModelTools = agentTools.map((tool) => ({
    name: tool.name,
    displayName: `Callscope: ${tool.title}`,
    userDescription: tool.summary,
    modelDescription: tool.description,
    canBeReferencedInPrompt: true,
    toolReferenceName: tool.name,
    icon: '$(call-incoming)',
    inputSchema: jsonSchemaOf(tool.input),
  }));
  parsed.contributes = { ...parsed.contributes, languageModelTools };
  return `${JSON.stringify(parsed, null, 2)}\n`;
}

/** Each generated file's path from the project's root, and the text that it should have. */
export async function generatedFiles(): Promise<Record<string, string>> {
  return {
    'docs/operations.md': await referencePage('docs/operations.md'),
    'package.json': manifest('package.json'),
  };
}

if (require.main === module) {
  void generatedFiles().then((files) => {
    for (const [file, text] of Object.entries(files)) {
      if (text !== read(file)) fs.writeFileSync(path.join(root, file), text);
    }
  });
}
