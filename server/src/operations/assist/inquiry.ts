/** The stages in which the model makes claims: plan, explore, and judge. */
import { isDeepStrictEqual } from 'node:util';
import { workspacePath } from '../../analysis/refs';
import type { ReviewContext } from '../../analysis/review/context';
import { count } from '../../analysis/words';
import type { Lesson } from '../../model/feedback';
import type { Learned } from '../../model/learned';
import type { Finding } from '../../model/review';
import type { Edge, GraphSymbol } from '../../model/snapshot';
import type { Asker } from './asker';
import { TooLong } from './budget';
import { type Changed, changedDefinitions } from './changed';
import { type Claim, editsIn } from './claims';
import { type DiffLine, type Excerpts, quoted } from './excerpts';
import type { Passage, Passages } from './passages';
import { type Cited, exploring, judgingCompanion, judgingDocs, MOST_QUESTIONS, planning } from './prompts';

const MOST = { definitions: 24, uses: 18, passages: 6, companions: Infinity };
const COMPANION_LINES = 200;
const AROUND_USE = { above: 8, below: 14 };

/** Of a `companion-file` finding: the companion, then the changed file before and after the change. */
export function pathsOfPair(finding: Finding, { after, texts }: ReviewContext): string[] {
  const history = finding.evidence.find((it) => it.type === 'history');
  if (!history) return [];
  const changed = workspacePath(after, history);
  return [workspacePath(after, finding), changed, texts.pathAfter(changed) ?? changed];
}

export class Inquiry {
  readonly claims: Claim[] = [];
  readonly settled: Learned['claim'][] = [];
  definitionsShown = 0;
  /** Whether some question did not fit the model's context window, even alone. */
  overflowed = false;
  private readonly unseen = { definitions: 0, uses: 0, passages: 0, companions: 0 };
  private readonly context: ReviewContext;

  constructor(
    private readonly asker: Asker,
    private readonly excerpts: Excerpts,
  ) {
    this.context = excerpts.context;
  }

  /** What was not shown, as in `3 uses`. */
  get leftOut(): string[] {
    const { definitions, uses, passages, companions } = this.unseen;
    const counts = [
      [definitions, 'changed definition'],
      [uses, 'use'],
      [passages, 'passage of docs', 'passages of docs'],
      [companions, 'companion file'],
      [this.excerpts.cutShort.size, "long edit's end", "long edits' ends"],
    ] as const;
    return counts.flatMap(([amount, noun, plural]) => (amount > 0 ? count(amount, noun, plural) : []));
  }

  /** The changed definitions worth a closer look. One that the model says nothing of is among them. */
  async plan(passages: Passages): Promise<Changed[]> {
    const { first, others } = changedDefinitions(this.excerpts, passages, MOST.definitions);
    this.unseen.definitions += others;
    const planned: Changed[] = [];
    await this.inGroups(first, 'definitions', async (group) => {
      const question = group.map((it, at) => `${at + 1}. ${this.described(it)}`).join('\n\n');
      const { changes } = await this.asker.ask(planning(), question);
      this.definitionsShown += group.length;
      for (const [at, it] of group.entries()) {
        const { noticeable = true, difference } = changes.find(({ number }) => number === at + 1) ?? {};
        if (noticeable) planned.push({ ...it, difference });
      }
    });
    return planned;
  }

  explore(changed: Changed): Promise<void> {
    const readable = changed.uses.filter(({ from }) => this.excerpts.mayRead(from.path));
    this.unseen.uses += changed.uses.length - readable.length;
    return this.inGroups(readable, 'uses', async (uses) => {
      const open = uses.filter((it) => it.kind === 'call' && !it.certain && it.evidence !== 'learned');
      const shown = uses.map((use) => {
        const question = open.includes(use)
          ? `\nQuestion ${open.indexOf(use) + 1}: can the call at line ${use.line}, column ${use.column} reach the changed definition?`
          : '';
        return `Used at line ${use.line}, in ${this.excerpts.around(use.from, use.line, AROUND_USE)}${question}`;
      });
      const reply = await this.asker.ask(exploring(), [this.described(changed), ...shown].join('\n\n'));
      this.take(reply.claims, changed);
      this.settle(
        reply.settled,
        open.map((edge) => this.lessonOn(edge)),
      );
    });
  }

