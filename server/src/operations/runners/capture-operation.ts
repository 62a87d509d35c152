/** `coverage capture`: finds the runners in use, and writes a kit for each. It runs nothing. */
import path from 'node:path';
import * as z from 'zod';
import { cannotTell, doubtIf } from '../../analysis/outcome';
import { count, someOf } from '../../analysis/words';
import type { Kit } from '../../model/runners';
import { UsageError } from '../../model/session';
import type { Snapshot, SourceFile } from '../../model/snapshot';
import { commonFields } from '../inputs';
import { defineOperation } from '../operation';
import { doubtful, faint, type Line, row, strong } from '../text/view';
import { type Claim, Claims } from './claims';
import { ignoreCaptures, shippedFiles, writeKitFolder } from './kit-folder';
import { projectScript, recipes } from './recipes';
import { commandLine, quoted } from './shell';

interface Request {
  runner?: string;
  out?: string;
  force?: boolean;
}

/** Projects that the tests work on, whose own tests are not the suite's. */
const SAMPLES = /(?:^|\/)(?:(?:test[-_]|__)?fixtures(?:__)?|testdata)\//;

const slashed = (file: string) => file.replaceAll(path.sep, '/');
const between = (from: string, to: string) => slashed(path.relative(from, to));
const runnerIds = ({ languages }: Snapshot) =>
  languages.flatMap((it) => it.runners ?? []).map(({ id }) => id);

/** A path as a shell in the root would name it. */
function shownFrom(root: string, file: string): string {
  const relative = between(root, file);
  return /^\.\.\/|^-/.test(relative) || path.isAbsolute(relative) ? file : relative;
}

function writeKit(claimed: Claim[], claim: Claim, snapshot: Snapshot, claims: Claims, request: Request): Kit {
  const { runner, root } = claim;
  const label = snapshot.roots.length > 1 ? root.label : '';
  const out = slashed(request.out ? path.resolve(request.out, label) : path.join(root.path, '.callscope'));
  const [folder, output] = [`${out}/kits/${runner.id}`, `${out}/coverage/${runner.id}.jsonl`];
  const folders = [...new Set(claimed.map((it) => it.folder))].sort();
  const { parts, image, needs, limits } = runner.kit;
  const facts = {
    runner: runner.id,
    root: shownFrom(root.path, folder) === folder ? root.path : between(folder, root.path),
    folders,
    kit: between(root.path, folder),
    output: between(root.path, output),
    image,
    install: folders.flatMap((it) =>
      runner.kit.install(it, claims.readerOf(root)).map((line) => ({ folder: it, line })),
    ),
  };
  const texts = { ...shippedFiles(parts), ...recipes(facts), 'project.sh': projectScript(facts) };
  const base = request.out ? out : root.path;
  let files;
  try {
    files = writeKitFolder(base, folder, texts, request.force ?? false);
    ignoreCaptures(base, `${out}/coverage`);
  } catch (error) {
    if (!(error instanceof Error && 'code' in error)) throw error;
    throw new UsageError(
      `The kit cannot be written to ${folder}: ${error.message}. --out names another folder.`,
    );
  }
  const script = `${folder}/capture.sh`;
  const display = commandLine('sh', [label ? script : shownFrom(root.path, script)]);
  const command = { program: 'sh', args: [script], folder: root.path, display };
  return {
    runner: runner.id,
    label: runner.label,
    script,
    output,
    command,
    folders,
    granularity: 'test',
    needs,
    limits,
    files,
  };
}

function claimsFor(tests: SourceFile[], claims: Claims, wanted: string | undefined): Claim[] {
  const found = tests.flatMap((file) => claims.of(file) ?? []);
  if (wanted === undefined) return found;
  const isWanted = ({ runner }: Claim) => runner.id === wanted;
  return found.some(isWanted)
    ? found.filter(isWanted)
    : tests.flatMap((file) => claims.of(file, wanted) ?? []).filter(isWanted);
}

