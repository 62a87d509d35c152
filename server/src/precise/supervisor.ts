import { setTimeout as sleep } from 'node:timers/promises';
import type { Doubt } from '../model/answer';
import type { Language } from '../model/language';
import { missingServer, type ServerStatus } from '../model/session';
import type { OpenSite, SourceFile } from '../model/snapshot';
import type { NewAnswers } from './answer-book';
import type { Candidate, Search } from './candidates';
import { Conversation } from './conversation';
import type { Spell } from './interpreter';
import type { Revision } from './revision';
import { loadProtocol } from './server-process';
import { StaleFile } from './texts';

export const TIMING = {
  /** Without a reply. */
  patienceMs: 60_000,
  /** For a whole project to load, and for the first reply. */
  loadingMs: 5 * 60_000,
  /** The pause after each fault in a row. After one fault more, the server has failed. */
  backOffMs: [250, 2000],
  /** Until a failed server gets another chance, if there is something to ask. */
  coolDownMs: 10 * 60_000,
  idleMs: 60_000,
  /** From a change to asking about it unprompted, so that a run of saves asks once. */
  settleDownMs: 200,
  publishEveryMs: 2000,
};

interface SupervisorOptions {
  timing: typeof TIMING;
  spell: Spell;
  onStateChange: () => void;
  log?: (line: string) => void;
}

/** The life of one language's server: started on demand, restarted after a fault, replaced, let go when idle. */
export class Supervisor {
  private searched: Search | undefined;
  /** Why each better candidate was given up. */
  private givenUp: string[] = [];
  private version: string | undefined;
  private complaint = '';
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
    private readonly lookForServers: () => Search,
    private readonly options: SupervisorOptions,
  ) {}

  /** Of all that were found, so that answers last whichever of them had to give them. */
  get identity(): string {
    return this.search.found.map(({ identity }) => identity).join('\n');
  }

  get usable(): boolean {
    if (!this.candidate) return false;
    return this.state !== 'failed' || Date.now() - this.lastFault.at > this.options.timing.coolDownMs;
  }

  /** Undefined when the language has no server, or the user wants none. */
  status(): ServerStatus | undefined {
    const { candidate } = this;
    const common = { language: this.language.id, asked: this.asked };
    if (!candidate) return this.search.missing && { ...this.search.missing, ...common, state: 'missing' };
    const { name, install } = candidate.spec;
    const trouble = this.state === 'failed' ? `It ${this.lastFault.cause}.` : this.complaint;
    const detail = [...this.givenUp, trouble].join(' ').trim();
    const { version = this.version, command } = candidate;
    return { name, install, ...common, state: this.state, version, command, ...(detail && { detail }) };
  }

  doubt(): Doubt | undefined {
    const status = this.status();
    if (!status) return undefined;
    const { name, state } = status;
    const calls = `doubtful calls in ${this.language.label}`;
    if (state === 'missing') return missingServer(status);
    if (state === 'failed') {
      const message = `${name} ${this.lastFault.cause} and was given up after ${this.faults} tries, so ${calls} stay uncertain. Reindex to try again.`;
      return { code: 'server-failed', message };
    }
    if (!this.complaint) return undefined;
    const message = `${name} could not load all of the project, so some ${calls} may stay uncertain. ${this.complaint}`;
    return { code: 'server-incomplete', message };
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
      this.complaint = conversation.complaint;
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
    this.searched = this.version = undefined;
    this.givenUp = [];
    this.complaint = '';
    this.enter('idle');
    await this.stop();
  }

  private get search(): Search {
    return (this.searched ??= this.lookForServers());
  }

  private get candidate(): Candidate | undefined {
    return this.search.found[this.givenUp.length];
  }

  private async conversationOn(revision: Revision, signal: AbortSignal): Promise<Conversation> {
    if (this.conversation?.canFollow(revision)) return this.conversation;
    this.enter('starting');
    await this.endConversation();
    const protocol = await loadProtocol();
    signal.throwIfAborted();
    if (!this.candidate) throw new Error('was not found');
    const { spell, timing } = this.options;
    const conversation = new Conversation(this.candidate, revision, { protocol, spell, ...timing });
    this.conversation = conversation;
    await conversation.begin(revision);
    signal.throwIfAborted();
    this.version = conversation.version;
    this.enter('running');
    return conversation;
  }

  private async recover(error: unknown, signal: AbortSignal): Promise<void> {
    this.lastFault = { cause: (error as Error).message, at: Date.now() };
    const report = `${this.candidate?.spec.name ?? 'The server'} ${this.lastFault.cause}.`;
    this.options.log?.(report);
    let pause = this.options.timing.backOffMs[this.faults++];
    if (pause === undefined && this.search.found[this.givenUp.length + 1]) {
      this.givenUp.push(report);
      this.version = undefined;
      pause = this.faults = 0;
    }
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
