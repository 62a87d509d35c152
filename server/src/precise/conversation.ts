import path from 'node:path';
import { scriptExtension } from '../model/scripts';
import type { OpenSite, SourceFile } from '../model/snapshot';
import type { NewAnswers } from './answer-book';
import type { Candidate } from './candidates';
import { Interpreter, type Spell } from './interpreter';
import { ServerFault, uriOf } from './locations';
import { Questions } from './questions';
import { Readiness } from './readiness';
import type { Revision } from './revision';
import { type Protocol, Refusal, ServerProcess } from './server-process';
import { indexedText, OutsideLines } from './texts';

/** Past this many changed files, a fresh server is cheaper than keeping them all open. */
const MAX_FILES_PINNED = 64;
/** How often a batch is asked again because the server went back to loading. */
const MAX_INTERRUPTIONS = 8;

/**
 * Asks one run of a server, and keeps its view of the files right. A server learns of changes on disk late or
 * never, so each file that changes while it runs is held open with the indexed text.
 */
export class Conversation {
  private readonly server: ServerProcess;
  private readonly readiness: Readiness;
  private readonly questions: Questions;
  private readonly setUp: string;
  /** The content that the server sees, by workspace path. */
  private readonly hashes: Map<string, string>;
  private readonly pinned = new Set<string>();
  private readonly outsideLines = new OutsideLines();
  /** Stays open until the next one is, or the server would unload their project in between. */
  private lastAsked: SourceFile | undefined;
  private documentVersion = 0;

  constructor(
    private readonly candidate: Candidate,
    revision: Revision,
    private readonly options: { protocol: Protocol; patienceMs: number; loadingMs: number; spell: Spell },
  ) {
    this.setUp = revision.setUp;
    this.hashes = new Map(revision.files.map((file) => [file.path, file.hash]));
    this.readiness = new Readiness(candidate.spec, options.loadingMs);
    const roots = revision.snapshot.roots.map((root) => root.path);
    const sources = revision.files.map((file) => file.absolutePath);
    this.server = new ServerProcess(
      options.protocol,
      (scratch) => candidate.launch({ roots, sources, scratch }),
      options.patienceMs,
      (method, params) => this.readiness.hear(method, params),
    );
    this.questions = new Questions(this.server, candidate.spec, this.readiness);
  }

  get version(): string | undefined {
    const { version = '' } = this.server;
    return /\d+\.\d+\.\d+/.exec(this.candidate.spec.versionIn?.(version) ?? version)?.[0];
  }

  get complaint(): string {
    const refusal =
      this.questions.hasAnswered || this.questions.lastRefusal === undefined
        ? ''
        : `It says: ${this.questions.lastRefusal}`;
    return this.readiness.complaint || refusal;
  }

  async begin(revision: Revision): Promise<void> {
    await this.server.initialize(revision.snapshot.roots).catch((error: unknown) => {
      throw error instanceof Refusal ? new ServerFault(`refused to start (${error.message})`) : error;
    });
    this.server.patienceMs = this.options.loadingMs;
  }

  /** False when files came or went or a manifest changed: nothing tells us when a server has taken that in. */
  canFollow(revision: Revision): boolean {
    if (!this.server.alive || revision.setUp !== this.setUp) return false;
    if (revision.files.length !== this.hashes.size) return false;
    const changed = this.changedIn(revision);
    if (!this.candidate.spec.seesChanges) return changed.length === 0;
    return (
      changed.every((file) => this.hashes.has(file.path)) &&
      new Set([...this.pinned, ...changed.map((file) => file.path)]).size <= MAX_FILES_PINNED
    );
  }

  async ask(revision: Revision, file: SourceFile, sites: readonly OpenSite[]): Promise<NewAnswers> {
    const { followsValues = false, errsWhenUnsure } = this.candidate.spec;
    this.show(revision, file);
    for (let tries = 0; tries <= MAX_INTERRUPTIONS; tries++) {
      await this.readiness.wait(this.server);
      const { interruptions } = this.readiness;
      const interpreter = new Interpreter(revision, this.options.spell, this.outsideLines, followsValues);
      const answers = await Promise.all(
        sites.map(async (site) => [site.site, await this.questions.answer(interpreter, file, site)] as const),
      );
      if (interruptions !== this.readiness.interruptions) continue;
      // One call that the server cannot handle is an unsettled call. A server that handles none is broken.
      if (!this.questions.hasAnswered && !errsWhenUnsure)
        throw new ServerFault(`answers with errors (${this.questions.lastRefusal ?? ''})`);
      this.server.patienceMs = this.options.patienceMs;
      return { answers: new Map(answers), targets: interpreter.targets, provisional: this.complaint !== '' };
    }
    throw new ServerFault('keeps loading the project again');
  }

  end(): Promise<void> {
    return this.server.stop();
  }

  private changedIn(revision: Revision): SourceFile[] {
    return revision.files.filter((file) => this.hashes.get(file.path) !== file.hash);
  }

  private isOpen(file: SourceFile): boolean {
    return this.pinned.has(file.path) || this.lastAsked?.path === file.path;
  }

  private show(revision: Revision, file: SourceFile): void {
    for (const changed of this.changedIn(revision)) {
      if (this.candidate.spec.seesChanges === 'disk') {
        // It reads what an open file includes only when that file is opened.
        if (this.lastAsked) this.close(this.lastAsked);
        this.lastAsked = undefined;
      } else if (changed.skipped === undefined) {
        // A file that is too large to index is not ours to send, and no answer points into it.
        this.send(revision, changed);
        this.pinned.add(changed.path);
      }
      this.hashes.set(changed.path, changed.hash);
    }
    if (!this.isOpen(file)) this.send(revision, file);
    const previous = this.lastAsked;
    this.lastAsked = file;
    if (previous && !this.isOpen(previous)) this.close(previous);
  }

  private send(revision: Revision, file: SourceFile): void {
    const text = indexedText(file);
    if (this.isOpen(file)) this.close(file);
    const { extensions, id } = revision.language;
    const extension = path.extname(file.path) || (scriptExtension(revision.language, text) ?? '');
    const languageId = extensions[extension]?.editorId ?? id;
    const textDocument = { uri: uriOf(file), languageId, version: ++this.documentVersion, text };
    this.server.notify('textDocument/didOpen', { textDocument });
  }

  private close(file: SourceFile): void {
    this.server.notify('textDocument/didClose', { textDocument: { uri: uriOf(file) } });
  }
}
