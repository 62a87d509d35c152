/** mypy's daemon as truth. */
import path from 'node:path';
import { output } from '../../dead-code/programs';

const FLAGS = ['--config-file=', '--check-untyped-defs', '--show-error-end', '--ignore-missing-imports'];
const ERROR = /^(.+?):(\d+):\d+:(\d+):\d+: error: (.*)$/gm;

export function python(root, { source = 'src', tests = 'tests' }) {
  const listed = (folder) =>
    output(root, 'git', ['ls-files', `${folder}/*.py`])
      .split('\n')
      .filter(Boolean);
  // Folders of tests may repeat a module's name, which mypy refuses.
  const files = [...listed(source), ...listed(tests).filter((file) => path.dirname(file) === tests)];
  const daemon = (...args) =>
    output(root, 'dmypy', ['--status-file', path.join(root, '../dmypy.json'), ...args], { codes: [0, 1, 2] });
  daemon('start', '--timeout', '300', '--', ...FLAGS, `--cache-dir=${path.join(root, '../mypy')}`);
  return {
    required: 'planted: int',
    placeholder: 'pass',
    kinds: ['require', 'drop', 'rename', 'delete', 'rename-parameter', 'keyword-only', 'positional-only'],
    files,
    definitions: () =>
      JSON.parse(output(root, 'python3', [path.join(__dirname, 'definitions.py'), ...listed(source)])),
    async errors() {
      const report = daemon('check', ...files);
      if (!/^(?:Found \d+ error|Success)/m.test(report)) throw new Error(`mypy gave no verdict: ${report}`);
      return [...report.matchAll(ERROR)].map(([, file, line, endLine, message]) => ({
        file,
        line: Number(line),
        endLine: Number(endLine),
        message,
        isImport: message.startsWith('Module '),
      }));
    },
    close: () => daemon('stop'),
  };
}
