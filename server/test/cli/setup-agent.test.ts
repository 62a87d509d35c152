import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'jsonc-parser';
import { folderWith, writeFiles } from '../support/folders';
import { git, repositoryWith } from '../support/git';
import { env, run } from './harness';

const SHOP = {
  'price.py': 'def price(item):\n    return item.cost\n\n\ndef unused():\n    return 0\n',
  'cart.py': 'from price import price\n\n\ndef total(items):\n    return sum(price(it) for it in items)\n',
};
const installed = { ...env, PATH: `${folderWith({ callscope: '' })}${path.delimiter}${env.PATH}` };
const setup = (root, ...args) => run(['setup-agent', ...args, '--root', root], { env: installed });
const read = (root, file) => fs.readFileSync(path.join(root, file), 'utf8');

describe('setup-agent', () => {
  it('prints a configuration that suits every clone, and writes nothing', () => {
    const root = repositoryWith(SHOP);
    const { files } = JSON.parse(setup(root, '--json').stdout).result;
    assert.deepEqual(
      files.map((it) => it.file),
      ['.mcp.json', '.cursor/mcp.json', '.codex/config.toml'],
    );
    assert.deepEqual(JSON.parse(files[0].text), {
      mcpServers: { callscope: { command: 'callscope', args: ['mcp'] } },
    });
    assert.deepEqual(JSON.parse(files[1].text).mcpServers.callscope.args, [
      'mcp',
      '--root',
      '${workspaceFolder}',
    ]);
    assert.equal(files[2].text, '[mcp_servers.callscope]\ncommand = "callscope"\nargs = [ "mcp" ]\n');
    assert.equal(git(root, 'status', '--porcelain'), '');
  });

  it('keeps what the files hold, and adds nothing twice', () => {
    const theirs = { matcher: 'Bash', hooks: [{ type: 'command', command: 'guard' }] };
    const root = repositoryWith({
      ...SHOP,
      '.mcp.json': '\uFEFF{\r\n\t// ours\r\n\t"mcpServers": {\r\n\t\t"db": {"command": "db"}\r\n\t}\r\n}\r\n',
      '.claude/settings.json': JSON.stringify({ model: 'x', hooks: { PreToolUse: [theirs] } }, null, 2),
      '.codex/config.toml': '# ours\nmodel = "x"',
    });
    const outcomes = (agent) =>
      JSON.parse(setup(root, agent, '--hooks', '--write', '--json').stdout).result.files.map(
        (it) => it.outcome,
      );
    assert.deepEqual(outcomes('claude-code'), ['extended', 'extended']);
    assert.deepEqual(outcomes('codex'), ['extended', 'created']);
    for (const agent of ['claude-code', 'codex']) assert.deepEqual(outcomes(agent), ['kept', 'kept']);

    const mcp = read(root, '.mcp.json');
    assert.ok(mcp.startsWith('\uFEFF{\r\n\t// ours\r\n'));
    assert.doesNotMatch(mcp, /[^\r]\n/);
    assert.deepEqual(Object.keys(parse(mcp.slice(1)).mcpServers), ['db', 'callscope']);
    const ours = {
      matcher: 'Edit|MultiEdit|Write',
      hooks: [{ type: 'command', command: 'callscope hook', timeout: 120 }],
    };
    assert.deepEqual(JSON.parse(read(root, '.claude/settings.json')), {
      model: 'x',
      hooks: { PreToolUse: [theirs, ours], PostToolUse: [ours] },
    });
    assert.ok(
      read(root, '.codex/config.toml').startsWith('# ours\nmodel = "x"\n\n[mcp_servers.callscope]\n'),
    );
  });

  it("takes no other tool's hook for its own, and keeps a file's permissions", () => {
    const hookOf = (command) => [{ hooks: [{ type: 'command', command }] }];
    const hooks = { PreToolUse: hookOf('node lint/cli.js hook'), PostToolUse: hookOf('npx callscope hook') };
    const root = repositoryWith({ ...SHOP, '.claude/settings.json': JSON.stringify({ hooks }) });
    const file = path.join(root, '.claude/settings.json');
    fs.chmodSync(file, 0o666);
    setup(root, 'claude-code', '--hooks', '--write');
    assert.deepEqual(
      Object.values(JSON.parse(read(root, '.claude/settings.json')).hooks).map((list) =>
        list.map((it) => it.hooks[0].command),
      ),
      [['node lint/cli.js hook', 'callscope hook'], ['npx callscope hook']],
    );
    assert.equal(fs.statSync(file).mode & 0o777, 0o666);
  });

  it('writes nothing when a file is broken or is a link', () => {
    const root = repositoryWith({
      ...SHOP,
      '.claude/settings.json': '{"hooks": []}',
      '.codex/config.toml': 'mcp_servers = {}',
    });
    const elsewhere = folderWith();
    fs.symlinkSync(elsewhere, path.join(root, '.cursor'));
    for (const [agent, cause] of [
      ['claude-code', '"hooks" in .claude/settings.json is not an object'],
      ['codex', '"mcp_servers" in .codex/config.toml is written inline'],
      ['cursor', '.cursor is a link'],
    ]) {
      const { status, stderr } = setup(root, agent, '--hooks', '--write');
      assert.equal(status, 2);
      assert.ok(stderr.includes(`Nothing was written: ${cause}`), stderr);
    }
    assert.equal(git(root, 'status', '--porcelain'), '?? .cursor\n');
    assert.deepEqual(fs.readdirSync(elsewhere), []);
    assert.match(setup(root, '--write').stderr, /--write needs an agent/);
  });

  it('quotes a root that is no repository', () => {
    const root = path.join(folderWith({ "it's $HOME/a.py": '' }), "it's $HOME");
    const { files } = JSON.parse(setup(root, 'codex', '--hooks', '--json').stdout).result;
    assert.equal(
      JSON.parse(files[1].text).hooks.PreToolUse[0].hooks[0].command,
      `callscope hook --root '${path.dirname(root)}/it'\\''s $HOME'`,
    );
  });
});