  judgeDocs(changed: Changed): Promise<void> {
    return this.inGroups(changed.passages, 'passages', async (passages) => {
      const open = passages.flatMap(({ link }) => link ?? []);
      const shown = passages.map(({ path, from, to, link }) => {
        const question = link
          ? `\nQuestion ${open.indexOf(link) + 1}: does this passage describe the changed definition?`
          : '';
        return `Documentation in ${this.excerpts.lines(path, from, to)}${question}`;
      });
      const reply = await this.asker.ask(judgingDocs(), [this.described(changed), ...shown].join('\n\n'));
      this.take(reply.claims, changed);
      this.settle(reply.settled, open);
    });
  }

  async judgeCompanion(finding: Finding): Promise<void> {
    const [companion, before, after] = pathsOfPair(finding, this.context);
    if (!companion || !before || !after) return;
    const whole = (path: string) => ({ id: path, path, startLine: 1, endLine: Infinity });
    const changed = {
      before: whole(before),
      after: whole(after),
      diff: this.excerpts.diffOf(whole(before), whole(after)),
    };
    if (changed.diff.length === 0 || !this.excerpts.mayRead(companion)) {
      this.unseen.companions++;
      return;
    }
    await this.inGroups([companion], 'companions', async () => {
      const question = [
        this.excerpts.shown(after, changed.diff),
        `The companion is ${this.excerpts.lines(companion, 1, COMPANION_LINES)}`,
      ];
      this.take((await this.asker.ask(judgingCompanion(), question.join('\n\n'))).claims, changed);
    });
  }

  /** A group that does not fit the model's context window is halved, and what does not fit alone is left out. */
  private async inGroups<T>(
    items: readonly T[],
    kind: keyof typeof MOST,
    ask: (group: T[]) => Promise<void>,
  ): Promise<void> {
    const waiting = items.slice(0, MOST[kind]);
    this.unseen[kind] += items.length - waiting.length;
    for (let size = MOST_QUESTIONS; waiting.length > 0;) {
      const group = waiting.splice(0, size);
      try {
        await ask(group);
      } catch (error) {
        if (!(error instanceof TooLong)) throw error;
        size = Math.ceil(group.length / 2);
        if (group.length > 1) waiting.unshift(...group);
        else {
          this.unseen[kind]++;
          this.overflowed = true;
        }
      }
    }
  }

  private described({ after, diff, difference }: Changed): string {
    const summary = difference ? `\nIn short: ${quoted(difference)}` : '';
    return `The ${after.kind} ${quoted(after.qualifiedName)}, in ${this.excerpts.shown(after.path, diff)}${summary}`;
  }

  private take(
    claims: readonly { message: string; citations: Cited[] }[],
    {
      before,
      after,
      diff,
    }: { before: { path: string }; after: { id: string; path: string }; diff: DiffLine[] },
  ): void {
    const edits = editsIn(diff, { before: before.path, after: after.path });
    for (const { message, citations: given } of claims) {
      // Models often copy a line's number along with it.
      const citations = given.map((it) => ({
        ...it,
        text: it.text.replace(new RegExp(`^\\s*\\+?${it.line}\\| ?`), ''),
      }));
      const isRepeat = this.claims.some(
        (it) => it.subject === after.id && isDeepStrictEqual(it.citations, citations),
      );
      if (!isRepeat) this.claims.push({ message, citations, subject: after.id, edits });
    }
  }

  /** Only a question that was put can be settled, so a model cannot invent a call or a link. */
  private settle(answers: readonly { number: number; answer: string }[], open: readonly Unsettled[]): void {
    for (const [at, claim] of open.entries()) {
      const answer = answers.find(({ number }) => number === at + 1)?.answer ?? 'unsure';
      if (answer !== 'unsure') this.settled.push({ ...claim, verdict: answer === 'yes' ? 'right' : 'wrong' });
    }
  }

  private lessonOn({ from, to, line, column }: Edge): Omit<Lesson, 'verdict'> {
    const version = ({ path }: GraphSymbol) => ({
      path,
      hash: this.context.after.files.get(path)?.hash ?? '',
    });
    return { about: 'call', site: { ...version(from), line, column }, target: { ...version(to), id: to.id } };
  }
}

type Unsettled = Omit<Lesson, 'verdict'> | NonNullable<Passage['link']>;
