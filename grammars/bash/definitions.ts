/** Functions, Bats tests and variables. */
import { declared, NOTHING, perhaps, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import { inheritedKey } from '../../server/src/model/loading';
import { isScriptArgument, readCode, readValue, shapeOf } from './names';
import { functionNamed, type Handlers, type Reader } from './reader';
import { HOLE, literalOf, textOf } from './texts';

export const BATS_TEST = /^([ \t]*)(@test[ \t]+)(\S.*?)(?=[ \t]+\{(?:[ \t\r]|$))/gm;
const TEST_HOOK =
  /^(?:(?:setup|teardown)(?:_file|_suite)?|(?:oneTime)?[sS]etUp|(?:oneTime)?[tT]earDown|suite)$/;
const SHELL_HOOK = /^command_not_found_handler?$/;
/** Variables whose value the shell runs. */
const CODE_VARIABLE = /^(?:PROMPT_COMMAND|PS[0-4])$/;

function declareTest({ facts }: Reader, node: SyntaxNode): DraftDeclaration | undefined {
  const [, , mark = '', written] = new RegExp(BATS_TEST.source, 'm').exec(node.text) ?? [];
  if (!node.text.startsWith('@test') || !written) return undefined;
  const isQuoted = /^(["']).*\1$/.test(written);
  const start = node.start + mark.length + Number(isQuoted);
  const test = facts.declare(isQuoted ? written.slice(1, -1) : written, 'test', Trait.Handed);
  return facts.publish(test, { start, end: start + written.length }, node);
}

function declareFunction(reader: Reader, node: SyntaxNode, name: SyntaxNode): DraftDeclaration {
  const { facts } = reader;
  const { text } = name;
  let traits = Trait.Exported | Trait.Unchecked | Trait.AnyArity;
  if (SHELL_HOOK.test(text)) traits |= Trait.Implicit;
  if (TEST_HOOK.test(text)) traits |= Trait.TestHook;
  if (/^test[_A-Z]/.test(text) || /^.*#[ \t]*@test\b/.test(node.text)) traits |= Trait.TestCase;
  const declaration = facts.declareSymbol(name, 'function', node, traits);
  // As in `if ! command -v realpath`: it only stands in for a program.
  const standsIn = reader.conditions.some(({ start, end }) =>
    facts.tree.text
      .slice(start, end)
      .split(/[\s"']+/)
      .includes(text),
  );
  facts.addAlternative(facts.module, text, standsIn ? perhaps(declared(declaration)) : declared(declaration));
  reader.functions.set(text, declaration);
  return declaration;
}

function readFunction(reader: Reader, node: SyntaxNode): undefined {
  const { facts, frame } = reader;
  const name = node.child('name');
  if (!name) return;
  const declaration = declareTest(reader, node) ?? declareFunction(reader, node, name);
  declaration.parameters = [];
  reader.frame = { declaration, locals: new Map() };
  facts.within(declaration, undefined, () => reader.readAll(node.children.filter((it) => it !== name)));
  reader.frame = frame;
  reader.lastCall = undefined;
}

function assign(reader: Reader, name: string, words: readonly SyntaxNode[], isLocal = false): void {
  const texts = words.map((word) => textOf(reader, word));
  const values = words.map((word) => readValue(reader, word));
  const variable = reader.variable(name, isLocal);
  variable.texts.push(...texts);
  variable.isArgument ||= words.some((word) => isScriptArgument(reader, word));
  variable.shapes.push(...words.map(shapeOf));
  variable.declaration.values?.push(...values);
}

function readAssignment(reader: Reader, node: SyntaxNode, isLocal = false): undefined {
  const [target, value] = [node.child('name'), node.child('value')];
  const name = (target?.child('name') ?? target)?.text ?? '';
  reader.read(target);
  if (value && CODE_VARIABLE.test(name)) readCode(reader, value);
  else assign(reader, name, value ? [value] : [], isLocal);
  if (node.has('+=')) reader.variable(name).texts.push(HOLE);
}

/** `local`, `export` and their kin. With `-f`, they name functions. */
function readDeclaration(reader: Reader, node: SyntaxNode): undefined {
  const { facts } = reader;
  const options = node.children
    .filter(({ text }) => text.startsWith('-'))
    .map(({ text }) => text)
    .join('');
  const isLocal = !node.has('export') && !node.has('readonly') && !options.includes('g');
  const words = node.children.filter(({ text }) => !text.startsWith('-'));
  // Without a name, it lists every function.
  if (/f/i.test(options) && words.length === 0) reader.doubt(node);
  for (const word of words) {
    const name = literalOf(word);
    if (word.type === 'variable_assignment') readAssignment(reader, word, isLocal);
    else if (!name) reader.read(word);
    else if (!/f/i.test(options)) reader.variable(name.text, isLocal);
    else {
      facts.use(UseKind.Read, functionNamed(name.text), name, name.text);
      if (node.has('export') || options.includes('x'))
        facts.addMember(facts.module, inheritedKey(name.text), NOTHING);
    }
    if (!name && /f/i.test(options)) reader.doubt(word);
  }
}

function readBranch(reader: Reader, { children }: SyntaxNode, condition: SyntaxNode | undefined): undefined {
  const { conditions } = reader;
  if (condition) reader.conditions = [...conditions, condition];
  reader.readAll(children);
  reader.conditions = conditions;
}

function noteProse(reader: Reader, node: SyntaxNode): undefined {
  reader.prose.push(
    ...(node.children.length > 0 ? node.children.filter(({ type }) => type.endsWith('_content')) : [node]),
  );
  reader.readAll(node.children);
}

export const definitionHandlers: Handlers = {
  function_definition: readFunction,
  variable_assignment: (reader, node) => readAssignment(reader, node),
  declaration_command: readDeclaration,
  for_statement(reader, node) {
    const name = node.child('variable')?.text ?? '';
    assign(
      reader,
      name,
      node.children.filter(({ field }) => field === 'value'),
    );
    reader.variable(name).texts.push(HOLE);
    reader.read(node.child('body'));
    return undefined;
  },
  if_statement: (reader, node) => readBranch(reader, node, node.child('condition')),
  list: (reader, node) =>
    readBranch(reader, node, node.first?.type === 'function_definition' ? undefined : node.first),
  string: noteProse,
  raw_string: noteProse,
  ansi_c_string: noteProse,
  heredoc_body: noteProse,
  word: noteProse,
};
