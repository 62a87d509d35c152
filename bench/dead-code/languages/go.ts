/** Options: `tests`, the arguments of `go test` (`./...`). */
import fs from 'node:fs';
import path from 'node:path';
import { cached } from '../../corpora';
import { newFolder } from '../../processes';
import { camelCase } from '../plants';
import { argumentsIn, output } from '../programs';

const TOOLS = 'v0.54.0';
const EXECUTED_BLOCK = /^(.+):(\d+)\.\d+,\S+ \d+ [1-9]\d*$/gm;

const deadcode = () =>
  cached(`deadcode-${TOOLS}`, (scratch) => {
    const GOBIN = path.join(scratch, 'bin');
    output(scratch, 'go', ['install', `golang.org/x/tools/cmd/deadcode@${TOOLS}`], { env: { GOBIN } });
    return GOBIN;
  });

/** Those of this platform's build, since deadcode sees no others. */
function filesOf(root, field) {
  const format = `{{range .${field}}}{{$.Dir}}/{{.}}\n{{end}}`;
  const paths = output(root, 'go', ['list', '-f', format, './...']).split('\n').filter(Boolean);
  return paths.map((it) => path.relative(root, it));
}

export const go = {
  trace(root, { tests = './...' }) {
    const profile = path.join(newFolder(), 'profile');
    const args = ['test', '-v', '-coverpkg=./...', `-coverprofile=${profile}`, ...argumentsIn(tests)];
    const log = output(root, 'go', args, { codes: [0, 1] });
    if (/^panic: /m.test(log))
      throw new Error(`A test panicked, so its package has no coverage:\n${log.slice(-2000)}`);
    const count = (verdict) => log.match(new RegExp(`^--- ${verdict}`, 'gm'))?.length ?? 0;
    const module = output(root, 'go', ['list', '-m']).trim();
    const blocks = fs.existsSync(profile)
      ? [...fs.readFileSync(profile, 'utf8').matchAll(EXECUTED_BLOCK)]
      : [];
    return {
      summary: `${count('PASS')} passed, ${count('FAIL')} failed`,
      executed: blocks.map(([, file, line]) => ({ file: path.relative(module, file), line: Number(line) })),
    };
  },

  outline(root) {
    const sources = filesOf(root, 'GoFiles');
    const input = [...sources, ...filesOf(root, 'TestGoFiles'), ...filesOf(root, 'XTestGoFiles')].join('\n');
    const definitions = JSON.parse(
      output(root, 'go', ['run', path.join(__dirname, 'go_outline.go')], { input }),
    );
    const slots = definitions
      .filter(({ file }) => sources.includes(file))
      .map(({ file, end, receiver, package: name }) => ({
        file,
        after: end,
        owner: receiver,
        isApi: name !== 'main' && !/(^|\/)internal\//.test(file) && /^\*?[A-Z]/.test(receiver ?? 'Function'),
      }));
    return { definitions, slots };
  },

  verify: (root) => output(root, 'go', ['build', './...']),

  /** A library has no `main`, so its tests are the only roots that deadcode can be given. */
  peers(root) {
    const packages =
      JSON.parse(output(root, path.join(deadcode(), 'deadcode'), ['-test', '-json', './...'])) ?? [];
    return {
      deadcode: packages
        .flatMap(({ Funcs }) => Funcs)
        .map(({ Name, Position }) => ({
          file: path.relative(root, path.resolve(root, Position.File)),
          line: Position.Line,
          name: Name.split('.').at(-1),
        })),
    };
  },

  scopeOf: (file) => path.dirname(file),
  isPrivateName: (name) => /^[a-z]\w{4,}$/.test(name),
  spell: (words, { isPrivate }) => camelCase(words, !isPrivate),
  bodies: [
    'var result []string\nfor _, item := range items {\n\tif item != "" {\n\t\tresult = append(result, item)\n\t}\n}',
    'result := make([]string, len(items))\ncopy(result, items)',
    'seen, result := map[string]bool{}, items[:0]\nfor _, item := range items {\n\tif !seen[item] {\n\t\tseen[item] = true\n\t\tresult = append(result, item)\n\t}\n}',
  ],
  write({ name, callee, slot: { owner }, body }) {
    const call = callee ? `if depth > 0 {\n\treturn ${owner ? 'r.' : ''}${callee}(result, depth-1)\n}\n` : '';
    const code = `${body}\n${call}return result`.replaceAll(/^/gm, '\t');
    return `func ${owner ? `(r ${owner}) ` : ''}${name}(items []string, depth int) []string {\n${code}\n}`;
  },
};
