/** What a word expands to, as far as the file tells. Marks stand for the rest. */
import type { SyntaxNode } from '../../server/src/extract/syntax';
import type { Reader } from './reader';

/** Any text. */
export const HOLE = '\0';
/** The folder of this file. */
export const HERE = '\x01';
/** What follows is only a default, or one of several values. */
export const DOUBT = '\x02';

const THIS_FILE = `${HERE}/_`;
const MAX_LENGTH = 400;
const KNOWN = new Map([
  ['0', THIS_FILE],
  ['BASH_SOURCE', THIS_FILE],
  ['BASH_SOURCE[0]', THIS_FILE],
  ['BATS_TEST_FILENAME', THIS_FILE],
  ['BATS_TEST_DIRNAME', HERE],
  ['PWD', '.'],
]);

const folderOf = (path: string): string =>
  path.replaceAll(DOUBT, '').startsWith(HERE) ? `${path}/..` : HOLE;

function valueOf(reader: Reader, name: string): string {
  const known = KNOWN.get(name);
  if (known) return known;
  const texts = [...new Set(reader.variable(name).texts)];
  const telling = texts.findLast((it) => it !== HOLE && it !== '') ?? HOLE;
  return texts.length > 1 ? DOUBT + telling : telling;
}

function expansionOf(reader: Reader, node: SyntaxNode): string {
  const [name, ...rest] = node.children;
  if (!name || node.text.startsWith('${#') || node.text.startsWith('${!')) return HOLE;
  const value = valueOf(reader, name.text);
  const operation = node.text.slice(name.end - node.start, -1);
  if (operation === '' || operation === '%/' || /^:?\?/.test(operation)) return value;
  if (/^%(?:\/\*)+$/.test(operation)) return folderOf(value) + '/..'.repeat((operation.length - 3) / 2);
  if (!/^:?[-=]/.test(operation)) return HOLE;
  return value === HOLE ? DOUBT + rest.map((it) => textOf(reader, it)).join('') : value;
}

function commandsIn(node: SyntaxNode): SyntaxNode[] {
  if (node.type === 'command') return [node];
  return /^(?:list|redirected_statement|subshell|command_substitution)$/.test(node.type)
    ? node.children.flatMap(commandsIn)
    : [];
}

/** The output of the commands by which scripts find their own folder. */
function outputOf(reader: Reader, substitution: SyntaxNode): string {
  let folder = '.';
  for (const command of commandsIn(substitution)) {
    const words = command.children.filter(
      (it) => it.field === 'name' || (it.field === 'argument' && !it.text.startsWith('-')),
    );
    const [program, operand] = /^(?:builtin|command)$/.test(words[0]?.text ?? '') ? words.slice(1) : words;
    const name = program?.text.replace(/^\\|^\/.*\//, '') ?? '';
    if (name === 'pwd') return folder;
    if (name === 'exit' || name === 'return' || name === 'unset') continue;
    const path = operand ? textOf(reader, operand) : HOLE;
    if (name === 'dirname') return folderOf(path);
    if (/^g?(?:readlink|realpath)$/.test(name)) return path;
    if (name !== 'cd' && name !== 'pushd') return HOLE;
    folder = /^[\w.]/.test(path) ? `${folder}/${path}` : path;
  }
  return HOLE;
}

export function textOf(reader: Reader, node: SyntaxNode): string {
  switch (node.type) {
    case 'word':
    case 'number':
    case 'string_content':
      return node.text.replaceAll(/\\(.)/g, '$1');
    case 'raw_string':
      return node.text.slice(1, -1);
    case 'command_name':
    case 'string':
    case 'concatenation': {
      const text = node.children.map((it) => textOf(reader, it)).join('');
      return text.length > MAX_LENGTH ? HOLE : text;
    }
    case 'simple_expansion':
      return valueOf(reader, node.first?.text ?? '');
    case 'expansion':
      return expansionOf(reader, node);
    case 'command_substitution':
      return outputOf(reader, node);
    default:
      return HOLE;
  }
}

/** The word itself, when nothing in it is expanded. */
export function literalOf(
  node: SyntaxNode | undefined,
): { text: string; start: number; end: number } | undefined {
  if (node?.type === 'command_name' || (node?.type === 'string' && node.children.length === 1))
    return literalOf(node.first);
  if (node?.type === 'raw_string')
    return { text: node.text.slice(1, -1), start: node.start + 1, end: node.end - 1 };
  if (node?.type !== 'word' && node?.type !== 'string_content' && node?.type !== 'variable_name')
    return undefined;
  return node.text.startsWith('\\')
    ? { text: node.text.slice(1), start: node.start + 1, end: node.end }
    : node;
}