function writeKits(snapshot: Snapshot, request: Request) {
  const { runner } = request;
  if (runner !== undefined && !runnerIds(snapshot).includes(runner))
    throw new UsageError(
      `There is no kit for "${runner}". The runners are ${runnerIds(snapshot).join(', ')}.`,
    );
  const claims = new Claims(snapshot);
  const files = [...snapshot.files.values()].filter(({ relativePath }) => !SAMPLES.test(relativePath));
  const tests = files.filter((it) => snapshot.graph.symbolsIn(it.path).some(({ kind }) => kind === 'test'));
  let claimed = claimsFor(tests, claims, runner);
  // The user may know of tests that the graph does not see.
  if (claimed.length === 0 && runner !== undefined) claimed = claimsFor(files, claims, runner);
  const keyOf = (claim: Claim) => `${claim.root.path}\0${claim.runner.id}`;
  const kits = [...new Map(claimed.map((claim) => [keyOf(claim), claim]))]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, claim]) => {
      const own = claimed.filter((it) => keyOf(it) === key);
      return writeKit(own, claim, snapshot, claims, request);
    });
  const unclaimed = runner === undefined ? tests.filter((file) => !claims.of(file)) : [];
  return { kits, unclaimed: unclaimed.map((file) => file.path).sort() };
}

function kitText({ label, command, script, output, folders, needs, limits, files }: Kit): Line[] {
  const shown = (file: string) => (command.display.includes(script) ? file : shownFrom(command.folder, file));
  const kept = files.filter(({ state }) => state === 'kept').length;
  const where = folders.join() === '' ? '' : `in ${someOf(folders.map((it) => it || '.'))}`;
  return [
    row(
      0,
      strong(label),
      faint('one row a test'),
      faint(where),
      doubtful(kept > 0 ? `${count(kept, 'edited file')} kept` : ''),
    ),
    row(1, faint('Run    '), command.display, faint("[the runner's arguments]")),
    row(1, faint('Then   '), `callscope coverage import ${quoted(shown(output))}`),
    row(1, faint('Needs  '), needs),
    row(
      1,
      faint('Recipes'),
      `Dockerfile, github-actions.yml and gitlab-ci.yml in ${shown(path.posix.dirname(script))}`,
    ),
    ...limits.map((limit, at) => row(1, faint(at === 0 ? 'Limits ' : '       '), limit)),
  ];
}

export const coverageCapture = defineOperation({
  name: 'coverage capture',
  description:
    'Write a script that records which test executes which function, with container and CI recipes',
  returns:
    '{kits: {runner, label, script, output, command: {program, args, folder, display}, folders, granularity, needs, limits, files: {file, state}[]}[]}',
  arguments: [],
  writes: true,
  input: z.strictObject({
    runner: z
      .string()
      .min(1)
      .optional()
      .meta({ description: 'Write the kit of this runner alone, even if it is not detected', value: 'name' }),
    out: z
      .string()
      .min(1)
      .optional()
      .describe('The folder for kits and captures (default: .callscope in the root)'),
    force: z.boolean().optional().describe('Also replace the files of a kit that were edited'),
    ...commonFields,
  }),
  gather: async (input, session) => writeKits(session.latest ?? (await session.refresh()), input),
  run(snapshot, { runner }, _session, { kits, unclaimed }) {
    const choice = `--runner chooses one of ${runnerIds(snapshot).join(', ')}`;
    const others = `No known runner was found for the tests in ${someOf(unclaimed)}. ${choice}; for any other, \`coverage import\` reads LCOV with test names.`;
    if (kits.length === 0) {
      if (runner !== undefined)
        return cannotTell('no-runner', `The workspace has no file that ${runner} could run.`);
      return cannotTell(
        'no-runner',
        unclaimed.length > 0 ? others : `No tests were found. ${choice} all the same.`,
      );
    }
    const kept = kits.flatMap(({ files, command }) =>
      files.filter(({ state }) => state === 'kept').map(({ file }) => shownFrom(command.folder, file)),
    );
    const doubts = [
      ...doubtIf(unclaimed.length > 0, 'tests-without-kit', others),
      ...doubtIf(
        kept.length > 0,
        'kit-edited',
        `Left as edited: ${someOf(kept)}. --force replaces what was edited.`,
      ),
    ];
    return { status: 'ok', result: { kits }, confidence: 1, doubts };
  },
  text: ({ kits }) => kits.flatMap((kit, at) => [...(at > 0 ? [''] : []), ...kitText(kit)]),
});
