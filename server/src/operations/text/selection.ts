import { count, grouped, shortened } from '../../analysis/words';
import type { TestCommand } from '../../model/runners';
import type {
  AuditResult,
  Basis,
  Cause,
  ObservedTest,
  SelectedTest,
  TestsResult,
} from '../../model/selection';
import { beliefNote, faint, type Line, row, section, type Span, strong, type View } from './view';

/** More than this would crowd the tests out of a screen, and out of an agent's reply. */
const MOST_COMMAND_TEXT = 2500;

export const isTooLongToShow = (commands: readonly TestCommand[]): boolean =>
  commands.reduce((sum, { display }) => sum + display.length, 0) > MOST_COMMAND_TEXT;

const TITLES: Record<Basis, string> = {
  both: 'Observed, and statically reaching',
  observed: 'Observed only',
  static: 'Statically reaching only',
};

const NOTES: Partial<Record<Cause, string>> = {
  uses: 'runs code that uses it',
  'set-up': 'shares set-up that ran it',
  loads: 'it runs when a file loads',
  'could-reach': 'did not run it in the capture',
  configuration: 'configuration changed',
};

export function testRow(test: ObservedTest | SelectedTest, view: View, ...notes: Span[]): Line {
  const { testId, file, line = 1, name } = test;
  const title = test.perFile
    ? '(all its tests)'
    : shortened(testId?.replace(/^.*?::/, '') ?? test.qualifiedName ?? name, 120);
  const place = file === undefined ? '' : view.place({ root: test.root, file, line, column: 1 });
  return row(1, title, place, ...notes);
}

function selectedRow(test: SelectedTest, view: View, isChange: boolean): Line {
  const { cause } = test;
  // A test that surely calls the code needs no other reason.
  if (cause === 'loads' && test.certain) return testRow(test, view);
  const note = cause === 'itself' && isChange ? 'new or edited' : (NOTES[cause] ?? '');
  return testRow(test, view, faint(note), ...(cause === 'configuration' ? [] : [beliefNote(test)]));
}

function commandLines({ commands, fileCommands }: TestsResult): Line[] {
  const rows = (of: readonly TestCommand[]) => of.map(({ display }) => row(1, display));
  if (!fileCommands) return section('Run them', rows(commands));
  const exact = faint('The exact command is too long to show here; --commands prints it.');
  return isTooLongToShow(fileCommands)
    ? ['', exact]
    : section('Run their files', [...rows(fileCommands), row(1, exact)]);
}

export function testsText(result: TestsResult, view: View): Line[] {
  const { symbol, change, tests, counts, suite, coverage } = result;
  const since = change?.base === undefined ? '' : ` since ${change.base.slice(0, 10)}`;
  if (change?.files === 0) return [`Nothing has changed${since}.`];
  const split = coverage
    ? `: ${grouped(counts.both)} observed and reaching, ${grouped(counts.observed)} observed only, ${grouped(counts.static)} reaching only`
    : ', by the call graph alone';
  return [
    symbol ? view.heading(symbol) : strong(`${count(change?.files ?? 0, 'file')} changed${since}`),
    `${grouped(tests.total)} of ${count(suite, 'test')} to run${tests.total > 0 ? split : ''}`,
    ...commandLines(result),
    ...Object.entries(TITLES).flatMap(([basis, title]) =>
      section(
        coverage ? title : 'Statically reaching',
        tests.items.filter((it) => it.basis === basis).map((it) => selectedRow(it, view, !symbol)),
      ),
    ),
  ];
}

export function auditText(result: AuditResult, view: View): Line[] {
  const { tests, functions, executed, found, reached, recall, overReach, absent, byLinks, misses } = result;
  const each = (pairs: number) => grouped(Math.round(pairs / tests));
  const lacked = absent.tests + absent.functions;
  return [
    strong(`Recall ${recall.toFixed(4)}, over-reach ${overReach.toFixed(1)}×`),
    `${count(tests, 'test')} executed ${count(executed, 'function')} between them, counting repeats, and the graph reaches ${grouped(found)} of those.`,
    `On average a test executes ${each(executed)} and reaches ${each(reached)} of ${count(functions, 'function')}.`,
    ...(lacked > 0
      ? [`For ${grouped(lacked)} of the misses, the graph lacks the test or the function.`]
      : []),
    ...section('As links are added', [
      row(1, faint(`${''.padEnd(12)}  recall  over-reach`)),
      ...byLinks.map((it, at) =>
        row(
          1,
          `${at > 0 ? '+ ' : ''}${it.links}`.padEnd(12),
          it.recall.toFixed(4),
          `${it.overReach.toFixed(1)}×`.padStart(10),
        ),
      ),
    ]),
    ...section(
      'Executed, and not reached',
      misses.items.map(({ id, symbol, tests: by, example }) =>
        row(
          1,
          symbol ? view.name(symbol) : shortened(id, 120),
          symbol ? view.place(symbol) : 'not in the graph',
          faint(`${count(by, 'test')}${by > 1 ? ', such as' : ':'} ${shortened(example, 120)}`),
        ),
      ),
    ),
  ];
}
