/** The rows that say what a list does not hold, and let the user ask for it. */
import type { Doubt, Page } from '../../../server/src/model/protocol';
import { count } from '../text';
import { groupRows, type Row } from './row';

/** These have rows of their own, which can act on them. */
const SHOWN_ELSEWHERE = new Set(['below-min-confidence', 'has-references', 'truncated']);

/** The server's own wording names a command-line flag, which is no help here. */
const UNASKED =
  'A language server has not checked some uncertain calls. One runs only in a trusted workspace.';

/** One closed row for all of an answer's doubts: always there, never in the way. */
export function doubtRows(doubts: Doubt[]): Row[] {
  const shown = doubts.filter(({ code }) => !SHOWN_ELSEWHERE.has(code));
  const messages = [
    ...new Set(shown.map(({ code, message }) => (code === 'precise-available' ? UNASKED : message))),
  ];
  return groupRows(
    {
      key: 'doubts',
      label: count(messages.length, 'doubt'),
      description: 'why this may be incomplete',
      icon: 'info',
      tooltip: ['Why this may be wrong or incomplete', ...messages],
    },
    messages.map((message) => ({ key: message, label: message, icon: 'dash', tooltip: ['', message] })),
  );
}

const PAGE_SIZE = 200;

/** How much of each list the user has asked for. Lists are asked for from their start, so pages never overlap. */
export class Limits {
  private readonly raised = new Map<string, number>();

  of(list: string): number {
    return this.raised.get(list) ?? PAGE_SIZE;
  }

  moreRows(list: string, { shown, total }: Page<unknown>): Row[] {
    if (shown >= total) return [];
    return [
      {
        key: 'more',
        label: 'Load more',
        description: `showing ${shown.toLocaleString('en')} of ${total.toLocaleString('en')}`,
        icon: 'ellipsis',
        action: () => this.raised.set(list, this.of(list) * 2),
      },
    ];
  }
}

/** Whether a view follows guesses below the minimum confidence, which it does only on request. */
export class WeakGuesses {
  private followed = false;

  get minConfidence(): number | undefined {
    return this.followed ? 0 : undefined;
  }

  offerRows(leftOut: number): Row[] {
    if (!leftOut) return [];
    return [
      {
        key: 'weak',
        label: `${leftOut.toLocaleString('en')} left out`,
        description: 'follow weak guesses',
        icon: 'eye-closed',
        tooltip: [
          'Left out',
          'Only guesses below the minimum confidence lead to these. Click to follow them.',
        ],
        action: () => (this.followed = true),
      },
    ];
  }

  undoRows(): Row[] {
    if (!this.followed) return [];
    const action = () => (this.followed = false);
    return [
      {
        key: 'undo-weak',
        label: 'Following weak guesses',
        description: 'leave them out',
        icon: 'eye',
        action,
      },
    ];
  }
}
