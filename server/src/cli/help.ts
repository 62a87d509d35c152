/** How `--help` presents the commands. */
import type { Command } from 'commander';

export const EXAMPLES = `
Examples:
  callscope overview
  callscope callers Cart.total
  callscope impact src/cart.ts:42 --precise
  callscope review --base main
  callscope help dead-code

A <symbol> is a name, a qualified name, path:line, or an id.
Exit codes: 0 answered; 1 findings, with --check; 2 wrong usage, or no answer;
3 failure.`;

/** What the help calls a flag's value, where `n` or `path` would mislead. A field's `meta({ value })` comes first. */
export const VALUE_NAMES: Partial<Record<string, string>> = {
  revision: 'ref',
  base: 'ref',
  target: 'symbol',
  useful: 'ids',
  wrong: 'ids',
  containing: 'text',
  baseline: 'file',
  budget: 'bytes',
  wait: 'seconds',
};

const GROUPS: Record<string, string> = {
  'Find code:': 'find search outline',
  'Follow calls:': 'callers callees references implementations path impact',
  'Check a change:': 'review tests companions verify feedback',
  'Find problems:': 'dead-code why-live scan similar holes',
  'See the structure:': 'overview modules explore report routes tables',
  'Learn what the tests run:': 'coverage gaps risk co-run modes',
  'Editors and agents:': 'lsp mcp setup-agent hook',
  'The index:': 'status doctor index export scip',
};

/** A command of two words is in no catalogue by its first alone. */
const PARENTS: Partial<Record<string, string>> = {
  coverage: 'Capture, import, compare and audit per-test coverage',
  scip: 'Import or forget a SCIP index, which settles uncertain calls',
};

function termOf(command: Command): string {
  const usage = command.registeredArguments.map((it) => (it.required ? `<${it.name()}>` : `[${it.name()}]`));
  return [command.name(), ...(command.commands.length > 0 ? ['<command>'] : usage)].join(' ');
}

/** A list gives each description as far as a colon or semicolon; the command's own help has all of it. */
const summaryOf = (command: Command): string => command.description().replace(/(?<=.{20})[:;] .*/, '');

export function groupCommands(program: Command): void {
  const grouped = Object.entries(GROUPS).map(([heading, names]) => ({
    heading,
    commands: names.split(' ').flatMap((name) => program.commands.filter((it) => it.name() === name)),
  }));
  const listing = { subcommandTerm: termOf, subcommandDescription: summaryOf };
  for (const command of program.commands) {
    const description = PARENTS[command.name()];
    if (description) command.description(description).configureHelp(listing);
  }
  program.configureHelp({
    ...listing,
    groupItems<Item>(_declared: Item[], visible: Item[], headingOf: (item: Item) => string) {
      const groups = new Map<string, Item[]>();
      const listed = grouped.flatMap(({ commands }): unknown[] => commands);
      const rank = (item: Item) => (listed.includes(item) ? listed.indexOf(item) : listed.length);
      for (const item of visible.toSorted((a, b) => rank(a) - rank(b)))
        groups.set(headingOf(item), [...(groups.get(headingOf(item)) ?? []), item]);
      return groups;
    },
  });
  for (const { heading, commands } of grouped) for (const command of commands) command.helpGroup(heading);
  program.commandsGroup('Help:').helpCommand('help [command]', "Show a command's arguments and flags");
}
