/** Options: `python`, an interpreter with pytest and the project's dependencies; `tests`; `source` (`src`). */
import fs from 'node:fs';
import path from 'node:path';
import { cached } from '../../corpora';
import { newFolder } from '../../processes';
import { argumentsIn, output } from '../programs';

const VULTURE = '2.16';
const FINDING = /^(.+?):(\d+): unused (?:function|method|class|property) '(\w+)'/gm;

const vulture = () =>
  cached(`vulture-${VULTURE}`, (scratch) => {
    output(scratch, 'python3', ['-m', 'pip', 'install', '-q', '--target', 'lib', `vulture==${VULTURE}`]);
    return path.join(scratch, 'lib');
  });

/** Of the whole project, tests included, at the lowest confidence: above 60% it reports no function. */
function vultureFindings(root, ...flags) {
  const options = { codes: [0, 3], env: { PYTHONPATH: vulture() } };
  const text = output(root, 'python3', ['-m', 'vulture', '.', ...flags], options);
  return [...text.matchAll(FINDING)].map(([, file, line, name]) => ({ file, line: Number(line), name }));
}

export const python = {
  trace(root, { python = 'python3', tests = '' }) {
    const file = path.join(newFolder(), 'executed.json');
    const env = { PYTHONPATH: [path.join(root, 'src'), root].join(path.delimiter) };
    const args = [path.join(__dirname, 'python_trace.py'), file, '-q', ...argumentsIn(tests)];
    const summary = output(root, python, args, { codes: [0, 1], env })
      .trim()
      .split('\n')
      .at(-1);
    if (!fs.existsSync(file)) throw new Error(`${python} could not run pytest. Is it installed?`);
    return {
      summary: summary.replace(/ in [\d.]+s.*/, ''),
      executed: JSON.parse(fs.readFileSync(file, 'utf8')),
    };
  },

  outline: (root, { python = 'python3', source = 'src' }) =>
    JSON.parse(output(root, python, [path.join(__dirname, 'python_outline.py'), source])),

  /** Tuned, it is told to pass over what frameworks and visitors call, as its manual advises. */
  peers: (root) => ({
    vulture: vultureFindings(root),
    'vulture, tuned': vultureFindings(root, '--ignore-decorators', '@*', '--ignore-names', 'visit_*'),
  }),

  scopeOf: (file) => file,
  isPrivateName: (name) => /^_[a-z]\w{3,}$/.test(name),
  spell: (words, { isPrivate }) => (isPrivate ? '_' : '') + words.join('_'),
  bodies: [
    'result = [item.strip() for item in items if item]',
    'result = []\nfor item in items:\n    key, _, value = item.partition("=")\n    result.append(value or key)',
    'try:\n    result = sorted(items, key=len)\nexcept TypeError:\n    result = list(items)',
    'seen = {}\nfor item in items:\n    seen[item] = seen.get(item, 0) + 1\nresult = [*seen]',
  ],
  write({ name, callee, isMethod, body }) {
    const call = callee
      ? `if depth > 0:\n    return ${isMethod ? 'self.' : ''}${callee}(result, depth - 1)\n`
      : '';
    const code = `${body}\n${call}return result`.replaceAll(/^/gm, '    ');
    return `def ${name}(${isMethod ? 'self, ' : ''}items, depth=1):\n${code}`;
  },
};
