import assert from 'node:assert/strict';
import { agentTools, queryable } from '../../../server/src/operations/agent-tools';
import { flagOf } from '../../../server/src/operations/inputs';
import { env, run } from '../../../server/test/cli/harness';
import { withEditor } from '../../../server/test/lsp/harness';
import { withMcp } from '../../../server/test/mcp/harness';
import { QUESTIONS, talkativeWorkspace } from '../support/every-question';
import { withSample } from '../support/sample';

function commandLine(name, input) {
  const positional = queryable.find((it) => it.name === name).arguments;
  const text = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
  const flags = Object.entries(input).filter(([field]) => !positional.includes(field));
  return [
    ...name.split(' '),
    ...positional.filter((field) => field in input).map((field) => text(input[field])),
    ...flags.flatMap(([field, value]) => [flagOf(field), text(value)]),
  ];
}

/** Its own tool if it has one, and `callscope_query` always. */
function toolCalls(operation, input) {
  const own = agentTools.find(({ name }) => name === `callscope_${operation.replace('-', '_')}`);
  return [...(own ? [[own.name, input]] : []), ['callscope_query', { operation, input }]];
}

/** Each surface has its own reason for starting no language server, and agents have fields where people have flags. */
const REASONS =
  /--precise starts it|the MCP server was started without --precise|callscope\.precise\.enabled is off/g;
const common = (text) =>
  text
    .replace(REASONS, 'REASON')
    // Each has its own copy of the program, and its own cache.
    .replace(/^ +\S+(?=[\\/]dist[\\/]servers)|(?<=^Cache\n).*/gm, '')
    .replace(/--min-confidence\b/g, 'minConfidence')
    .replace(/--(limit|offset|depth|scope|budget)\b/g, '$1')
    .trimEnd();

describe('the command line, the language server, the MCP server and the Copilot tools', function () {
  this.timeout(5 * 60_000);
  const { root, capture, edit } = talkativeWorkspace();
  const where = ['--root', root, '--trust'];
  const printed = new Map();
  const cli = ([name, input], ...flags) => run([...commandLine(name, input), ...where, ...flags]).stdout;

  before(() => {
    assert.equal(run(['coverage', 'import', capture, '--root', root]).status, 0);
    edit();
    for (const question of QUESTIONS) printed.set(question, cli(question));
  });

  /** Every difference at once, since one cause often has several. */
  async function assertRepliesMatch(call) {
    const [replies, expected] = [{}, {}];
    for (const question of QUESTIONS) {
      for (const [tool, input] of toolCalls(...question)) {
        const key = `${tool} ${JSON.stringify(input)}`;
        replies[key] = common(await call(tool, input));
        expected[key] = common(printed.get(question));
      }
    }
    assert.deepEqual(replies, expected);
  }

  it('are asked every read-only operation of the catalogue', () => {
    assert.deepEqual(new Set(QUESTIONS.map(([name]) => name)), new Set(queryable.map(({ name }) => name)));
  });

  it('get the right answers from the command line', () => {
    const wrong = QUESTIONS.filter((question) => !question[2].test(printed.get(question)));
    assert.deepEqual(
      wrong.map((question) => printed.get(question)),
      [],
    );
  });

  it('get the same Answers from the language server', () =>
    withEditor(
      root,
      { initializationOptions: { trusted: true, settings: { precise: { enabled: false } } } },
      async (editor) => {
        const [answers, expected] = [{}, {}];
        for (const question of QUESTIONS) {
          const [name, input] = question;
          const key = `${name} ${JSON.stringify(input)}`;
          const answer = await editor.request(`callscope/${name.replace(' ', '/')}`, input);
          answers[key] = JSON.parse(common(JSON.stringify(answer)));
          expected[key] = JSON.parse(common(cli(question, '--json')));
        }
        assert.deepEqual(answers, expected);
        const { rows } = (await editor.request('callscope/export')).result;
        const exported = run(['export', '--root', root]).stdout.split('\n').slice(0, -2);
        assert.deepEqual(
          rows.map((row) => JSON.stringify(row)),
          exported,
        );
      },
    ));

  it('get the same text from the MCP server', () =>
    withMcp(where, (call) => assertRepliesMatch(async (...args) => (await call(...args)).text)));

  describe('in the workbench', () => {
    let editor;
    withSample((workbench) => (editor = workbench), {
      makeFolder: () => root,
      dataDir: env.CALLSCOPE_DATA_DIR,
      settings: { 'callscope.precise.enabled': false },
    });

    it('get the same text from the Copilot tools', () =>
      assertRepliesMatch((tool, input) => editor.invoke(tool, input).catch(({ message }) => message)));
  });
});
