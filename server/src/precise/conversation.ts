import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ServerLaunch } from '../model/language';
import { scriptExtension } from '../model/scripts';
import type { OpenSite, SiteAnswer, SourceFile } from '../model/snapshot';
import type { NewAnswers } from './answer-book';
import { Interpreter, type Spell } from './interpreter';
import { type Location, locationsOf, ServerFault } from './locations';
import type { Revision } from './revision';
import { type Protocol, Refusal, ServerProcess } from './server-process';
import { indexedText, OutsideLines } from './texts';

/** Past this many changed files, a fresh server is cheaper than keeping them all open. */
const MAX_FILES_PINNED = 64;

function uriOf(file: SourceFile): string {
  return pathToFileURL(file.absolutePath).href;
}

/**
 * Asks one run of a server, and keeps its view of the files right. A server learns of changes on disk late or
 * never, so each file that changes while it runs is held open with the indexed text.
 */
export class Conversation {
  private readonly server: ServerProcess;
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
    launch: ServerLaunch,
    revision: Revision,
    private readonly options: { protocol: Protocol; patienceMs: number; spell: Spell },
  ) {
    this.setUp = revision.setUp;
    this.hashes = new Map(revision.files.map((file) => [file.path, file.hash]));
    this.server = new ServerProcess(options.protocol, launch, options.patienceMs);
  }

  async begin(revision: Revision): Promise<void> {
    await this.server.initialize(revision.snapshot.roots).catch((error: unknown) => {
      throw error instanceof Refusal ? new ServerFault(`refused to start (${error.message})`) : error;
    });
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
    const interpreter = new Interpreter(revision, this.options.spell, this.outsideLines);
    const answerOf = async (site: OpenSite): Promise<[number, SiteAnswer]> => {
      const definitions = (await this.locate('textDocument/definition', file, site)) ?? [];
      const first = interpreter.answer(site, definitions);
      if (first.is === 'unsettled' || !this.server.capabilities.typeDefinitionProvider) {
        return [site.site, first];
      }
      const types = await this.locate('textDocument/typeDefinition', file, site);
      return [site.site, interpreter.answer(site, types ? definitions : [], types)];
    };
    const answers = new Map(await Promise.all(sites.map(answerOf)));
    // One call that the server cannot handle is an unsettled call. A server that handles none is broken.
    if (!this.hasAnswered) throw new ServerFault(`answers with errors (${this.lastRefusal ?? ''})`);
    return { answers, targets: interpreter.targets };
  }

  end(): Promise<void> {
    return this.server.stop();
  }

  /** Undefined when the server could not handle this one request. */
  private async locate(method: string, file: SourceFile, site: OpenSite): Promise<Location[] | undefined> {
    const position = { line: site.line - 1, character: site.column - 1 };
    try {
      const reply = await this.server.request(method, { textDocument: { uri: uriOf(file) }, position });
      this.hasAnswered = true;
      return locationsOf(reply);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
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
    for (const changed of this.changedIn(revision)) {
      // A file that is too large to index is not ours to send, and no answer points into it.
      if (changed.skipped === undefined) {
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
