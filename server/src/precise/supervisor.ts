import { setTimeout as sleep } from 'node:timers/promises';
import type { Doubt } from '../model/answer';
import type { Language, ServerLaunch, ServerSpec } from '../model/language';
import type { ServerStatus } from '../model/session';
import type { OpenSite, SourceFile } from '../model/snapshot';
import type { NewAnswers } from './answer-book';
import { Conversation } from './conversation';
import type { Spell } from './interpreter';
import type { Revision } from './revision';
import { loadProtocol } from './server-process';
import { StaleFile } from './texts';

export const TIMING = {
  /** Without a reply. The first one waits for a whole project to load. */
  patienceMs: 60_000,
  /** The pause after each fault in a row. After one fault more, the server has failed. */
  backOffMs: [250, 2000],
  /** Until a failed server gets another chance, if there is something to ask. */
  coolDownMs: 10 * 60_000,
  idleMs: 60_000,
  /** From a change to asking about it unprompted, so that a run of saves asks once. */
  settleDownMs: 200,
  publishEveryMs: 2000,
};

export interface SupervisorOptions {
  timing: typeof TIMING;
  spell: Spell;
  onStateChange: () => void;
  log?: (line: string) => void;
}

/** The life of one language's server: started on demand, restarted after a fault, given up on, let go when idle. */
export class Supervisor {
  launch: ServerLaunch | undefined;
  private state: 'idle' | 'starting' | 'running' | 'failed' = 'idle';
  private conversation: Conversation | undefined;
  private ending: Promise<unknown> = Promise.resolve();
  private interruption = new AbortController();
  private idleTimer: NodeJS.Timeout | undefined;
  private faults = 0;
  private lastFault = { cause: '', at: 0 };
  private asked = 0;

  constructor(
    readonly language: Language,
    private readonly spec: ServerSpec,
    private readonly options: SupervisorOptions,
  ) {
    this.launch = spec.locate();
  }

  get usable(): boolean {
    if (!this.launch) return false;
    return this.state !== 'failed' || Date.now() - this.lastFault.at > this.options.timing.coolDownMs;
  }

  status(): ServerStatus {
    const { name, install } = this.spec;
    const common = { name, install, language: this.language.id, asked: this.asked };
    if (!this.launch) return { ...common, state: 'missing', detail: 'It was not found.' };
    const detail = this.state === 'failed' ? { detail: `It ${this.lastFault.cause}.` } : {};
    return { ...common, state: this.state, version: this.launch.version, ...detail };
  }

  doubt(): Doubt | undefined {
    const { name, install } = this.spec;
    const loss = `so doubtful calls in ${this.language.label} stay uncertain`;
    if (!this.launch)
      return { code: 'server-missing', message: `${name} was not found, ${loss}. ${install}` };
    if (this.state !== 'failed') return undefined;
    const message = `${name} ${this.lastFault.cause} and was given up after ${this.faults} tries, ${loss}. Reindex to try again.`;
    return { code: 'server-failed', message };
  }

  /** Undefined after a fault, once its pause is over, and when stopped meanwhile. Throws only StaleFile. */
  async ask(revision: Revision, file: SourceFile, sites: OpenSite[]): Promise<NewAnswers | undefined> {
    const { signal } = this.interruption;
    clearTimeout(this.idleTimer);
    try {
      const conversation = await this.conversationOn(revision, signal);
      this.asked += sites.length;
      const answers = await conversation.ask(revision, file, sites);
      this.faults = 0;
      return signal.aborted ? undefined : answers;
    } catch (error) {
      if (error instanceof StaleFile) throw error;
      if (!signal.aborted) await this.recover(error, signal);
      return undefined;
    }
  }

  /** There is nothing to ask for now. */
  rest(): void {
    clearTimeout(this.idleTimer);
    if (this.conversation) {
      this.idleTimer = setTimeout(() => void this.stop(), this.options.timing.idleMs).unref();
    }
  }

  async stop(): Promise<void> {
    clearTimeout(this.idleTimer);
    this.interruption.abort();
    this.interruption = new AbortController();
    if (this.state !== 'failed') this.enter('idle');
    await this.endConversation();
  }

  /** Forgets past faults, and looks for the server again. */
  async reset(): Promise<void> {
    this.faults = 0;
    this.launch = this.spec.locate();
    this.enter('idle');
    await this.stop();
  }

  private async conversationOn(revision: Revision, signal: AbortSignal): Promise<Conversation> {
    if (this.conversation?.canFollow(revision)) return this.conversation;
    this.enter('starting');
    await this.endConversation();
    const protocol = await loadProtocol();
    signal.throwIfAborted();
    if (!this.launch) throw new Error('was not found');
    const { spell, timing } = this.options;
    const conversation = new Conversation(this.launch, revision, {
      protocol,
      spell,
      patienceMs: timing.patienceMs,
    });
    this.conversation = conversation;
    await conversation.begin(revision);
    signal.throwIfAborted();
    this.enter('running');
    return conversation;
  }

  private async recover(error: unknown, signal: AbortSignal): Promise<void> {
    this.lastFault = { cause: (error as Error).message, at: Date.now() };
    this.options.log?.(`${this.spec.name} ${this.lastFault.cause}.`);
    const pause = this.options.timing.backOffMs[this.faults++];
    this.enter(pause === undefined ? 'failed' : 'starting');
    await this.endConversation();
    if (pause !== undefined) await sleep(pause, undefined, { signal }).catch(() => undefined);
  }

  private async endConversation(): Promise<void> {
    this.ending = Promise.all([this.ending, this.conversation?.end()]).then(() => undefined);
    this.conversation = undefined;
    await this.ending;
  }

  private enter(state: typeof this.state): void {
    if (state === this.state) return;
    this.state = state;
    this.options.onStateChange();
  }
}
