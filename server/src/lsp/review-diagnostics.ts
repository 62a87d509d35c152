import { type Connection, type Diagnostic, DiagnosticSeverity } from 'vscode-languageserver/node';
import type { Answer } from '../model/answer';
import type { Finding, ReviewResult } from '../model/review';
import { UsageError } from '../model/session';
import type { Snapshot } from '../model/snapshot';
import { ask } from '../operations/ask';
import { detailOf } from '../operations/failure';
import { reviewOperation } from '../operations/review-operation';
import { pathOf, type SavedFile, savedFileAt } from './buffers';
import type { Editor } from './editor';
import { quietly } from './messages';
import type { Problems } from './problems';
import { RepositoryWatch } from './repository-watch';

/** A review waits for this much quiet, so that a save's lenses and warnings come first. */
const QUIET_MS = 500;
/** A language server's answers can keep coming for minutes. */
const LONGEST_WAIT_MS = 5000;
const GATHER_KEYS_MS = 20;
const MOST_PROBLEMS = 1000;

interface Located {
  finding: Finding;
  file: SavedFile;
}

/** Dead code has warnings of its own. */
const isProblem = ({ proven, kind, feedback }: Finding): boolean =>
  proven && kind !== 'newly-dead' && feedback !== 'wrong';

/** Keeps the proven findings of the uncommitted change among the client's diagnostics. */
export class ReviewDiagnostics {
  private readonly repositories = new RepositoryWatch(() => this.reviewSoon());
  private found: Located[] = [];
  /** What the client has, as JSON by URI. */
  private published = new Map<string, string>();
  private timer: NodeJS.Timeout | undefined;
  private moveTimer: NodeJS.Timeout | undefined;
  /** Since when a review has been due. */
  private dueSince: number | undefined;
  private running = false;
  private lastTookMs = 0;

  constructor(
    private readonly connection: Connection,
    private readonly editor: Editor,
    private readonly problems: Problems,
  ) {}

  reviewSoon(): void {
    this.dueSince ??= performance.now();
    if (this.running) return;
    clearTimeout(this.timer);
    // Where reviews are slow they are also rare, so that they never take most of the time.
    const quiet = Math.max(QUIET_MS, Math.min(this.lastTookMs, LONGEST_WAIT_MS));
    const left = this.dueSince + Math.max(LONGEST_WAIT_MS, 2 * this.lastTookMs) - performance.now();
    this.timer = setTimeout(() => void this.run(), Math.max(GATHER_KEYS_MS, Math.min(quiet, left))).unref();
  }

  /** Typing moves a file's findings and makes none. */
  bufferChanged(uri: string): void {
    const path = pathOf(uri);
    if (!this.found.some(({ file }) => file.absolutePath === path)) return;
    this.moveTimer ??= setTimeout(() => {
      this.moveTimer = undefined;
      this.publish();
    }, GATHER_KEYS_MS);
  }

  private async run(): Promise<void> {
    this.dueSince = undefined;
    this.running = true;
    try {
      this.found = await this.review();
    } catch (error) {
      this.found = [];
      // The Changes view says why there is no review.
      if (!(error instanceof UsageError)) this.connection.console.error(detailOf(error));
    }
    this.running = false;
    this.publish();
    quietly(() => this.connection.sendNotification('callscope/editor/reviewStale', {}));
    this.catchUp();
  }

  private catchUp(): void {
    if (this.dueSince === undefined) return;
    this.dueSince = undefined;
    this.reviewSoon();
  }

  private async review(): Promise<Located[]> {
    if (!this.editor.latest) return [];
    const host = await this.editor.host();
    const snapshot = await host.session.refresh();
    await this.repositories.follow(snapshot.roots.map(({ path }) => path));
    if (this.editor.settings.review?.problems === false) return [];
    const start = performance.now();
    const answer = (await ask(reviewOperation, { limit: MOST_PROBLEMS }, host)) as Answer<ReviewResult>;
    this.lastTookMs = performance.now() - start;
    const findings = answer.result?.findings.items.filter(isProblem) ?? [];
    return this.located(findings, snapshot, host.session.latest ?? snapshot);
  }

  /** A file that was saved during the review is left to the next one: its lines may be of either text. */
  private located(findings: Finding[], first: Snapshot, last: Snapshot): Located[] {
    return findings.flatMap((finding) => {
      const file = savedFileAt(last, finding);
      return file && file.hash === savedFileAt(first, finding)?.hash ? { finding, file } : [];
    });
  }

  private diagnosticOf({ finding, file }: Located): Diagnostic | undefined {
    const { buffers } = this.editor;
    const { range, fate } = buffers.locate(file, finding);
    if (fate === 'gone' || !buffers.canMap(file)) return undefined;
    const { id, kind, message } = finding;
    const breaks = kind === 'broken-call' || kind === 'removed-symbol';
    const severity = breaks ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning;
    return { range, severity, code: kind, source: 'callscope', message, data: { id } };
  }

  private publish(): void {
    const byUri = new Map<string, Diagnostic[]>();
    for (const located of this.found) {
      const diagnostic = this.diagnosticOf(located);
      const uri = this.editor.buffers.uriOf(located.file.absolutePath);
      if (diagnostic) byUri.set(uri, [...(byUri.get(uri) ?? []), diagnostic]);
    }
    const before = this.published;
    this.published = new Map([...byUri].map(([uri, diagnostics]) => [uri, JSON.stringify(diagnostics)]));
    for (const uri of before.keys()) if (!byUri.has(uri)) this.problems.set('review', uri, []);
    for (const [uri, diagnostics] of byUri)
      if (before.get(uri) !== this.published.get(uri)) this.problems.set('review', uri, diagnostics);
  }
}
