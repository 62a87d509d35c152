/** The stages in which the model makes claims: plan, explore, and judge. */
import { workspacePath } from '../../analysis/refs';
import type { ReviewContext } from '../../analysis/review/context';
import { count } from '../../analysis/words';
import type { Lesson } from '../../model/feedback';
import type { Learned } from '../../model/learned';
import type { Finding } from '../../model/review';
import type { Edge, GraphSymbol } from '../../model/snapshot';
import type { Asker } from './asker';
import { type Claim, editsIn } from './claims';
import { type DiffLine, type Excerpts, quoted } from './excerpts';
import { usesOf } from './lookups';
import type { Passage, Passages } from './passages';
import { type Cited, EXPLORE, JUDGE_COMPANION, JUDGE_DOCS, MOST_QUESTIONS, PLAN } from './prompts';

export interface Changed {
  before: GraphSymbol;
  after: GraphSymbol;
  diff: DiffLine[];
  uses: Edge[];
  passages: Passage[];
  /** What the plan said of it. */
  difference?: string;
}

const MOST = { definitions: 24, uses: 18, passages: 6, companionLines: 200 };
const AROUND_USE = { above: 8, below: 14 };

function inGroups<T>(items: readonly T[]): T[][] {
  return items.flatMap((_, at) => (at % MOST_QUESTIONS === 0 ? [items.slice(at, at + MOST_QUESTIONS)] : []));
}

export class Inquiry {
  readonly claims: Claim[] = [];
  readonly settled: Learned['claim'][] = [];
  private readonly unseen = { definitions: 0, uses: 0, passages: 0 };
  private readonly context: ReviewContext;

  constructor(
    private readonly asker: Asker,
    private readonly excerpts: Excerpts,
  ) {
    this.context = excerpts.context;
  }

  /** What there was no room to show, as in `3 uses`. */
  get leftOut(): string[] {
    const { definitions, uses, passages } = this.unseen;
    const counts = [
      [definitions, 'changed definition'],
      [uses, 'use'],
      [passages, 'passage of docs', 'passages of docs'],
    ] as const;
    return counts.flatMap(([amount, noun, plural]) => (amount > 0 ? count(amount, noun, plural) : []));
  }

  /** The changed definitions worth a closer look. One that the model says nothing of is among them. */
  async plan(passages: Passages): Promise<Changed[]> {
    const { after: snapshot, symbols } = this.context;
    const all = symbols.all
      .flatMap(({ before, after }): Changed | [] => {
        if (
          !before ||
          !after ||
          after.kind === 'module' ||
          snapshot.graph.inTest(after) ||
          snapshot.files.get(after.path)?.role.generated
        )
          return [];
        const diff = this.excerpts.diffOf(before, after);
        if (!diff.some(({ only }) => only)) return [];
        return { before, after, diff, uses: usesOf(snapshot, after), passages: passages.about(after) };
      })
      .filter((it) => it.uses.length + it.passages.length > 0)
      .sort((a, b) => b.uses.length - a.uses.length);
    const planned: Changed[] = [];
    for (const group of inGroups(this.first(all, 'definitions'))) {
      const question = group.map((it, at) => `${at + 1}. ${this.described(it)}`).join('\n\n');
      const { changes } = await this.asker.ask(PLAN, question);
      for (const [at, it] of group.entries()) {
        const { noticeable = true, difference } = changes.find(({ number }) => number === at + 1) ?? {};
        if (noticeable) planned.push({ ...it, difference });
      }
    }
    return planned;
  }

  async explore(changed: Changed): Promise<void> {
    for (const uses of inGroups(this.first(changed.uses, 'uses'))) {
      const open = uses.filter((it) => it.kind === 'call' && !it.certain && it.evidence !== 'learned');
      const shown = uses.map((use) => {
        const question = open.includes(use)
          ? `\nQuestion ${open.indexOf(use) + 1}: can the call at line ${use.line}, column ${use.column} reach the changed definition?`
          : '';
        return `Used at line ${use.line}, in ${this.excerpts.around(use.from, use.line, AROUND_USE)}${question}`;
      });
      const reply = await this.asker.ask(EXPLORE, [this.described(changed), ...shown].join('\n\n'));
      this.take(reply.claims, changed);
      this.settle(
        reply.settled,
        open.map((edge) => this.lessonOn(edge)),
      );
    }
  }

  async judgeDocs(changed: Changed): Promise<void> {
    const passages = this.first(changed.passages, 'passages');
    if (passages.length === 0) return;
    const open = passages.flatMap(({ link }) => link ?? []);
    const shown = passages.map(({ path, from, to, link }) => {
      const question = link
        ? `\nQuestion ${open.indexOf(link) + 1}: does this passage describe the changed definition?`
        : '';
      return `Documentation in ${this.excerpts.lines(path, from, to)}${question}`;
    });
    const reply = await this.asker.ask(JUDGE_DOCS, [this.described(changed), ...shown].join('\n\n'));
    this.take(reply.claims, changed);
    this.settle(reply.settled, open);
  }

  async judgeCompanion(finding: Finding): Promise<void> {
    const { after: snapshot, texts } = this.context;
    const history = finding.evidence.find((it) => it.type === 'history');
    if (!history) return;
    const [companion, before] = [workspacePath(snapshot, finding), workspacePath(snapshot, history)];
    const after = texts.pathAfter(before) ?? before;
    const whole = (path: string) => ({ id: path, path, startLine: 1, endLine: Infinity });
    const changed = {
      before: whole(before),
      after: whole(after),
      diff: this.excerpts.diffOf(whole(before), whole(after)),
    };
    if (changed.diff.length === 0 || !this.excerpts.mayRead(companion)) return;
    const question = [
      this.excerpts.shown(after, changed.diff),
      `The companion is ${this.excerpts.lines(companion, 1, MOST.companionLines)}`,
    ];
    this.take((await this.asker.ask(JUDGE_COMPANION, question.join('\n\n'))).claims, changed);
  }

  private first<T>(items: readonly T[], kind: keyof Inquiry['unseen']): T[] {
    this.unseen[kind] += Math.max(0, items.length - MOST[kind]);
    return items.slice(0, MOST[kind]);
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
    const placeOf = ({ citations: [first] }: { citations: Cited[] }): string =>
      `${first?.file}:${first?.line}`;
    for (const claim of claims) {
      const isRepeat = this.claims.some((it) => it.subject === after.id && placeOf(it) === placeOf(claim));
      if (!isRepeat) this.claims.push({ ...claim, subject: after.id, edits });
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
