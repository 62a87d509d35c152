import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { scriptExtension } from '../model/scripts';
import type { ServerSpec } from '../model/servers';
import type { OpenSite, SiteAnswer, SourceFile } from '../model/snapshot';
import type { NewAnswers } from './answer-book';
import type { Candidate } from './candidates';
import { Interpreter, type Spell } from './interpreter';
import { type Location, locationsOf, ServerFault } from './locations';
import { Readiness } from './readiness';
import type { Revision } from './revision';
import { type Protocol, Refusal, ServerProcess } from './server-process';
import { indexedText, OutsideLines } from './texts';

/** Past this many changed files, a fresh server is cheaper than keeping them all open. */
const MAX_FILES_PINNED = 64;
/** How often a batch is asked again because the server went back to loading. */
const MAX_INTERRUPTIONS = 8;

type Question = NonNullable<ServerSpec['definitions']>;
const DEFINITIONS: Question = { method: 'textDocument/definition', locations: (reply) => reply };
const TYPE_DEFINITIONS: Question = { ...DEFINITIONS, method: 'textDocument/typeDefinition' };

function uriOf(file: SourceFile): string {
  return pathToFileURL(file.absolutePath).href;
}

/**
 * Asks one run of a server, and keeps its view of the files right. A server learns of changes on disk late or
 * never, so each file that changes while it runs is held open with the indexed text.
 */
export class Conversation {
  private readonly server: ServerProcess;
  private readonly readiness: Readiness;
  private readonly setUp: string;
  /** The content that the server sees, by workspace path. */
  private readonly hashes: Map<string, string>;
  private readonly pinned = new Set<string>();
  private readonly outsideLines = new OutsideLines();
  /** Stays open until the next one is, or the server would unload their project in between. */
  private lastAsked: SourceFile | undefined;
  private documentVersion = 0;
  private hasAnswered = false;
  private lastRefusal: string | undefined;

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
  }

  get version(): string | undefined {
    return this.server.version;
  }

  get complaint(): string {
    return this.readiness.complaint;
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
    return (
      changed.every((file) => this.hashes.has(file.path)) &&
      new Set([...this.pinned, ...changed.map((file) => file.path)]).size <= MAX_FILES_PINNED
    );
  }

  async ask(revision: Revision, file: SourceFile, sites: readonly OpenSite[]): Promise<NewAnswers> {
    this.show(revision, file);
    for (let tries = 0; tries <= MAX_INTERRUPTIONS; tries++) {
      await this.readiness.wait(this.server);
      const { interruptions } = this.readiness;
      const answers = await this.askOnce(revision, file, sites);
      if (interruptions !== this.readiness.interruptions) continue;
      // One call that the server cannot handle is an unsettled call. A server that handles none is broken.
      if (!this.hasAnswered) throw new ServerFault(`answers with errors (${this.lastRefusal ?? ''})`);
      this.server.patienceMs = this.options.patienceMs;
      return answers;
    }
    throw new ServerFault('keeps loading the project again');
  }

  end(): Promise<void> {
    return this.server.stop();
  }

  private async askOnce(
    revision: Revision,
    file: SourceFile,
    sites: readonly OpenSite[],
  ): Promise<NewAnswers> {
    const { followsValues = false, definitions: own } = this.candidate.spec;
    const interpreter = new Interpreter(revision, this.options.spell, this.outsideLines, followsValues);
    const answerOf = async (site: OpenSite): Promise<[number, SiteAnswer]> => {
      const definitions = (await this.locate(own ?? DEFINITIONS, file, site)) ?? [];
      const first = interpreter.answer(site, definitions);
      if (first.is === 'unsettled' || !followsValues || !this.server.capabilities.typeDefinitionProvider) {
        return [site.site, first];
      }
      const types = await this.locate(TYPE_DEFINITIONS, file, site);
      return [site.site, interpreter.answer(site, types ? definitions : [], types)];
    };
    const answers = new Map(await Promise.all(sites.map(answerOf)));
    return { answers, targets: interpreter.targets, provisional: this.complaint !== '' };
  }

  /** Undefined when the server could not handle this one request. */
  private async locate(
    question: Question,
    file: SourceFile,
    site: OpenSite,
  ): Promise<Location[] | undefined> {
    const position = { line: site.line - 1, character: site.column - 1 };
    try {
      const reply = await this.server.request(question.method, {
        textDocument: { uri: uriOf(file) },
        position,
      });
      this.hasAnswered = true;
      return locationsOf(question.locations(reply));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.passing) this.readiness.interrupt();
      this.lastRefusal = error.message;
      return undefined;
    }
  }

  private changedIn(revision: Revision): SourceFile[] {
    return revision.files.filter((file) => this.hashes.get(file.path) !== file.hash);
  }

  private isOpen(file: SourceFile): boolean {
    return this.pinned.has(file.path) || this.lastAsked?.path === file.path;
  }

  private show(revision: Revision, file: SourceFile): void {
    const { readsDisk } = this.candidate.spec;
    for (const changed of this.changedIn(revision)) {
      if (readsDisk) {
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
