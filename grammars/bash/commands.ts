/** Commands: calls of functions, of other scripts and of outside programs, and the built-ins that run their arguments. */
import type { Argument } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { ANY_COUNT, UseKind } from '../../server/src/model/facts';
import { callLater, readCode, readComputedCommand, readValue, shapeOf, useFixedPart } from './names';
import { functionNamed, type Handlers, type Reader } from './reader';
import { readRun, readSource } from './scripts';
import { HOLE, literalOf } from './texts';

type Builtin = (reader: Reader, args: readonly SyntaxNode[]) => void;

const setOf = (names: string): ReadonlySet<string> => new Set(names.trim().split(/\s+/));

/** Their arguments are no functions. */
const PLAIN = setOf(`
  echo printf cd pushd popd read exit return shift set shopt test [ getopts wait kill let hash ulimit umask cat cp mv rm
  ln ls mkdir rmdir touch chmod chown grep sed awk cut tr sort uniq head tail wc tar curl wget git docker kubectl helm
  make npm yarn pip go cargo gem bundle apt apt-get yum dnf apk brew systemctl service aws gcloud az terraform jq
`);

const isOption = ({ text }: SyntaxNode): boolean => /^[-+!]/.test(text);

function afterOptions(args: readonly SyntaxNode[]): readonly SyntaxNode[] {
  const first = args.findIndex((it) => !isOption(it) && it.type !== 'number' && !/^\w+=/.test(it.text));
  return first < 0 ? [] : args.slice(first);
}

const readShell: Builtin = (reader, args) => {
  const [first, ...rest] = afterOptions(args);
  if (first && args.some(({ text }) => /^-[a-z]*c[a-z]*$/.test(text))) {
    readCode(reader, first);
    reader.readAll(rest);
    return;
  }
  if (first) readRun(reader, first, true);
  reader.readAll(args);
};

/** For what starts another program, and so cannot run a function. */
const readProgram: Builtin = (reader, args) => {
  const words = afterOptions(args);
  reader.readAll(args.slice(0, args.length - words.length));
  const name = literalOf(words[0])?.text ?? '';
  if (BUILTINS.has(name)) readWords(reader, words);
  else {
    if (words[0]) readRun(reader, words[0]);
    reader.readAll(words);
  }
};

const readSourced =
  (isBeside: boolean): Builtin =>
  (reader, args) => {
    readSource(
      reader,
      args.find((it) => it.text !== '--'),
      isBeside,
    );
    reader.readAll(args);
  };

const readCompletion: Builtin = (reader, args) => {
  for (const [at, word] of args.entries()) {
    const name = /^-\w*[FC]$/.test(args[at - 1]?.text ?? '') ? literalOf(word) : undefined;
    if (name) callLater(reader, name.text, name);
    else reader.read(word);
  }
};

const readCommandAfterOptions: Builtin = (reader, args) => readWords(reader, afterOptions(args));

const readEval: Builtin = (reader, [first, ...rest]) => {
  if (first?.type === 'word') {
    readWords(reader, [first, ...rest]);
    return;
  }
  if (first) {
    reader.doubt(first);
    readCode(reader, first);
  }
  reader.readAll(rest);
};

const readTrap: Builtin = (reader, args) => {
  const [code] = afterOptions(args);
  if (code && !args.some(({ text }) => text === '-' || text === '-p')) readCode(reader, code);
};

/** `alias name=code` and `bind -x 'keys: code'`. */
const readBinding: Builtin = (reader, args) => {
  for (const word of args) {
    const [before = '', name] = /^.*?[=:]["' ]*([A-Za-z_][\w:.-]*)/.exec(word.text) ?? [];
    if (name) callLater(reader, name, { start: word.start + before.length - name.length, end: word.end });
    reader.read(word);
  }
};

const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  Object.entries({
    'source .': readSourced(false),
    'bash sh dash zsh ksh bats': readShell,
    'exec env nohup sudo nice timeout xargs command builtin': readProgram,
    'time coproc': readCommandAfterOptions,
    'complete compgen': readCompletion,
    'alias bind': readBinding,
    eval: readEval,
    trap: readTrap,
  }).flatMap(([names, builtin]) => names.split(' ').map((name): [string, Builtin] => [name, builtin])),
);
/** The functions that Bats gives its tests. */
const OF_BATS = new Map([
  ['load', readSourced(true)],
  ['run', readCommandAfterOptions],
]);

function readArguments(reader: Reader, args: readonly SyntaxNode[], passed: Argument[]): void {
  for (const word of args) {
    const shape = shapeOf(word);
    if (shape.endsWith(HOLE) && /^\w[\w:-]*[_:]$/.test(shape.slice(0, -1))) useFixedPart(reader, shape, word);
    passed.push({ value: readValue(reader, word), position: 0 });
  }
}

function readWords(reader: Reader, [word, ...args]: readonly SyntaxNode[]): void {
  if (!word) return;
  const name = literalOf(word);
  const program = name?.text.replace(/^\/(?:usr\/)?bin\//, '') ?? '';
  if (!reader.frame && reader.functions.has(program)) reader.lastCall = program;
  const builtin = BUILTINS.get(program) ?? (reader.isBats ? OF_BATS.get(program) : undefined);
  const passed: Argument[] = [];
  if (name && (builtin ?? !name.text.includes('/'))) {
    reader.facts.use(UseKind.Call, functionNamed(name.text), name, name.text, ANY_COUNT, passed);
  } else {
    reader.read(word);
    if (!readRun(reader, word)) readComputedCommand(reader, word);
  }
  if (builtin) builtin(reader, args);
  else if (PLAIN.has(program) && !reader.functions.has(program)) reader.readAll(args);
  else readArguments(reader, args, passed);
}

export const commandHandlers: Handlers = {
  command(reader, { children }) {
    const isWord = ({ field }: SyntaxNode): boolean => field === 'name' || field === 'argument';
    const { text } = reader.facts.tree;
    // Where the grammar has joined two lines, a command has become an argument.
    const joined = children.find(
      (it, at) => at > 0 && /(?<!\\\r?)\n/.test(text.slice(children[at - 1]?.end, it.start + 1)),
    );
    if (joined) reader.doubt(joined);
    reader.readAll(children.filter((it) => !isWord(it)));
    readWords(reader, children.filter(isWord));
    return undefined;
  },
};
