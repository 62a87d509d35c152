import type { EditorStatus, Progress, ServerStatus } from '../../server/src/model/protocol';
import { count } from './text';

export interface StatusText {
  /** With the status bar's `$(icon)` syntax. */
  text: string;
  /** Sentences of plain text. */
  details: string[];
  failed?: boolean;
}

const phases: Record<Exclude<Progress['phase'], 'idle'>, string> = {
  scanning: 'finding files',
  parsing: 'reading',
  linking: 'linking',
  asking: 'checking calls',
  analysing: 'analysing',
  consulting: 'asking the model',
  downloading: 'downloading the model',
  embedding: 'preparing search',
};

export function describeStatus(status: EditorStatus | 'starting' | 'stopped'): StatusText {
  if (status === 'starting') return { text: '$(sync~spin) Callscope', details: ['Starting.'] };
  if (status === 'stopped') {
    return { text: '$(error) Callscope: stopped', details: ['The server is not running.'], failed: true };
  }
  if (status.error) return { text: '$(error) Callscope: no index', details: [status.error], failed: true };
  return { text: headline(status), details: details(status) };
}

function headline({ progress: { phase, done, total }, trusted, servers }: EditorStatus): string {
  if (phase !== 'idle') {
    const share = total ? ` ${Math.floor((100 * done) / total)}%` : '';
    return `$(sync~spin) Callscope: ${phases[phase]}${share}`;
  }
  if (!trusted) return '$(shield) Callscope: syntax only';
  return servers.some(({ state }) => state === 'failed')
    ? '$(warning) Callscope'
    : '$(type-hierarchy-sub) Callscope';
}

function details({ revision, files, skipped, partlyParsed, trusted, servers }: EditorStatus): string[] {
  const counts = [
    `${count(files, 'file')} indexed`,
    ...(skipped ? [`${skipped} skipped`] : []),
    ...(partlyParsed ? [`${partlyParsed} only partly read`] : []),
  ];
  const untrusted =
    'This workspace is not trusted, so Callscope works from syntax alone and more calls stay uncertain.';
  return [
    revision ? `${counts.join(', ')}.` : 'Building the index.',
    ...(trusted ? servers.map(describeServer) : [untrusted]),
  ];
}

function describeServer({ name, state, detail, install }: ServerStatus): string {
  const cause = detail ? ` ${detail}` : '';
  return `${name}: ${state}.${cause}${state === 'missing' ? ` ${install}` : ''}`;
}
