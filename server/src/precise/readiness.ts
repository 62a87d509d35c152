import querystring from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ServerSpec } from '../model/servers';
import { ServerFault } from './locations';
import type { ServerProcess } from './server-process';

const POLL_MS = 20;
const MAX_COMPLAINT_LENGTH = 240;

/** Servers escape URIs in their own ways. */
const pathKey = (uri: string): string => querystring.unescape(uri).toLowerCase();

/** Follows what one run of a server has not loaded. Some answer about that too, and wrongly. */
export class Readiness {
  /** Grows whenever replies that are on their way cannot be believed. */
  interruptions = 0;
  /** A sentence, or empty. */
  complaint = '';
  private loading: boolean;
  private readonly inactive = new Map<string, [first: number, last: number][]>();
  /** No question is put before this time. */
  private notBefore: number | undefined;

  constructor(
    private readonly spec: ServerSpec,
    private readonly limitMs: number,
  ) {
    this.loading = spec.startsLoading ?? false;
  }

  hear(method: string, params: unknown): void {
    const { loading = this.loading, complaint, inactive } = this.spec.hear?.(method, params) ?? {};
    if (loading && !this.loading) this.interruptions++;
    this.loading = loading;
    if (inactive) this.inactive.set(pathKey(inactive.uri), inactive.lines);
    if (complaint === undefined) return;
    const words = complaint.replace(/\s+/g, ' ').trim();
    const short = words.length > MAX_COMPLAINT_LENGTH ? `${words.slice(0, MAX_COMPLAINT_LENGTH)}…` : words;
    this.complaint = short && `It says: ${short}`;
  }

  /** `line` is from 0. */
  compiles(uri: string, line: number): boolean {
    return !this.inactive.get(pathKey(uri))?.some(([first, last]) => first <= line && line <= last);
  }

  /** The server has dropped a request, because something changed under it. */
  interrupt(): void {
    this.interruptions++;
    this.notBefore = Date.now() + 10 * POLL_MS;
  }

  async wait(server: ServerProcess): Promise<void> {
    this.notBefore ??= Date.now() + (this.spec.graceMs ?? 0);
    const limit = Date.now() + this.limitMs;
    while (this.loading || Date.now() < this.notBefore) {
      server.throwIfEnded();
      if (Date.now() > limit) throw new ServerFault(`was still loading after ${this.limitMs / 1000} s`);
      await sleep(POLL_MS);
    }
  }
}