describe('the hook', () => {
  const hook = (root, name, tool) =>
    run(['hook'], {
      cwd: root,
      input: JSON.stringify({ hook_event_name: name, cwd: root, tool_input: tool }),
    });
  const contextOf = ({ stdout }) => JSON.parse(stdout).hookSpecificOutput.additionalContext;

  it('tells what depends on the function that an edit touches, and on no other', () => {
    const root = repositoryWith(SHOP);
    const file_path = path.join(root, 'price.py');
    const edit = hook(root, 'PreToolUse', { file_path, old_string: 'item.cost', new_string: 'item.net' });
    assert.deepEqual(Object.keys(JSON.parse(edit.stdout).hookSpecificOutput), [
      'hookEventName',
      'additionalContext',
    ]);
    assert.match(contextOf(edit), /^price {2}function {2}price\.py:1$[^]*^ {2}total {2}cart\.py:5$/m);
    const patch = (lines) => ({
      command: `*** Begin Patch\n*** Update File: price.py\n@@\n${lines}\n*** End Patch`,
    });
    assert.equal(
      contextOf(hook(root, 'PreToolUse', patch(' def price(item):\n-    return item.cost\n+    return 1'))),
      contextOf(edit),
    );
    assert.equal(
      hook(root, 'PreToolUse', patch('     return item.cost\n \n \n-def unused():\n+def spare():')).stdout,
      '',
    );
    assert.equal(hook(root, 'PreToolUse', { file_path: path.join(root, 'new.py'), content: '' }).stdout, '');
  });

  it("tells what an edit broke, in each agent's form, and is otherwise silent", () => {
    const root = repositoryWith(SHOP);
    assert.equal(hook(root, 'PostToolUse', {}).stdout, '');
    writeFiles(root, { 'price.py': SHOP['price.py'].replace('(item)', '(item, tax)') });
    const context = contextOf(hook(root, 'PostToolUse', {}));
    assert.match(context, /leave 1 place to mend\.\n {2}cart\.py:5 .*tax/);
    assert.deepEqual(JSON.parse(hook(root, 'postToolUse', {}).stdout), { additional_context: context });
  });

  it('never exits with the code that refuses an edit', () => {
    const { status, stderr } = run(['hook'], { cwd: folderWith(), input: 'nonsense' });
    assert.equal(status, 3);
    assert.match(stderr, /as JSON, on standard input/);
  });
});
